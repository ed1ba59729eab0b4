#include "kinds/rbm/uses/probe.h"

#include "figure/scale.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "panels/common/curves.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"

// How well the hidden units classify, and whether a better likelihood helps.
namespace tempera {
namespace {

enum class LabelsShown : std::uint8_t { Both, All, Few };
const Key<LabelsShown> kLabelsOption(
    choiceOption("labels", "Labels", {{"both", "All and few"}, {"all", "All"}, {"few", "Few"}},
                 "Which of the two probes is shown."));

// The test set's if there is one; empty if nothing has been probed.
std::string probedSuffix(const Scene& scene) {
    for (const std::string suffix : {series::kTestSuffix, series::kValidationSuffix}) {
        const auto has = [&](const ArmRecording& arm) {
            return arm.findSeries(series::kProbeError + suffix) != nullptr;
        };
        if (std::ranges::any_of(scene.arms(), has)) return suffix;
    }
    return {};
}

Figure noProbe(const Scene& scene) {
    const auto probes = [](const ArmRecording& arm) { return arm.settings[kProbe]; };
    return std::ranges::any_of(scene.arms(), probes)
               ? nothingYet()
               : nothingToShow("Turn on \"Linear probe\" to see this.");
}

QString fewLabelsInWords(const Scene& scene) {
    return qCounted(scene.arms()[scene.arm].settings[kFewLabels], "label");
}

Figure drawProbe(const Scene& scene, const Settings& view) {
    const std::string suffix = probedSuffix(scene);
    if (suffix.empty()) return noProbe(scene);
    CurveChoice choice{
        .series = view[kLabelsOption] == LabelsShown::Few ? "" : series::kProbeError + suffix,
        .axisTitle = qText("Share of the " + suffix.substr(1) + " set wrong"),
        .fromZero = true};
    if (view[kLabelsOption] != LabelsShown::All) {
        choice.role = {"all labels", "all labels"};
        choice.companions = {
            {series::kFewLabelsError + suffix, {"few labels", fewLabelsInWords(scene)}}};
    }
    Figure figure = curvesFigure(scene, view, choice);
    return figure.blocks.empty() ? nothingToShow("The data has no more labels than the few.")
                                 : figure;
}

// A point for each probe of an arm, but for that of the model before it has learned.
std::vector<QPointF> errorsByLikelihood(const ArmRecording& arm, const std::string& probe,
                                        const std::string& suffix, Step cursor) {
    const Series* errors = arm.findSeries(probe + suffix);
    const Series* likelihoods = arm.findSeries(series::kLogLikelihood + suffix);
    if (!likelihoods)
        likelihoods = arm.findSeries(series::kLogLikelihood + suffix + series::kAisSuffix);
    std::vector<QPointF> points;
    for (int index = 0; errors && likelihoods && index < errors->countUpTo(cursor); ++index) {
        const auto& [step, error] = (*errors)[index];
        const Series::Entry* likelihood = likelihoods->at(step);
        if (step > 0 && likelihood && likelihood->step == step)
            points.emplace_back(likelihood->value, 100 * error);
    }
    return points;
}

std::optional<Block> likelihoodAndError(const Scene& scene, const std::string& probe,
                                        const QString& heading) {
    const std::string suffix = probedSuffix(scene);
    Field field{.x = {qText("Log-likelihood of the " + suffix.substr(1) + " set")},
                .y = {"Error, in percent"}};
    Extent likelihoods;
    Extent errors;
    for (int index = 0; index < scene.armCount(); ++index) {
        const ArmRecording& arm = scene.arms()[index];
        const std::vector<QPointF> points = errorsByLikelihood(arm, probe, suffix, scene.cursor);
        if (points.empty()) continue;
        for (const QPointF& point : points) {
            likelihoods.include(point.x());
            errors.include(point.y());
        }
        const Ink ink{Ink::Arm, index};
        const bool isStack = arm.data.below.layers > 0;
        field.curves.push_back(
            {qText(arm.name), ink, isStack ? Curve::Dashed : Curve::Dense, points});
        field.curves.push_back({qText(arm.name) + ", last",
                                ink,
                                isStack ? Curve::Crosses : Curve::Balls,
                                {points.back()}});
    }
    if (field.curves.empty()) return std::nullopt;
    enclose(field.x, likelihoods.least, likelihoods.most);
    enclose(field.y, errors.least, errors.most);
    return Block{.heading = heading, .content = std::move(field)};
}

Figure drawLikelihoodAndError(const Scene& scene, const Settings& view) {
    if (probedSuffix(scene).empty()) return noProbe(scene);
    Figure figure{.note = "Each line follows a model's training, and ends at its mark."};
    const auto add = [&](LabelsShown other, const char* probe, const QString& heading) {
        if (view[kLabelsOption] == other) return;
        if (auto block = likelihoodAndError(scene, probe, heading))
            figure.blocks.push_back(*std::move(block));
    };
    add(LabelsShown::Few, series::kProbeError, "All labels");
    add(LabelsShown::All, series::kFewLabelsError, fewLabelsInWords(scene));
    if (figure.blocks.empty()) return nothingYet();
    for (int index = 0; const ArmRecording& arm : scene.arms())
        figure.legend.push_back(
            {qText(arm.name),
             {Ink::Arm, index++},
             arm.data.below.layers > 0 ? LegendEntry::Cross : LegendEntry::Dot});
    if (std::ranges::any_of(scene.arms(),
                            [](const ArmRecording& arm) { return aisSeriesOf(arm).has_value(); }))
        figure.note += " Likelihoods are by AIS, which tends to flatter.";
    if (std::ranges::any_of(scene.arms(),
                            [](const ArmRecording& arm) { return arm.data.below.layers > 0; }))
        figure.note += " That of a stack is a lower bound.";
    return figure;
}

}  // namespace

Panel probePanel() {
    return {.name = "probe",
            .title = "Linear probe",
            .help = "The error of a linear classifier on the hidden units. Lower is better.",
            .options = {kProgressOption, kLabelsOption},
            .draw = drawProbe};
}

Panel likelihoodAndErrorPanel() {
    return {
        .name = "likelihood-and-error",
        .title = "Likelihood against error",
        .help =
            "If a better model of the data classifies better, the marks fall from left to right.",
        .options = {kLabelsOption},
        .draw = drawLikelihoodAndError,
        .isSquare = true};
}

}  // namespace tempera
