#include "panels/curves.h"

#include <cmath>

#include "engine/experiment.h"
#include "figure/scale.h"
#include "simulations/kind.h"
#include "studies/trace_tracks.h"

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
            other.ink = {Ink::Muted};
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

}  // namespace

Setting progressOption() {
    return choiceOption("against", "Against",
                        {{"updates", "Updates"},
                         {"epochs", "Epochs"},
                         {"sweeps", "Sweeps"},
                         {"seconds", "Seconds"}},
                        "The x axis. Sweeps and seconds charge each method for its sampling.");
}

Progress::Progress(const Scene& scene, const Settings& view)
    : scene_(scene), title_(qText(kindOf(*scene.recording).stepNoun + 's')) {
    title_[0] = title_[0].toUpper();
    if (!view.has("against")) return;
    const std::string& unit = view.text("against");
    if (unit == "epochs") std::tie(hand_, title_) = std::pair(&Clock::epochs, "Epochs");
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
    if (scene_.recording->hasEnded() && reached > 0) {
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
    const Progress progress(scene, view);
    Plot plot{.x = progress.axis(), .y = {.title = choice.axisTitle}};
    Figure figure;
    // The range covers the whole recording, so that it stands still while the cursor moves.
    Extent extent;
    if (choice.fromZero) extent.include(0);
    QString heldOut;
    for (int arm = 0; arm < scene.armCount(); ++arm) {
        const ArmRecording& recorded = scene.arms()[arm];
        const std::vector<SplitSeries> splits = splitsOf(recorded, choice);
        for (const auto& [series, split, isHeldOut] : splits) {
            Curve& curve = plot.curves.emplace_back(
                Curve{qText(recorded.name) + (split.isEmpty() ? split : ", " + split),
                      {Ink::Arm, arm},
                      isHeldOut && choice.training ? Curve::Dashed : Curve::Solid,
                      {}});
            for (int index = 0; index < series->size(); ++index) {
                const auto& [step, value] = (*series)[index];
                extent.include(value);
                if (step <= scene.cursor)
                    curve.points.emplace_back(progress.of(recorded, step), value);
            }
            if (isHeldOut) heldOut = split;
        }
        if (splits.empty()) continue;
        figure.legend.push_back({qText(recorded.name), {Ink::Arm, arm}});
        for (const Rule& rule : progress.events(arm)) addOnce(plot.rules, rule);
    }
    if (plot.curves.empty()) return figure;
    explainSplits(figure.legend, heldOut, choice);
    // A lone arm of these kinds has no name worth a line.
    if (scene.armCount() == 1 && scene.kind() != "rbm") figure.legend.clear();
    enclose(plot.y, extent.least, extent.most);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace tempera
