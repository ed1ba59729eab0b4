#include "panels/common/curves.h"

#include <cmath>

#include "engine/experiment/setting_differences.h"
#include "engine/kind.h"
#include "figure/scale.h"
#include "panels/common/arm_looks.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/kind_panels.h"

namespace tempera {
namespace {

QString changeInWords(const Change& change) {
    QStringList parts;
    for (const auto& [key, value] : change.settings) {
        const Setting& setting = experimentSchema().at(key);
        if (setting.takes != Takes::Live) continue;
        parts << qText(setting.label + " → " + valueInWords(setting, value));
    }
    return parts.join(", ");
}

// The same change to several arms is marked once, in no arm's colour.
void addOnce(std::vector<Rule>& rules, const Rule& rule) {
    for (Rule& other : rules) {
        if (other.position == rule.position && other.label == rule.label) {
            if (other.ink != rule.ink) other.ink = {Ink::Muted};
            return;
        }
    }
    rules.push_back(rule);
}

struct ArmCurve {
    const Series* series;
    CurveRole role;
    bool isCompanion;
};

std::vector<ArmCurve> curvesOf(const ArmRecording& arm, const CurveChoice& choice) {
    std::vector<ArmCurve> curves;
    if (const Series* series = arm.findSeries(choice.series))
        curves.push_back({series, choice.role, false});
    for (const auto& [name, role] : choice.companions) {
        if (const Series* series = arm.findSeries(name)) {
            curves.push_back({series, role, true});
            break;
        }
    }
    return curves;
}

// NaN outside the curve. Seeds need not share their points, as under a budget of time.
double heightAt(const std::vector<QPointF>& points, double x) {
    const auto after = std::ranges::lower_bound(points, x, {}, &QPointF::x);
    if (after != points.end() && after->x() == x) return after->y();
    // Budgets of time run out a moment apart, which must not leave the last point to one seed.
    if (after == points.end() && !points.empty() && x < 1.004 * points.back().x())
        return points.back().y();
    if (after == points.end() || after == points.begin())
        return std::numeric_limits<double>::quiet_NaN();
    const QPointF before = *std::prev(after);
    return std::lerp(before.y(), after->y(), (x - before.x()) / (after->x() - before.x()));
}

// Builds the figure, a colour at a time.
class CurvesBuilder {
public:
    CurvesBuilder(const Scene& scene, const Settings& view, const CurveChoice& choice)
        : scene_(scene),
          choice_(choice),
          progress_(scene, view),
          plot_{.x = progress_.axis(), .y = {.title = choice.axisTitle}} {}

    // Several arms are repeats, and are drawn as their mean.
    void add(const QString& name, int colour, const std::vector<int>& arms) {
        const Ink ink{Ink::Arm, colour};
        std::vector<std::pair<ArmCurve, Repeats>> curves;
        for (const int arm : arms) {
            for (const ArmCurve& curve : curvesOf(scene_.arms()[arm], choice_)) {
                auto same = std::ranges::find(
                    curves, curve.role.name, [](const auto& each) { return each.first.role.name; });
                if (same == curves.end()) same = curves.insert(same, {curve, {}});
                const ArmRecording& recorded = scene_.arms()[arm];
                same->second.push_back(
                    {pointsOf(recorded, *curve.series, scene_.cursor),
                     recorded.status() == "finished" && recorded.step <= scene_.cursor});
            }
        }
        if (curves.empty()) return;
        for (const auto& [curve, repeats] : curves) {
            const bool dashed = curve.isCompanion && !choice_.series.empty();
            addMean({name + (curve.role.name.isEmpty() ? "" : ", " + curve.role.name),
                     ink,
                     dashed ? Curve::Dashed : Curve::Solid,
                     {}},
                    repeats);
            if (curve.isCompanion) companionLegend_ = curve.role.legend;
            hasMainCurve_ = hasMainCurve_ || !curve.isCompanion;
        }
        figure_.legend.push_back({name, ink});
        for (const int arm : arms) {
            for (Rule rule : progress_.events(arm)) {
                rule.ink = ink;
                addOnce(plot_.rules, rule);
            }
        }
    }

