#include <fmt/format.h>

#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/rbm/findings.h"
#include "kinds/rbm/likelihood/estimator.h"
#include "kinds/rbm/likelihood/evaluation.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "mcmc/diagnostics/analysis.h"
#include "support/helpers.h"
#include "system/paths.h"

// What is said of a training run: of its own chains, its ladder and its last model.
namespace tempera {
namespace {

double lastOf(const ArmRecording& arm, const char* series) {
    return arm.series.at(series).back().value;
}

Verdict ownVerdictOf(const ArmRecording& arm) {
    return Verdict::fromFrame(*arm.frameAt(frames::kVerdict.prefixed(kOwnPrefix), kLatest));
}

double numberOf(const Evaluation& evaluation, const std::string& key) {
    for (const auto& number : evaluation.numbers) {
        if (number.name == key) return number.value;
    }
    return std::nan("");
}

}  // namespace

class FindingsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    // No learning, so that every estimate is of this model.
    ArmRecording resting(const Parameters& model, const std::string& settings) const {
        writeModel(model, scratch_.path("model.npz"));
        return finished(parseExperiment(fmt::format("model.start = '{}'\ntrain.rate = 0\n{}",
                                                    asText(scratch_.path("model.npz")), settings)))
            .recording.arms[0];
    }

private slots:
    void onTheOpeningRunTemperingMostlyLooksFineAndPcdDoesNot() {
        const Recording recording = finished(loadExperiment("four-modes"), 2).recording;
        const auto shareOfLastHalf = [&](int arm, bool (*counts)(const Verdict&)) {
            auto all = recording.arms.at(arm).allFrames(frames::kVerdict.prefixed(kOwnPrefix));
            all.erase(all.begin(), all.begin() + std::ssize(all) / 2);
            return static_cast<double>(std::ranges::count_if(all, counts, Verdict::fromFrame)) /
                   static_cast<double>(all.size());
        };
        const auto alarms = [](const Verdict& verdict) { return verdict.isAlarm(); };
        const auto isFine = [](const Verdict& verdict) {
            return verdict.level == Verdict::LooksFine;
        };
        VERIFY_BELOW(shareOfLastHalf(0, alarms), 0.2);
        VERIFY_BELOW(1 - shareOfLastHalf(0, isFine), 0.5);
        VERIFY_BELOW(shareOfLastHalf(0, alarms), shareOfLastHalf(1, alarms));
        VERIFY_BELOW(shareOfLastHalf(1, isFine), 0.5);
    }

    void theLastEstimateIsRefinedUntilItIsNarrowOrItsBudgetIsSpent() {
        const auto refined = [&](const std::string& budget) {
            return resting(fourModeModel(12),
                           "steps = 20\ndiagnostics.sweeps = 0\nmeasure = { exact_units = 0, "
                           "ais_steps = 1, ais_every = 10, ais_most_steps = " +
                               budget + " }");
        };
        const ArmRecording ample = refined("100000");
        const AisSeries ais = aisSeriesOf(ample).value_or(AisSeries());
        QVERIFY(ais.forward && ais.exact);
        const auto [low, high] = ais.bandAt(kLatest);
        VERIFY_BELOW(high - low, kNarrowBand);
        QVERIFY(ais.bandAt(10).second - ais.bandAt(10).first > kNarrowBand);
        VERIFY_NEAR(ais.exact->back().value, (low + high) / 2, kNarrowBand);
        VERIFY_BELOW(lastOf(ample, "ais_steps"), 100'000);
        QCOMPARE(lastOf(refined("2"), "ais_steps"), 2);
    }

    // With its hidden unit on, the model has e^15 times the mass, in a corner that no chain finds.
    void aNeedleThatAisMissesIsFoundByTheExactSum() {
        constexpr int kPixels = 100;
        Parameters needle(kPixels, 1);
        for (int pixel = 0; pixel < kPixels; ++pixel) needle.weights(pixel, 0) = 6;
        const double flat = kPixels * std::log(2.0);
        needle.hiddenBias(0, 0) = static_cast<float>(flat + 15 - kPixels * std::log1p(std::exp(6)));
        std::string rows;
        for (int cell = 0; cell < 2 * kPixels; ++cell) {
            rows += (cell + cell / kPixels) % 2 == 0 ? '0' : '1';
            rows += (cell + 1) % kPixels == 0 ? '\n' : ',';
        }
        const auto scored = [&](const char* method) {
            WorkDone work;
            return evaluate(needle,
                            {{"data.source", asText(scratch_.write("halves.csv", rows))},
                             {"evaluate.method", method},
                             {"evaluate.steps", 100}},
                            1, {}, work, {});
        };
        const Evaluation chosen = scored("auto");
        VERIFY_NEAR(numberOf(chosen, "log_likelihood"), -flat - 15, 1e-3);
        VERIFY_NEAR(numberOf(chosen, "log_likelihood_ais"), -flat, 0.1);
        VERIFY_SAYS(scored("ais").warnings.back(), "too high: the exact sum gives -84.31");
    }

    void roundTripsStartAfreshWithAnotherLadder() {
        Experiment experiment = parseExperiment(
            "steps = 3000\nrecord.every = 100\ndiagnostics.sweeps = 0\ntrain.rate = 0\n"
            "tempering.replicas = 2");
        const Experiment longer = [&] {
            Experiment clean = experiment;
            clean.set("tempering.replicas", 8);
            return clean;
        }();
        experiment.arms.resize(1);
        addChange(experiment.arms[0].changes, {2000, {{"tempering.replicas", 8}}});
        const ArmRecording changed = finished(experiment).recording.arms[0];
        const ArmRecording clean = finished(longer, 1, 1000).recording.arms[0];
        // Nearly every swap on an untrained model is accepted, so the counts hardly vary.
        for (const char* series : {"round_trips", "round_trips_per_1000_sweeps"})
            VERIFY_NEAR(lastOf(changed, series) / lastOf(clean, series), 1, 0.1);
    }

    void aRunOfFormat4KeepsItsFindingsAndContinues() {
        const Run run = readRun(TEMPERA_SOURCE "/tests/engine/format-4.tempera");
        const ArmRecording& arm = run.recording.arms.at(0);
        QCOMPARE(arm.step, 20);
        VERIFY_SAYS(ownVerdictOf(arm).reason, "Diagnostics: ");
        QVERIFY(runToEnd(run, 1).recording.hasEnded());
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::FindingsTest)
#include "findings_test.moc"
