#include <fmt/format.h>

#include "engine/experiment/experiment_file.h"
#include "engine/run_data.h"
#include "engine/run_file/packed_traces.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "kinds/rbm/sample_table.h"
#include "kinds/source.h"
#include "support/full_disk.h"
#include "support/helpers.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

std::string bytesOf(const fs::path& path) {
    return readFile(path, 100'000'000);
}

// A copy of a zip file with one member replaced, added or, given nothing, left out.
fs::path edited(const fs::path& path, const std::string& member,
                const std::optional<std::string>& content) {
    const ZipReader original(path);
    fs::path copy = path.parent_path() / "edited.tempera";
    ZipWriter zip(copy);
    for (const std::string& name : original.namesUnder("")) {
        if (name != member) zip.addText(name, original.text(name, 1'000'000));
    }
    if (content) zip.addText(member, *content);
    zip.commit();
    return copy;
}

std::string npyOf(const Array& array) {
    return npyHeader(array, array.shape)
        .append(reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size());
}

Experiment changingExperiment() {
    Experiment experiment =
        smallExperiment("train.schedule = 'linear'\ntempering.swaps = 'random'");
    addChange(experiment.arms[0].changes, {47, {{"tempering.replicas", 6}}});
    addChange(experiment.arms[1].changes, {30, {{"train.method", "fpcd"}, {"train.momentum", 0}}});
    return experiment;
}

}  // namespace

class RunFileTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    fs::path file_ = scratch_.path("run.tempera");

    Run throughFile(const Run& run) {
        writeRun(run, file_);
        return readRun(file_);
    }

