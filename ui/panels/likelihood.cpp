#include "figure/scale.h"
#include "panels/catalogue.h"
#include "panels/curves.h"

namespace tempera {
namespace {

Setting setsOption() {
    return choiceOption("sets", "Data",
                        {{"both", "Both sets"}, {"training", "Training"}, {"held-out", "Held out"}},
                        "Held out means the validation set, or else the test set.");
}

Figure scoreFigure(const Scene& scene, const Settings& view, const char* series,
                   const QString& axisTitle) {
    const std::string& sets = view.text("sets");
    Figure figure = curvesFigure(scene, view,
                                 {.series = series,
                                  .axisTitle = axisTitle,
                                  .heldOut = sets != "training",
                                  .training = sets != "held-out"});
    if (!figure.blocks.empty()) return figure;
    if (sets != "held-out") return nothingYet();
    return nothingToShow("This data has no held-out set. Set a validation share to make one.");
}

void addCeiling(const Scene& scene, Plot& plot) {
    const std::optional<double> ceiling = scene.arms().front().data.ceiling;
    const auto differs = [&](const ArmRecording& arm) { return arm.data.ceiling != ceiling; };
    if (!ceiling || std::ranges::any_of(scene.arms(), differs)) return;
    plot.rules.insert(plot.rules.begin(),
                      {Qt::Horizontal, *ceiling, "ceiling " + numberText(*ceiling)});
    // Leaves room for the label above the line.
    plot.y.high = std::max(plot.y.high, *ceiling + 0.13 * (*ceiling - plot.y.low));
}

Figure drawLikelihood(const Scene& scene, const Settings& view) {
    const auto exactArms = std::ranges::count_if(scene.arms(), [](const ArmRecording& arm) {
        return arm.findSeries(tracks::kLogLikelihood) != nullptr;
    });
    if (exactArms == 0 || view.text("estimator") == "pseudo") {
        Figure figure = scoreFigure(scene, view, tracks::kPseudoLikelihood, "Nats per example");
        if (figure.blocks.empty()) return figure;
        figure.title = "Pseudo-likelihood";
        figure.note =
            exactArms == 0
                ? "Estimated on a sample. Not the likelihood, which is out of reach at this size."
                : "Estimated on a sample. Not the likelihood: it can rise while that collapses.";
        return figure;
    }
    Figure figure = scoreFigure(scene, view, tracks::kLogLikelihood, "Nats per example");
    if (figure.blocks.empty()) return figure;
    figure.title = "Exact log-likelihood";
    const auto isTooLarge = [](const ArmRecording& arm) {
        return arm.findSeries(tracks::kPseudoLikelihood) && !arm.findSeries(tracks::kLogLikelihood);
    };
    if (std::ranges::any_of(scene.arms(), isTooLarge))
        figure.note = (figure.note + " Arms too large for the exact sum are left out.").trimmed();
    addCeiling(scene, std::get<Plot>(figure.blocks.front().content));
    return figure;
}

Figure drawReconstruction(const Scene& scene, const Settings& view) {
    return scoreFigure(scene, view, tracks::kReconstructionError, "Squared error per pixel");
}

}  // namespace

Panel likelihoodPanel() {
    return {.name = "likelihood",
            .title = "Likelihood",
            .help = "How well each model explains the data. Higher is better.",
            .options = {progressOption(), setsOption(),
                        choiceOption("estimator", "Estimator",
                                     {{"best", "Best available"}, {"pseudo", "Pseudo-likelihood"}},
                                     "The exact log-likelihood needs one small layer.")},
            .draw = drawLikelihood};
}

Panel reconstructionPanel() {
    return {.name = "reconstruction",
            .title = "Reconstruction error",
            .help = "How far one sweep moves the data. A stuck chain scores well on this.",
            .options = {progressOption(), setsOption()},
            .draw = drawReconstruction};
}

}  // namespace tempera
