#include "engine/experiment/presets.h"
#include "kinds/rbm/methods/method.h"
#include "support/helpers.h"

namespace tempera {
namespace {

double meanOfLastFifth(const Series& series) {
    const int first = series.countUpTo(series.back().step * 4 / 5);
    double sum = 0;
    for (int index = first; index < series.size(); ++index) sum += series[index].value;
    return sum / (series.size() - first);
}

}  // namespace

class FourModesTest : public QObject {
    Q_OBJECT

private slots:
    void temperingHoldsWhileTheOthersCollapse() {
        std::map<std::string, std::vector<double>> scores;
        for (std::int64_t seed = 1; seed <= 5; ++seed) {
            Experiment experiment = comparingMethods(loadExperiment("four-modes"));
            experiment.set("seed", seed);
            experiment.set("diagnostics.sweeps", 0);
            for (const ArmRecording& arm : finished(experiment, 2).recording.arms) {
                scores[arm.settings[kTrainMethod]].push_back(
                    meanOfLastFifth(arm.series.at("log_likelihood")));
            }
        }
        const auto median = [&](const char* method) {
            std::ranges::sort(scores.at(method));
            return scores.at(method).at(2);
        };
        VERIFY_BELOW(-median("pt"), 2.6);
        VERIFY_BELOW(median("cd"), -4);
        VERIFY_BELOW(median("pcd"), -4);
        VERIFY_BELOW(median("fpcd"), -4);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::FourModesTest)
#include "four_modes_test.moc"
