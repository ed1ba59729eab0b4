#include "panels/curves.h"

#include <cmath>

#include "engine/experiment.h"
#include "figure/scale.h"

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

}  // namespace

Setting progressOption() {
    return choiceOption("against", "Against",
                        {{"updates", "Updates"},
                         {"epochs", "Epochs"},
                         {"sweeps", "Sweeps"},
                         {"seconds", "Seconds"}},
                        "The x axis. Sweeps and seconds charge each method for its sampling.");
}

Progress::Progress(const Scene& scene, const Settings& view) : scene_(scene), title_("Updates") {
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
    double least = choice.fromZero ? 0 : std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    const auto addCurve = [&](int arm, const char* suffix, const QString& split) {
        const ArmRecording& recorded = scene.arms()[arm];
        const Series* series = recorded.findSeries(choice.series + suffix);
        if (!series) return false;
        const bool dashed = *suffix != 0 && choice.training;
        Curve curve{qText(recorded.name) + (split.isEmpty() ? split : ", " + split),
                    {Ink::Arm, arm},
                    dashed ? Curve::Dashed : Curve::Solid,
                    {}};
        for (int index = 0; index < series->size(); ++index) {
            const auto& [step, value] = (*series)[index];
            if (std::isfinite(value)) {
                least = std::min(least, value);
                most = std::max(most, value);
            }
            if (step <= scene.cursor) curve.points.emplace_back(progress.of(recorded, step), value);
        }
        plot.curves.push_back(std::move(curve));
        return true;
    };

    QString heldOut;
    for (int arm = 0; arm < scene.armCount(); ++arm) {
        const std::size_t before = plot.curves.size();
        if (choice.training) addCurve(arm, "", choice.heldOut ? "training" : "");
        if (choice.heldOut && addCurve(arm, tracks::kValidationSuffix, "validation")) {
            heldOut = "validation set";
        } else if (choice.heldOut && addCurve(arm, tracks::kTestSuffix, "test")) {
            heldOut = "test set";
        }
        if (plot.curves.size() == before) continue;
        figure.legend.push_back({qText(scene.arms()[arm].name), {Ink::Arm, arm}});
        for (const Rule& rule : progress.events(arm)) addOnce(plot.rules, rule);
    }
    if (plot.curves.empty()) return figure;
    if (!heldOut.isEmpty() && choice.training) {
        figure.legend.push_back({"training set", {Ink::Muted}});
        figure.legend.push_back({heldOut, {Ink::Muted}, LegendEntry::DashedLine});
    } else if (!heldOut.isEmpty()) {
        figure.legend.push_back({heldOut, {Ink::Muted}});
    }
    enclose(plot.y, least, most);
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace tempera