    void addEarlier(const ArmRecording& arm, int colour) {
        const std::vector<ArmCurve> curves = curvesOf(arm, choice_);
        if (curves.empty()) return;
        plot_.curves.push_back({"earlier: " + qText(arm.name),
                                {Ink::Ghost, colour},
                                Curve::Solid,
                                pointsOf(arm, *curves[0].series, kLatest)});
    }

    Figure finish() {
        if (figure_.legend.empty()) return {};
        if (plot_.curves.front().ink.role == Ink::Ghost)
            figure_.legend.push_back({"earlier", plot_.curves.front().ink, LegendEntry::PlainLine});
        if (!companionLegend_.isEmpty()) {
            const bool isAlone = choice_.series.empty();
            if (hasMainCurve_) figure_.legend.push_back({choice_.role.legend, {Ink::Muted}});
            figure_.legend.push_back({companionLegend_,
                                      {Ink::Muted},
                                      isAlone ? LegendEntry::Line : LegendEntry::DashedLine});
        }
        // What has diverged may leave the plot, and so not flatten the rest.
        const Extent& shown = calm_.least < calm_.most ? calm_ : extent_;
        enclose(plot_.y, choice_.fromZero ? std::min(0.0, shown.least) : shown.least, shown.most);
        figure_.labelsCurveEnds = true;
        figure_.blocks.push_back({.content = std::move(plot_)});
        return std::move(figure_);
    }

private:
    struct Repeat {
        std::vector<QPointF> points;
        // It then keeps its last value, so that the mean ends as the table does.
        bool finished = false;
    };
    using Repeats = std::vector<Repeat>;

    std::vector<QPointF> pointsOf(const ArmRecording& arm, const Series& series, Step upTo) {
        std::vector<QPointF> points;
        for (int index = 0; index < series.size(); ++index) {
            const auto& [step, value] = series[index];
            // The range covers the whole recording, so that it stands still while the cursor moves.
            extent_.include(value);
            if (!arm.diverged) calm_.include(value);
            if (step <= upTo) points.emplace_back(progress_.of(arm, step), value);
        }
        return points;
    }

    void addMean(Curve curve, const Repeats& repeats) {
        curve.points = std::ranges::max_element(repeats, {}, [](const Repeat& repeat) {
                           return repeat.points.empty() ? -1 : repeat.points.back().x();
                       })->points;
        // It ends where the first unfinished seed does.
        for (const auto& [points, finished] : repeats) {
            if (finished || points.empty()) continue;
            const double end = points.back().x();
            std::erase_if(curve.points, [&](const QPointF& point) { return point.x() > end; });
        }
        if (repeats.size() > 1) {
            Band band{curve.name, curve.ink, {}, {}};
            for (QPointF& point : curve.points) averageAt(point, repeats, band);
            if (curve.stroke == Curve::Solid) plot_.bands.push_back(std::move(band));
        }
        plot_.curves.push_back(std::move(curve));
    }

    static void averageAt(QPointF& point, const Repeats& repeats, Band& band) {
        Extent range;
        double sum = 0;
        int count = 0;
        for (const auto& [points, finished] : repeats) {
            const bool isOver = finished && !points.empty() && point.x() > points.back().x();
            const double height = isOver ? points.back().y() : heightAt(points, point.x());
            if (!std::isfinite(height)) continue;
            range.include(height);
            sum += height;
            ++count;
        }
        if (count == 0) return;
        point.setY(sum / count);
        band.lower.emplace_back(point.x(), range.least);
        band.upper.emplace_back(point.x(), range.most);
    }

