#include "panels/common/curves.h"

#include <cmath>

#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "figure/scale.h"
#include "mcmc/trace_tracks.h"
#include "panels/grid/grid_view.h"

namespace tempera {
namespace {

QString changeInWords(const Change& change) {
    QStringList parts;
    for (const auto& [key, value] : change.settings) {
        const Setting& setting = experimentSchema().at(key);
        if (setting.takes != Takes::Live) continue;
        const Choice* choice = setting.choice(toText(value));
        parts << qText(setting.label + " → " + (choice ? choice->label : toText(value)));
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

struct SplitSeries {
    const Series* series;
    QString split;
    bool isHeldOut;
};

// The training set's series, and that of the validation set or else the test set.
std::vector<SplitSeries> splitsOf(const ArmRecording& arm, const CurveChoice& choice) {
    std::vector<SplitSeries> splits;
    if (const Series* series = arm.findSeries(choice.series); series && choice.training) {
        splits.push_back({series, choice.heldOut ? "training" : "", false});
    }
    if (const Series* series = arm.findSeries(tracks::kReferencePrefix + choice.series);
        series && choice.withReference) {
        splits.push_back({series, "block Gibbs", true});
    }
    for (const std::string suffix : {tracks::kValidationSuffix, tracks::kTestSuffix}) {
        if (const Series* series = arm.findSeries(choice.series + suffix);
            series && choice.heldOut) {
            splits.push_back({series, qText(suffix.substr(1)), true});
            break;
        }
    }
    return splits;
}

void explainSplits(std::vector<LegendEntry>& legend, const QString& heldOut,
                   const CurveChoice& choice) {
    if (heldOut.isEmpty()) return;
    const bool withTraining = choice.training;
    if (withTraining)
        legend.push_back({choice.withReference ? "workers" : "training set", {Ink::Muted}});
    legend.push_back({choice.withReference ? heldOut : heldOut + " set",
                      {Ink::Muted},
                      withTraining ? LegendEntry::DashedLine : LegendEntry::Line});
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
class CurveSheet {
public:
    CurveSheet(const Scene& scene, const Settings& view, const CurveChoice& choice)
        : scene_(scene),
          choice_(choice),
          progress_(scene, view),
          plot_{.x = progress_.axis(), .y = {.title = choice.axisTitle}} {
        if (choice.fromZero) extent_.include(0);
    }

    // Several arms are repeats, and are drawn as their mean.
    void add(const QString& name, int colour, const std::vector<int>& arms) {
        const Ink ink{Ink::Arm, colour};
        std::vector<std::pair<SplitSeries, Repeats>> splits;
        for (const int arm : arms) {
            for (const SplitSeries& split : splitsOf(scene_.arms()[arm], choice_)) {
                auto same = std::ranges::find(splits, split.split,
                                              [](const auto& each) { return each.first.split; });
                if (same == splits.end()) same = splits.insert(same, {split, {}});
                const ArmRecording& recorded = scene_.arms()[arm];
                same->second.push_back(
                    {pointsOf(recorded, *split.series),
                     recorded.status() == "finished" && recorded.step <= scene_.cursor});
            }
        }
        if (splits.empty()) return;
        for (const auto& [split, repeats] : splits) {
            const bool dashed = split.isHeldOut && choice_.training;
            addMean({name + (split.split.isEmpty() ? "" : ", " + split.split),
                     ink,
                     dashed ? Curve::Dashed : Curve::Solid,
                     {}},
                    repeats);
            if (split.isHeldOut) heldOut_ = split.split;
        }
        figure_.legend.push_back({name, ink});
        for (const int arm : arms) {
            for (Rule rule : progress_.events(arm)) {
                rule.ink = ink;
                addOnce(plot_.rules, rule);
            }
        }
    }

    Figure finish() {
        if (plot_.curves.empty()) return {};
        explainSplits(figure_.legend, heldOut_, choice_);
        enclose(plot_.y, extent_.least, extent_.most);
        figure_.blocks.push_back({.content = std::move(plot_)});
        return std::move(figure_);
    }

private:
    struct Repeat {
        std::vector<QPointF> points;
        bool finished =
            false;  // It then keeps its last value, so that the mean ends as the table does.
    };
    using Repeats = std::vector<Repeat>;

    std::vector<QPointF> pointsOf(const ArmRecording& arm, const Series& series) {
        std::vector<QPointF> points;
        for (int index = 0; index < series.size(); ++index) {
            const auto& [step, value] = series[index];
            // The range covers the whole recording, so that it stands still while the cursor moves.
            extent_.include(value);
            if (step <= scene_.cursor) points.emplace_back(progress_.of(arm, step), value);
        }
        return points;
    }

    void addMean(Curve curve, const Repeats& repeats) {
        curve.points = std::ranges::max_element(repeats, {}, [](const Repeat& repeat) {
                           return repeat.points.empty() ? -1 : repeat.points.back().x();
                       })->points;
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
    QString heldOut_;
};

}  // namespace

Setting progressOption() {
    return choiceOption(
        "against", "Against",
        {{"updates", "Steps"}, {"epochs", "Epochs"}, {"sweeps", "Sweeps"}, {"seconds", "Seconds"}},
        "The x axis. Sweeps and seconds charge each method for its sampling.");
}

Progress::Progress(const Scene& scene, const Settings& view)
    : scene_(scene), title_(qText(kindOf(*scene.recording).stepNoun + 's')) {
    title_[0] = title_[0].toUpper();
    if (!view.has("against")) return;
    const std::string& unit = view.text("against");
    if (unit == "epochs" && scene.kind() == "rbm")
        std::tie(hand_, title_) = std::pair(&Clock::epochs, "Epochs");
    if (unit == "sweeps")
        std::tie(hand_, title_) = std::pair(&Clock::sweeps, "Gibbs sweeps, all chains");
    if (unit == "seconds") std::tie(hand_, title_) = std::pair(&Clock::seconds, "Compute time (s)");
}

double Progress::of(const ArmRecording& arm, Step step) const {
    return hand_ ? arm.clockAt(step).*hand_ : static_cast<double>(step);
}

Axis Progress::axis() const {
    double reached = 0;
    for (const ArmRecording& arm : scene_.arms()) reached = std::max(reached, of(arm, arm.step));
    Axis axis{.title = title_, .whole = hand_ == nullptr};
    const auto total = static_cast<double>(scene_.recording->lastStep());
    // In a sweep, the first cells to end show how far the rest will go.
    const bool isKnown =
        scene_.recording->hasEnded() ||
        (scene_.recording->isGrid() && scene_.recording->step() == scene_.recording->lastStep());
    if (isKnown && reached > 0) {
        axis.high = reached;
    } else if (hand_) {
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
    CurveSheet sheet(scene, view, choice);
    for (int arm = 0; arm < scene.armCount(); ++arm)
        sheet.add(qText(scene.arms()[arm].name), arm, {arm});
    Figure figure = sheet.finish();
    // A lone arm of these kinds has no name worth a line.
    if (scene.armCount() == 1 && scene.kind() != "rbm") figure.legend.clear();
    return figure;
}

Figure groupCurvesFigure(const GridView& grid, const std::vector<int>& groups, const Settings& view,
                         const CurveChoice& choice) {
    CurveSheet sheet(grid.whole, view, choice);
    for (int place = 0; place < std::ssize(groups); ++place) {
        const GridGroup& group = grid.results.groups[groups[place]];
        sheet.add(qText(grid.results.label(group)), place, group.cells);
    }
    Figure figure = sheet.finish();
    if (!figure.blocks.empty()) figure.note = grid.remarkOn(groups);
    return figure;
}

}  // namespace tempera
