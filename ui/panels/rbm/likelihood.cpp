#include "data/sources.h"
#include "figure/scale.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/truth/couplings.h"
#include "panels/common/curves.h"
#include "panels/common/extent.h"
#include "panels/common/text.h"
#include "panels/panel.h"

namespace tempera {
namespace {

enum class ScoredSets : std::uint8_t { Both, Training, HeldOut };
const Key<ScoredSets> kSetsOption(choiceOption(
    "sets", "Data", {{"both", "Both sets"}, {"training", "Training"}, {"held-out", "Held out"}},
    "Held out means the validation set, or else the test set."));

enum class ShownEstimator : std::uint8_t { Best, Ais, Pseudo };
const Key<ShownEstimator> kEstimatorOption(
    choiceOption("estimator", "Estimator",
                 {{"best", "Automatic"}, {"ais", "AIS"}, {"pseudo", "Pseudo-likelihood"}},
                 "The exact log-likelihood needs one small layer; AIS, of the "
                 "held-out set, takes its place."));

Figure scoreFigure(const Scene& scene, const Settings& view, const std::string& series,
                   const QString& axisTitle) {
    const ScoredSets sets = view[kSetsOption];
    CurveChoice choice{.series = sets == ScoredSets::HeldOut ? "" : series, .axisTitle = axisTitle};
    if (sets != ScoredSets::Training) {
        choice.role = {"training", "training set"};
        choice.companions = {{series + series::kValidationSuffix, {"validation", "validation set"}},
                             {series + series::kTestSuffix, {"test", "test set"}}};
    }
    Figure figure = curvesFigure(scene, view, choice);
    if (!figure.blocks.empty()) return figure;
    if (sets != ScoredSets::HeldOut) return nothingYet();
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

// The band is the estimate, so its edges are drawn alike and no line is preferred.
void addBand(const Scene& scene, const Progress& progress, int index, Plot& plot, Extent& extent) {
    const ArmRecording& arm = scene.arms()[index];
    const std::optional<AisSeries> ais = aisSeriesOf(arm);
    if (!ais) return;
    const Ink ink{Ink::Arm, index};
    const QString name = qText(arm.name);
    Band band{name, ink, {}, {}};
    for (int point = 0; point < ais->reverse->size(); ++point) {
        const Step step = (*ais->reverse)[point].step;
        const auto [low, high] = ais->bandAt(step);
        if (!std::isfinite(low + high)) continue;
        extent.include(low);
        extent.include(high);
        if (step > scene.cursor) continue;
        band.lower.emplace_back(progress.of(arm, step), low);
        band.upper.emplace_back(progress.of(arm, step), high);
    }
    // A lone point makes no band.
    const Curve::Stroke stroke = band.lower.size() > 1 ? Curve::Dense : Curve::Dots;
    plot.curves.push_back({name + ", upper edge", ink, stroke, band.upper});
    plot.curves.push_back({name + ", lower edge", ink, stroke, band.lower});
    plot.bands.push_back(std::move(band));
    if (const Series::Entry* exact = ais->exact ? ais->exact->at(scene.cursor) : nullptr) {
        plot.curves.push_back(
            {name + ", exact", ink, Curve::Beads, {{progress.of(arm, exact->step), exact->value}}});
        extent.include(exact->value);
    }
}

QString bandInWords(const Scene& scene) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    const std::optional<AisSeries> ais = aisSeriesOf(arm);
    if (!ais) return {};
    const auto [low, high] = ais->bandAt(scene.cursor);
    if (!std::isfinite(low + high)) return {};
    QString words = (scene.armCount() > 1 ? qText(arm.name) + " is at " : QString("Now ")) +
                    decimals(low, 1) + " to " + decimals(high, 1);
    const Series* steps = arm.findSeries(series::kAnnealingStepsUsed);
    if (const Series::Entry* used = steps ? steps->at(scene.cursor) : nullptr)
        words += ", from " + qCounted(std::llround(used->value), "annealing step");
    if (const Series::Entry* exact = ais->exact ? ais->exact->at(scene.cursor) : nullptr)
        return words + "; the dot is the exact sum, " + decimals(exact->value, 2) + '.';
    if (!(high - low > kNarrowBand)) return words + '.';
    return words + (arm.hasEnded() ? "; more would narrow it." : "; the last gets more.");
}

QString independentInWords(const Scene& scene) {
    const DataSummary& data = scene.arms().front().data;
    if (data.below.layers > 0) return "independent hidden units ";
    if (data.shape.rows > 1) return "independent pixels ";
    return learnsSequences(data) ? "independent sites " : "independent columns ";
}

Figure annealedFigure(const Scene& scene, const Settings& view, const AisSeries& first) {
    const std::string name =
        series::kLogLikelihood + (first.split == "training" ? "" : '_' + first.split);
    Figure figure = curvesFigure(
        scene, view, {.series = name + series::kAisSuffix, .axisTitle = "Nats per example"});
    if (figure.blocks.empty()) return nothingYet();
    figure.title = qText("Log-likelihood of the " + first.split + " set, by AIS");
    Plot& plot = std::get<Plot>(figure.blocks.front().content);
    const double baseline = first.baseline->back().value;
    Extent extent;
    extent.include(baseline);
    if (scene.grid) {
        // There, bands already show the seeds.
        figure.note = (figure.note + " AIS alone tends to flatter.").trimmed();
        extent.include(plot.y.low);
        extent.include(plot.y.high);
    } else {
        // Earlier runs keep both edges too.
        std::erase_if(plot.curves, [&](const Curve& curve) {
            return curve.ink.role != Ink::Ghost && !scene.asNumbers;
        });
        const Figure lower = curvesFigure(scene, view, {.series = name + series::kReverseSuffix});
        for (const Block& block : lower.blocks) {
            std::ranges::copy_if(std::get<Plot>(block.content).curves,
                                 std::back_inserter(plot.curves),
                                 [](const Curve& curve) { return curve.ink.role == Ink::Ghost; });
        }
        for (const Curve& curve : plot.curves) {
            for (const QPointF& point : curve.points) extent.include(point.y());
        }
        for (LegendEntry& entry : figure.legend) {
            if (entry.ink.role == Ink::Arm) entry.sign = LegendEntry::Patch;
        }
        const Progress progress(scene, view);
        for (int index = 0; index < scene.armCount(); ++index)
            addBand(scene, progress, index, plot, extent);
        figure.note =
            "The band spans AIS and reverse AIS, with their standard errors. " + bandInWords(scene);
    }
    enclose(plot.y, extent.least, std::max(extent.most, 0.95 * baseline));
    plot.rules.insert(plot.rules.begin(),
                      {Qt::Horizontal, baseline, independentInWords(scene) + numberText(baseline)});
    return figure;
}

Figure likelihoodFigure(const Scene& scene, const Settings& view) {
    const ShownEstimator estimator = view[kEstimatorOption];
    const auto exactArms = std::ranges::count_if(scene.arms(), [](const ArmRecording& arm) {
        return arm.findSeries(series::kLogLikelihood) != nullptr;
    });
    for (const ArmRecording& arm : scene.arms()) {
        const std::optional<AisSeries> ais = aisSeriesOf(arm);
        if (!ais || estimator == ShownEstimator::Pseudo) continue;
        if (exactArms == 0 || estimator == ShownEstimator::Ais)
            return annealedFigure(scene, view, *ais);
    }
    if (estimator == ShownEstimator::Ais)
        return nothingToShow(
            "AIS is run only where the exact sum is out of reach, and AIS steps is above zero.");
    if (exactArms == 0 || estimator == ShownEstimator::Pseudo) {
        const ArmRecording& arm = scene.arms()[scene.arm];
        if (arm.data.units.reals() > 0 &&
            (estimator == ShownEstimator::Pseudo || arm.settings[kAisSteps] == 0))
            return nothingToShow(
                "Gaussian units have no pseudo-likelihood here; AIS estimates their likelihood.");
        Figure figure = scoreFigure(scene, view, series::kPseudoLikelihood, "Nats per example");
        if (figure.blocks.empty()) return figure;
        figure.title = "Pseudo-likelihood";
        figure.note =
            exactArms == 0
                ? "Estimated on a sample. Not the likelihood, which is out of reach at this size."
                : "Estimated on a sample. Not the likelihood: it can rise while that collapses.";
        return figure;
    }
    Figure figure = scoreFigure(scene, view, series::kLogLikelihood, "Nats per example");
    if (figure.blocks.empty()) return figure;
    figure.title = "Exact log-likelihood";
    const auto isTooLarge = [](const ArmRecording& arm) {
        return arm.findSeries(series::kReconstructionError) &&
               !arm.findSeries(series::kLogLikelihood);
    };
    if (std::ranges::any_of(scene.arms(), isTooLarge))
        figure.note =
            (figure.note + " Arms too large for the exact sum are under the estimator AIS.")
                .trimmed();
    addCeiling(scene, std::get<Plot>(figure.blocks.front().content));
    return figure;
}

// What a reader must know to set these figures beside others.
Figure drawLikelihood(const Scene& scene, const Settings& view) {
    Figure figure = likelihoodFigure(scene, view);
    const auto remark = [&](const char* text, const auto& holds) {
        if (!figure.blocks.empty() && std::ranges::any_of(scene.arms(), holds))
            figure.note = (figure.note + text).trimmed();
    };
    remark(" A stack's is a lower bound.",
           [](const ArmRecording& arm) { return arm.data.below.layers > 0; });
    remark(" Training pixels are drawn afresh in each epoch.", [](const ArmRecording& arm) {
        return arm.settings[kDataBinarize] == Binarize::Resample;
    });
    return figure;
}

Figure drawReconstruction(const Scene& scene, const Settings& view) {
    return scoreFigure(scene, view, series::kReconstructionError,
                       scene.arms().front().data.shape.rows > 1 ? "Squared error per pixel"
                                                                : "Squared error per unit");
}

}  // namespace

Panel likelihoodPanel() {
    return {.name = "likelihood",
            .title = "Likelihood",
            .help = "How well each model explains the data. Higher is better.",
            .options = {kProgressOption, kSetsOption, kEstimatorOption},
            .draw = drawLikelihood};
}

Panel reconstructionPanel() {
    return {.name = "reconstruction",
            .title = "Reconstruction error",
            .help = "How far one sweep moves the data. A stuck chain scores well on this.",
            .options = {kProgressOption, kSetsOption},
            .draw = drawReconstruction};
}

}  // namespace tempera
