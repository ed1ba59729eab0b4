#include <set>

#include "engine/experiment/experiment_file.h"
#include "engine/run.h"
#include "engine/runner/runner.h"
#include "support/helpers.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

constexpr const char* kTunedAndEstimated =
    "train.schedule = 'inverse-time'\ntempering.spacing = 'tuned'\n"
    "measure = { parzen = true, exact_units = 0 }";

// Between them, these bring every number into use.
std::vector<Experiment> smallExperiments(const Scratch& scratch) {
    std::vector<Experiment> all;
    for (const char* keys :
         {"train.method = 'pt'", "train.method = 'fpcd'", "train.method = 'tempered-transitions'",
          kTunedAndEstimated, "data.source = 'bars-and-stripes'",
          "measure = { modes = true, burn_in = true }"}) {
        all.push_back(smallExperiment(keys));
        all.back().arms.resize(1);
    }
    for (const char* keys :
         {"", "sampler.method = 'synchronous'", "target.name = 'correlated'", "target.name = 'gp'",
          "target.name = 'ising'", "target.name = 'rbm'", "target.name = 'lda'",
          "target.name = 'hd-lda'", "target.name = 'hdp'",
          "target = { name = 'ising', graph = 'random' }\nsampler.memory = 'shared'"})
        all.push_back(smallSampling(keys));
    all.push_back(smallFixedModel("sample.method = 'fast-weights'"));
    all.back().arms.resize(1);
    all.back().arms[0].overrides = {};
    all.push_back(parseExperiment("kind = 'peaks'\nsteps = 100\npeaks.temperatures = 3"));
    for (const std::string name :
         {"banana", "ring", "funnel", "correlated", "mixture", "two-peaks"})
        all.push_back(parseExperiment(
            "kind = 'density'\nwalk = { method = 'hmc', temperatures = 3 }\ndensity.name = '" +
            name + "'"));
    all.push_back(parseExperiment("kind = 'markov'"));
    all.push_back(parseExperiment("steps = 100"));
    all.back().set("data.source",
                   asText(scratch.write("votes.csv", "a,b,c\n1,0,1\n0,1,1\n1,1,0\n0,0,1\n")));
    all.push_back(smallProbing(scratch.path("pets.csv")));
    all.push_back(parseExperiment("kind = 'chains'"));
    all.back().set("chains.source", asText(scratch.write("draws.csv", "x\n1.5\n2\n4\n3\n")));
    return all;
}

}  // namespace

class RangesTest : public QObject {
    Q_OBJECT

private slots:
    void bothEndsWorkOrAreRefused_data() {
        QTest::addColumn<int>("base");
        QTest::addColumn<QString>("key");
        QTest::addColumn<double>("end");
        for (const Setting& setting : experimentSchema().all()) {
            if (setting.type != SettingType::Integer && setting.type != SettingType::Real) continue;
            // A key that several kinds have is tried once with each.
            std::set<std::string> kinds;
            for (int base = 0; base < std::ssize(bases_); ++base) {
                const Settings settings = bases_[base].settingsOf(bases_[base].arms[0]);
                if (!setting.appliesTo(settings) || !kinds.insert(settings[kKind]).second) continue;
                for (const double end : {setting.least, setting.most}) {
                    QTest::addRow("%s = %g, %s", setting.key.c_str(), end, settings[kKind].c_str())
                        << base << asQString(setting.key) << end;
                }
            }
            // That one is filled in by the program, and no form shows it.
            if (kinds.empty() && setting.key != "data.pixels")
                qFatal("no experiment here uses %s", setting.key.c_str());
        }
    }

    // Some ends would take days, so a run is only begun; it must then stop when it is told to.
    void bothEndsWorkOrAreRefused() {
        QFETCH(const int, base);
        QFETCH(const QString, key);
        QFETCH(const double, end);
        Experiment experiment = bases_[base];
        try {
            experiment.set(key.toStdString(), end);
            Runner runner(prepareRun(experiment), {.threads = 2});
            runner.play(3);
            const Runner::Snapshot now = runner.wait(0.3);
            if (now.failure) std::rethrow_exception(now.failure);
            if (now.resting)
                QVERIFY(now.run->recording.step() > 0 || now.run->recording.hasEnded());
        } catch (const InputError& error) {
            VERIFY_SAYS(QString(error.what()), key.section('.', -1));
        }
    }

private:
    Scratch scratch_;
    std::vector<Experiment> bases_ = smallExperiments(scratch_);
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RangesTest)
#include "ranges_test.moc"
