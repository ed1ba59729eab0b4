#include "helpers.h"

#include <fstream>

#include "engine/experiment/experiment_file.h"
#include "engine/runner/runner.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/rbm/methods/method.h"
#include "support/helpers.h"
#include "system/atomic_file.h"
#include "system/paths.h"

namespace tempera {
namespace {

bool same(double first, double second) {
    return first == second || (std::isnan(first) && std::isnan(second));
}

// By their bits, as NaN differs from itself.
bool same(const Array& first, const Array& second) {
    return first.shape == second.shape && std::ranges::equal(first.bytes(), second.bytes());
}

bool same(const State& first, const State& second) {
    return std::ranges::equal(first, second, [](const auto& left, const auto& right) {
        return left.first == right.first && same(left.second, right.second);
    });
}

template <class T>
bool same(const std::shared_ptr<const T>& first, const std::shared_ptr<const T>& second) {
    return same(*first, *second);
}

bool same(const Clock& first, const Clock& second) {
    return first.epochs == second.epochs && first.sweeps == second.sweeps;
}

template <class T>
bool same(const Track<T>& first, const Track<T>& second) {
    if (first.size() != second.size()) return false;
    for (int index = 0; index < first.size(); ++index) {
        if (first[index].step != second[index].step ||
            !same(first[index].value, second[index].value)) {
            return false;
        }
    }
    return true;
}

template <class Tracks>
std::string firstDifferentTrack(const Tracks& first, const Tracks& second) {
    for (const auto& [name, track] : first) {
        if (!second.contains(name) || !same(track, second.at(name))) return name;
    }
    return first.size() == second.size() ? "" : "the number of tracks";
}

}  // namespace

std::string refusalOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

std::filesystem::path Scratch::path(const std::string& name) const {
    return std::filesystem::path(folder_.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    writeFile(path(name), bytes);
    return path(name);
}

Experiment smallExperiment(const std::string& settings) {
    Experiment experiment = parseExperiment(R"(
        steps = 300
        data.examples = 103
        train = { rate = 0.05, batch = 5, chains = 3, gibbs_steps = 2, momentum = 0.5 }
        tempering.replicas = 4
        record.every = 20
        diagnostics = { every = 60, sweeps = 30 }
        arm = [{ name = "pt" }, { name = "pcd", train.method = "pcd" },
               { name = "fpcd", train.method = "fpcd" }, { name = "cd", train.method = "cd" }])");
    for (const auto& [key, value] : parseExperiment(settings).base) experiment.set(key, value);
    return experiment;
}

Experiment smallSampling(const std::string& settings) {
    Experiment experiment =
        parseExperiment("kind = 'async'\nsteps = 300\nrecord.every = 20\ndiagnostics.every = 60");
    for (const auto& [key, value] : parseExperiment(settings).base) experiment.set(key, value);
    return experiment;
}

Experiment smallFixedModel(const std::string& settings) {
    Experiment experiment = parseExperiment(
        "kind = 'sample'\nsteps = 300\nsample.at = 3000\ndata.examples = 200\nrecord.every = "
        "20\ndiagnostics.every = 100\n" +
        settings);
    return comparingMethods(experiment);
}

Experiment smallAlignment(const std::filesystem::path& file) {
    std::ofstream stream(file);
    Random random({1});
    for (int sequence = 0; sequence < 40; ++sequence) {
        stream << ">s\n";
        for (int site = 0; site < 12; ++site) stream << "ACGT"[random.below(4)];
        stream << '\n';
    }
    Experiment experiment = parseExperiment("seed = 4242\nsteps = 100\nmodel.hidden = 4");
    experiment.set("data.source", asText(file));
    return experiment;
}

Experiment smallProbing(const std::filesystem::path& file) {
    std::string table = "a,b,c,label\n";
    for (int row = 0; row < 40; ++row) table += row % 3 == 0 ? "1,0,1,cat\n" : "0,1,1,dog\n";
    writeFile(file, table);
    Experiment experiment =
        parseExperiment("seed = 4242\nsteps = 100\ndata.test_share = 0.25\nmeasure.probe = true");
    experiment.set("data.source", asText(file));
    return experiment;
}

Sampler samplerWith(const std::string& settings) {
    Experiment experiment = parseExperiment("kind = 'async'\n" + settings);
    if (!experiment.base.has("sampler.transmit")) experiment.set("sampler.transmit", 1.0);
    return samplerOf(experiment.baseSettings(), std::numeric_limits<int>::max());
}

Method methodWith(const std::string& settings) {
    return methodOf(parseExperiment(settings).baseSettings(), {.trainingExamples = 1000});
}

Run finished(const Experiment& experiment, int threads, Step until) {
    return runToEnd(prepareRun(experiment), threads, until);
}

std::string firstDifference(const ArmRecording& first, const ArmRecording& second) {
    if (first.step != second.step || first.diverged != second.diverged) return "the step";
    if (!same(first.clock, second.clock)) return "the clock";
    if (!same(first.checkpoints, second.checkpoints)) return "the checkpoints";
    const std::string series = firstDifferentTrack(first.series, second.series);
    return series.empty() ? firstDifferentTrack(first.frames, second.frames) : series;
}

std::string firstDifference(const Recording& first, const Recording& second) {
    if (first.arms.size() != second.arms.size()) return "the number of arms";
    for (std::size_t arm = 0; arm < first.arms.size(); ++arm) {
        const std::string difference = firstDifference(first.arms[arm], second.arms[arm]);
        if (!difference.empty()) return first.arms[arm].name + ": " + difference;
    }
    return {};
}

}  // namespace tempera