    Scene scene_;
    CurveChoice choice_;
    Progress progress_;
    Plot plot_;
    Figure figure_;
    Extent extent_;
    Extent calm_;
    QString companionLegend_;
    bool hasMainCurve_ = false;
};

}  // namespace

const Key<ProgressUnit> kProgressOption(choiceOption(
    "against", "Against",
    {{"updates", "Steps"}, {"epochs", "Epochs"}, {"sweeps", "Sweeps"}, {"seconds", "Seconds"}},
    "The x axis. Sweeps and seconds charge each method for its sampling."));

Progress::Progress(const Scene& scene, const Settings& view)
    : scene_(scene), title_(capitalised(qText(kindOf(*scene.recording).stepNoun + 's'))) {
    using enum ProgressUnit;
    const ProgressUnit unit = view.find(kProgressOption).value_or(Steps);
    if (unit == Epochs && panelsOf(*scene.recording).hasEpochs)
        std::tie(unit_, title_) = std::pair(&Clock::epochs, "Epochs");
    if (unit == Sweeps)
        std::tie(unit_, title_) = std::pair(&Clock::sweeps, "Gibbs sweeps, all chains");
    if (unit == Seconds) std::tie(unit_, title_) = std::pair(&Clock::seconds, "Compute time (s)");
}

double Progress::of(const ArmRecording& arm, Step step) const {
    return unit_ ? arm.clockAt(step).*unit_ : static_cast<double>(step);
}

Axis Progress::axis() const {
    double reached = 0;
    for (const ArmRecording& arm : scene_.arms()) reached = std::max(reached, of(arm, arm.step));
    Axis axis{.title = title_, .whole = unit_ == nullptr};
    const auto total = static_cast<double>(scene_.recording->lastStep());
    // In a sweep, the first cells to end show how far the rest will go.
    const bool isKnown =
        scene_.isStill || scene_.recording->hasEnded() ||
        (scene_.recording->isGrid() && scene_.recording->step() == scene_.recording->lastStep());
    if (isKnown && reached > 0) {
        axis.high = reached;
    } else if (unit_) {
        axis.high = roundUp(reached);
    } else {
        axis.high =
            reached > total / 10 ? total : std::min(total, roundUp(std::max(10.0, 2 * reached)));
    }
    return axis;
}

std::vector<Rule> Progress::events(int arm) const {
    const ArmRecording& recorded = scene_.arms()[arm];
    const Step now = std::min(scene_.cursor, recorded.step);
    std::vector<Rule> rules;
    for (const Change& change : recorded.changes) {
        const QString label = changeInWords(change);
        if (change.step > 0 && change.step <= now && !label.isEmpty()) {
            rules.push_back({Qt::Vertical, of(recorded, change.step), label, {Ink::Arm, arm}});
        }
    }
    if (recorded.diverged && now == recorded.step) {
        rules.push_back({Qt::Vertical, of(recorded, now), "diverged", {Ink::Arm, arm}});
    }
    return rules;
}

Figure curvesFigure(const Scene& scene, const Settings& view, const CurveChoice& choice) {
    if (scene.grid) return groupCurvesFigure(*scene.grid, scene.grid->shown, view, choice);
    CurvesBuilder builder(scene, view, choice);
    for (int colour = scene.armCount(); const Recording& earlier : scene.earlier) {
        for (const ArmRecording& arm : earlier.arms) builder.addEarlier(arm, colour++);
    }
    for (int arm = 0; arm < scene.armCount(); ++arm)
        builder.add(qText(scene.arms()[arm].name), arm, {arm});
    Figure figure = builder.finish();
    if (scene.armCount() == 1 && !panelsOf(*scene.recording).namesLoneArm)
        std::erase_if(figure.legend,
                      [](const LegendEntry& entry) { return entry.ink.role != Ink::Ghost; });
    return figure;
}

Figure groupCurvesFigure(const GridView& grid, const std::vector<int>& groups, const Settings& view,
                         const CurveChoice& choice) {
    CurvesBuilder builder(grid.whole, view, choice);
    std::vector<ArmIdentity> identities;
    for (int place = 0; place < std::ssize(groups); ++place) {
        const GridGroup& group = grid.results.groups[groups[place]];
        identities.emplace_back(grid.whole.arms()[group.cells.front()]);
        builder.add(qText(grid.results.label(group)), place, grid.cellsDrawn(group));
    }
    Figure figure = builder.finish();
    figure.arms = armLooks(identities);
    if (!figure.blocks.empty()) figure.note = grid.remarkOn(groups);
    return figure;
}

}  // namespace tempera
