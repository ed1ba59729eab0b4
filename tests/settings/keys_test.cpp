#include <QTest>

#include "engine/experiment/experiment_file.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/rbm/methods/method.h"
#include "support/helpers.h"

namespace tempera {
namespace {

bool applies(const char* key, const std::string& settings) {
    return experimentSchema().at(key).appliesTo(parseExperiment(settings).baseSettings());
}

bool isRecorded(const char* key, const std::string& settings) {
    return experimentSchema().at(key).belongsToKindOf(parseExperiment(settings).baseSettings());
}

}  // namespace

class KeysTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyIsWrittenAndReadInItsOwnType() {
        enum class Side : std::uint8_t { Left, Right };
        const Key<Side> side({.key = "side", .choices = {{"left", "Left"}, {"right", "Right"}}});
        const Key<int> count({.key = "count", .fallback = 3, .most = 10});
        Settings settings = Schema{{side, count}}.defaults();
        QCOMPARE(settings[count], 3);
        QVERIFY(!settings.find(side));

        settings.fill(side, Side::Right);
        settings.fill(count, 7);
        QVERIFY(settings == (Settings{{"side", "right"}, {"count", 3}}));
        QCOMPARE(settings[side], Side::Right);
        VERIFY_SAYS(refusalOf([&] { count.checked(2.5); }), "a whole number from 0 to 10");
    }

    void mergedKeysKeepTheOrderOfEachListAndApplyToTheirOwners() {
        const Key<bool> first({.key = "first"});
        const Keys keys =
            merged({{whenIs(first, true), {{.key = "a"}, {.key = "c"}}},
                    {whenIs(first, false), {{.key = "b"}, {.key = "c"}, {.key = "d"}}}});
        const auto applying = [&](bool isFirst) {
            std::string names;
            for (const Setting& each : keys)
                names += each.appliesTo({{first, isFirst}}) ? each.key : "-";
            return QString::fromStdString(names);
        };
        QCOMPARE(applying(true), "a-c-");
        QCOMPARE(applying(false), "-bcd");
    }

    void aKeyAppliesOnlyUnderItsKindMethodOrTarget() {
        QVERIFY(applies("train.fast_rate", "train.method = 'fpcd'"));
        QVERIFY(!applies("train.fast_rate", "train.method = 'pcd'"));
        QVERIFY(!applies("train.fast_rate", "kind = 'sample'\ntrain.method = 'fpcd'"));
        QVERIFY(applies("sampler.workers", "kind = 'sample'\nsample.method = 'async'"));
        QVERIFY(!applies("sampler.workers", "kind = 'sample'"));
        QVERIFY(applies("target.side", "kind = 'async'\ntarget.name = 'ising'"));
        QVERIFY(!applies("target.side", "kind = 'async'"));
    }

    void topicsRecordTheKeysOfTheirKindButUseFewer() {
        const std::string topics = "kind = 'async'\ntarget.name = 'lda'";
        QVERIFY(applies("sampler.chains", "kind = 'async'"));
        QVERIFY(!applies("sampler.chains", topics));
        QVERIFY(isRecorded("sampler.chains", topics));
        QVERIFY(!isRecorded("train.rate", topics));
    }

    // Otherwise a live change would be ignored, or would start the chains afresh for nothing.
    void methodsAndSamplersDifferInTheKeysThatApplyAndNoOthers() {
        const auto changes = [](const auto& make, const std::string& base, const char* change) {
            return make(base) != make(base + '\n' + change);
        };
        QVERIFY(changes(methodWith, "train.method = 'fpcd'", "train.fast_decay = 0.5"));
        QVERIFY(!changes(methodWith, "train.method = 'pcd'", "train.fast_decay = 0.5"));
        QVERIFY(changes(methodWith, "train.method = 'pt'", "tempering.swaps = 'random'"));
        QVERIFY(!changes(methodWith, "train.method = 'exact'", "train.gibbs_steps = 4"));
        QVERIFY(methodWith("train.method = 'cd'") != methodWith("train.method = 'pcd'"));
        QVERIFY(changes(samplerWith, "sampler.method = 'async'", "sampler.delay = 3"));
        QVERIFY(!changes(samplerWith, "sampler.method = 'synchronous'", "sampler.delay = 3"));
        QVERIFY(!changes(samplerWith, "sampler.memory = 'shared'", "sampler.lockstep = true"));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::KeysTest)
#include "keys_test.moc"