private slots:
    void stoppingSavingAndContinuingEqualsOneStraightRun() {
        const Run straight = finished(changingExperiment());
        Run run = prepareRun(changingExperiment());
        for (const Step stop : {Step{0}, Step{1}, Step{47}, Step{60}, Step{211}, kLatest}) {
            run = throughFile(runToEnd(run, 2, stop));
            QCOMPARE(run.recording.step(), std::min<Step>(stop, 300));
        }
        QCOMPARE(firstDifference(run.recording, straight.recording), "");
        QVERIFY(run.experiment == straight.experiment);
        QVERIFY(run.recording.arms[0].data == straight.recording.arms[0].data);
        QVERIFY(run.recording.arms[0].settings == straight.recording.arms[0].settings);
    }

    void aRunCapturedInFlightContinuesExactly() {
        const Experiment experiment = smallExperiment("steps = 3000\nrecord.every = 100");
        Runner runner(prepareRun(experiment), {.threads = 2, .watched = true});
        runner.setPace(1000);
        runner.play();
        QTRY_VERIFY_WITH_TIMEOUT(runner.snapshot().run->recording.step() > 10, 60'000);
        const Run captured = throughFile(runner.capture().get());
        QCOMPARE(firstDifference(runToEnd(captured, 1).recording, finished(experiment).recording),
                 "");
    }

    void extendingEqualsALongerRunWithTheSameSchedule() {
        Run run =
            throughFile(finished(smallExperiment("steps = 110\ntrain.schedule = 'inverse-time'")));
        for (std::size_t arm = 0; arm < 4; ++arm) run.change(arm, {{"steps", 300}});
        QVERIFY(warningsForContinuing(run).empty());
        const Run longer = finished(
            smallExperiment("train = { schedule = 'inverse-time', schedule_steps = 110 }"));
        QCOMPARE(firstDifference(runToEnd(run, 1).recording, longer.recording), "");
    }

    void continuingWarnsOfAZeroRateAndOfAnotherBuild() {
        Run run = finished(smallExperiment("steps = 10\ntrain.schedule = 'linear'"));
        run.change(2, {{"steps", 20}});
        run.build = "elsewhere";
        const std::vector<std::string> warnings = warningsForContinuing(throughFile(run));
        QCOMPARE(warnings.size(), 2);
        VERIFY_SAYS(warnings[0], "not bit for bit");
        VERIFY_SAYS(warnings[1], "\"fpcd\" is zero from update 10");
    }

    void aBranchIsItsParentUpToTheStepAndReplaysFromScratch() {
        Run run = throughFile(finished(changingExperiment()));
        run.branch(1, "what if", {230, {{"train.method", "pt"}}});
        QCOMPARE(run.recording.arms[4].step, 200);
        const Run both = runToEnd(run, 2);
        const Series& trunk = both.recording.arms[1].series.at("log_likelihood");
        const Series& branch = both.recording.arms[4].series.at("log_likelihood");
        QCOMPARE(branch.at(220)->value, trunk.at(220)->value);
        QVERIFY(branch.at(240)->value != trunk.at(240)->value);
        QCOMPARE(firstDifference(both.recording, finished(both.experiment).recording), "");

        const std::string text = toToml(changingExperiment()) +
                                 "[[arm]]\nname = 'what if'\n"
                                 "from = { arm = 'pcd', step = 230 }\ntrain.method = 'pt'";
        QVERIFY(parseExperiment(text) == both.experiment);
        VERIFY_SAYS(refusalOf([&] { run.branch(0, "late", {301, {}}); }),
                    "has only reached update 300");
        VERIFY_SAYS(refusalOf([&] { run.branch(0, "big", {5, {{"model.hidden", 3}}}); }),
                    "cannot change");
    }

    void aRunTenTimesAsLongKeepsItsBudgetAndStillContinuesExactly() {
        Experiment experiment =
            smallExperiment("steps = 3000\nrecord = { budget = 1, every = 10 }");
        experiment.arms.resize(1);
        const Run run = finished(experiment);
        double held = 0;
        const ArmRecording& arm = run.recording.arms[0];
        for (const auto& [name, frames] : arm.frames) {
            QCOMPARE(frames[0].step, 0);
            for (int index = 0; index < frames.size(); ++index)
                held += static_cast<double>(frames[index].value->bytes().size());
        }
        VERIFY_BELOW(held, 1e6);
        QVERIFY(arm.frames.at("free_energy_trace").size() < 100);
        QCOMPARE(arm.series.at("log_likelihood").size(), 301);
        const Run resumed = runToEnd(throughFile(finished(experiment, 1, 1500)), 1);
        QVERIFY(*resumed.recording.arms[0].checkpoints.back().value ==
                *arm.checkpoints.back().value);
        VERIFY_BELOW(resumed.recording.bytes(), 1.1e6);
    }

    void onlyContinuingNeedsTheData() {
        const std::string images("\0\0\x08\x02\0\0\0\x02\0\0\0\x03\1\0\1\0\1\1", 18);
        Experiment experiment = smallExperiment();
        experiment.set("data.source", asText(scratch_.write("here/digits", images)));
        const Run straight = finished(experiment);
        writeRun(finished(experiment, 1, 50), file_);
        fs::rename(scratch_.path("here"), scratch_.path("there"));

        Run run = readRun(file_);
        const std::string wanted =
            fmt::format("\"digits\" with the checksum {:08x}", run.recording.arms[0].data.checksum);
        VERIFY_SAYS(refusalOf([&] { runToEnd(run, 1); }), wanted.c_str());
        const fs::path other = scratch_.write("other/digits", images.substr(0, 17) + '\0');
        VERIFY_SAYS(refusalOf([&] { relocateData(run, other); }), "has the checksum");
        relocateData(run, scratch_.path("there/digits"));
        QCOMPARE(firstDifference(runToEnd(run, 1).recording, straight.recording), "");
    }

    void theFirstFormatStillOpensAndContinues() {
        const Run run = readRun(TEMPERA_SOURCE "/tests/engine/format-1.tempera");
        const ArmRecording& arm = run.recording.arms.at(0);
        QCOMPARE(run.recording.arms.size(), 4);
        QCOMPARE(arm.step, 25);
        QCOMPARE(arm.series.at("log_likelihood").size(), 4);
        QCOMPARE(arm.changes.at(0).step, 5);
        QCOMPARE(arm.frameAt(frames::kSwaps, 20)->shape, (Array::Shape{21, 3}));
        for (const ArmRecording& continued : runToEnd(run, 1).recording.arms) {
            QCOMPARE(continued.status(), "finished");
            // Twenty updates at this rate cannot move the model far.
            const Series& curve = continued.series.at("log_likelihood");
            VERIFY_NEAR(curve.back().value, curve.at(20)->value, 0.3);
        }
    }

    void theNamesOfColumnsAndClassesAreKeptAsText() {
        using Texts = std::vector<std::string>;
        Experiment experiment = smallExperiment("steps = 5");
        experiment.set(
            "data.source",
            asText(scratch_.write(
                "votes.csv", "label,\"a,\"\"b\"\"\",=1+1,caf\xE9\nleft,1,0,1\nright,0,1,1\n")));
        writeRun(finished(experiment), file_);
        const ArmRecording arm = readRun(file_).recording.arms.at(1);
        QCOMPARE(arm.data.featureNames.all(), (Texts{"a,\"b\"", "=1+1", "café"}));
        QCOMPARE(arm.data.labelNames.all(), (Texts{"left", "right"}));
        writeSamplesAsCsv(samplesOf(arm, kLatest, false), scratch_.path("samples.csv"));
        VERIFY_SAYS(bytesOf(scratch_.path("samples.csv")),
                    "step,chain,\"a,\"\"b\"\"\",'=1+1,café\r\n");
        VERIFY_SAYS(
            refusalOf([&] { readRun(edited(file_, "arm1/names.toml", "features = ['a']")); }),
            "does not name every feature");

        const Run third = readRun(TEMPERA_SOURCE "/tests/engine/format-3.tempera");
        QCOMPARE(third.recording.step(), 5);
        QCOMPARE(third.recording.arms.at(0).data.featureNames.all(), (Texts{"tax", "roads"}));
    }

    void packedTracesGiveBackEveryBitOrAreRefused() {
        const Recording recording = finished(smallSampling()).recording;
        std::vector<const Array*> frames;
        const Frames& whole = recording.arms[0].frames.at("whole_trace");
        frames.reserve(whole.size() + 2);
        std::size_t bytes = 0;
        for (int index = 0; index < whole.size(); ++index)
            bytes += frames.emplace_back(whole[index].value.get())->bytes().size();
        QVERIFY(PackedTraces::of(frames).values.bytes().size() < bytes / 10);

        const Array odd{{1, 2, 4},
                        std::vector<float>{0.F, -0.F, NAN, NAN, INFINITY, INFINITY, -NAN, 1e-44F}};
        const Array empty{{3, 2, 0}, std::vector<float>()};
        frames.insert(frames.begin() + 1, {&odd, &empty});
        const PackedTraces packed = PackedTraces::of(frames);
        QVERIFY(std::ranges::equal(packed.unpacked(), frames,
                                   [](const Array& ours, const Array* theirs) {
                                       return ours.shape == theirs->shape &&
                                              std::ranges::equal(ours.bytes(), theirs->bytes());
                                   }));
        const Array few = Array::of(std::vector<std::uint8_t>(8));
        const Array repeats =
            Array::of(std::vector<std::uint8_t>(packed.sources.bytes().size(), 0x11));
        for (const PackedTraces& damaged : {PackedTraces{packed.shapes, few, packed.values},
                                            {packed.shapes, packed.sources, few},
                                            {packed.shapes, repeats, packed.values},
                                            {few, packed.sources, packed.values}})
            VERIFY_SAYS(refusalOf([&] { damaged.unpacked(); }), "damaged");
    }

    void badFilesAreRefusedByCause() {
        Experiment small = smallExperiment("steps = 20\nrecord.budget = 1");
        small.arms.resize(1);
        writeRun(finished(small), file_);
        const std::string whole = bytesOf(file_);
        const auto refusal = [](const fs::path& path) {
            return refusalOf([&] { loadSource(path); });
        };
        for (const std::size_t kept : {std::size_t{4}, whole.size() / 2, whole.size() - 1}) {
            VERIFY_SAYS(refusal(scratch_.write("bad.tempera", whole.substr(0, kept))),
                        "bad.tempera: it is cut short");
        }
        VERIFY_SAYS(refusal(scratch_.write("bad.tempera", "")), "it is empty");
        VERIFY_SAYS(refusal(scratch_.write("bad.tempera", "%PDF-1.4")), "is a PDF");
        VERIFY_SAYS(refusal(scratch_.write("bad.tempera", "notes")), "not a zip file");
        std::string flipped = whole;
        flipped[whole.find("model/weights.npy") + 200] ^= 1;
        VERIFY_SAYS(refusal(scratch_.write("bad.tempera", flipped)), "checksum is wrong");

        const Array huge{{2'000'000'000, 2'000'000'000}, std::vector<float>(4)};
        const std::vector<std::tuple<const char*, std::optional<std::string>, const char*>> cases{
            {"run.toml", std::nullopt, "not a Tempera run"},
            {"run.toml", "format = 5", "from a newer Tempera"},
            {"arm0/clock.csv", std::nullopt, "arm0/clock.csv is missing"},
            {"arm0/series/rate.csv", "step,value\n5,1\n4,1\n", "line 3 of arm0/series/rate.csv"},
            {"arm0/checkpoints/steps.csv", "step", "line 2 of arm0/checkpoints/steps.csv"},
            {"arm0/state/model/weights.npy", npyOf(huge), "does not match its 16 bytes"},
            {"arm0/state/model/weights.npy", npyOf(Array::of(std::vector{1.F})),
             "the model of step 20"},
            {"arm0/frames/swaps/0.npy", npyOf({{1, 1, 4}, std::vector<std::uint16_t>{0, 1, 2, 9}}),
             "the frame swaps of step 0"},
            {"padding", QByteArray(80'000'000, 0).toStdString(), "it is too large"}};
        for (const auto& [member, content, cause] : cases)
            VERIFY_SAYS(refusal(edited(file_, member, content)), cause);

        const fs::path stateless =
            edited(file_, "arm0/state/sampler/chains/streams.npy", std::nullopt);
        Run run = readRun(stateless);
        run.change(0, {{"steps", 30}});
        VERIFY_SAYS(refusalOf([&] { runToEnd(run, 1); }), "sampler/chains/streams is missing");
    }

    void aFailedSaveLeavesTheEarlierFileAndNoOther() {
        const Scratch folder;
        writeRun(finished(smallExperiment(), 1, 1), folder.path("run.tempera"));
        const std::string earlier = bytesOf(folder.path("run.tempera"));
        const Run later = finished(smallExperiment());
        std::string message;
        try {
            const FullDisk full;
            writeRun(later, folder.path("run.tempera"));
        } catch (const std::runtime_error& error) {
            message = error.what();
        }
        VERIFY_SAYS(message, "File too large");
        QVERIFY(bytesOf(folder.path("run.tempera")) == earlier);
        QCOMPARE(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }

    void aModelGoesOutAndComesInUnderEitherNames() {
        const Run run = finished(smallExperiment("model.hidden = 7"));
        const ArmRecording& trained = run.recording.arms[0];
        for (const ModelNames names : {ModelNames::Tempera, ModelNames::ScikitLearn}) {
            const fs::path path = scratch_.path("model.npz");
            writeModel(*trained.checkpoints.back().value, path, names);
            Experiment experiment = smallExperiment();
            experiment.set("model.start", asText(path));
            const Run restarted = throughFile(finished(experiment, 1, 1));
            QCOMPARE(restarted.recording.arms[0].series.at("log_likelihood")[0].value,
                     trained.series.at("log_likelihood").back().value);
            experiment.base.merge({{"data.source", "bars-and-stripes"}, {"data.side", 3}});
            VERIFY_SAYS(refusalOf([&] { prepareRun(experiment); }),
                        "has 16 visible units, but the data \"bars-and-stripes\" has 9");
            fs::remove(path);
            QCOMPARE(runToEnd(restarted, 1).recording.step(), 300);
        }
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RunFileTest)
#include "run_file_test.moc"
