#include "engine/source.h"

#include <fmt/format.h>

#include "data/data_files.h"
#include "data/sources.h"
#include "engine/fixed_model.h"
#include "engine/presets.h"
#include "engine/run_file.h"
#include "formats/array_files.h"
#include "formats/chain_files.h"
#include "formats/zip.h"
#include "settings/input_error.h"
#include "settings/words.h"

namespace tempera {
namespace {

// The settings of mnist-pcd, made to suit the size of the data.
Experiment learningData(const std::filesystem::path& path, const std::stop_token& stop) {
    constexpr int kLargeSet = 5000;
    Experiment experiment = loadExperiment("mnist-pcd");
    experiment.base.erase("record.every");
    experiment.set("title", (path.has_filename() ? path : path.parent_path()).filename().string());
    experiment.set("description", "Your own data. The keys under Data say how the file is read.");
    experiment.set("data.source", path.string());
    experiment.set("steps", 10'000);
    try {
        const auto data = loadData(experiment.baseSettings(), stop);
        const int examples = data->train.size();
        experiment.set("description", fmt::format("{} of {}. {}", counted(examples, "example"),
                                                  counted(data->summary.shape.pixels(), "feature"),
                                                  fmt::join(data->notes, " ")));
        experiment.set(
            "model.hidden",
            std::clamp(std::min(data->summary.shape.pixels() * 2 / 3, examples / 5), 4, 500));
        for (const char* key : {"train.batch", "train.chains"})
            experiment.set(key, examples >= kLargeSet ? 100 : std::min(20, examples));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): --set may yet mend it.
    }
    return experiment;
}

bool isModelFile(const ZipReader& zip) {
    return zip.has("weights.npy") || zip.has("components_.npy") || zip.has("hidden_bias.npy");
}

Run savedRun(const std::string& path) {
    Run run = readRun(path);
    rememberModelsOf(run.recording);
    return run;
}

}  // namespace

Experiment showingChains(const std::vector<std::filesystem::path>& files) {
    const std::filesystem::path first = std::filesystem::absolute(files.front()).lexically_normal();
    std::string others;
    for (const auto& file : std::span(files).subspan(1)) {
        const auto name = std::filesystem::absolute(file).lexically_proximate(first.parent_path());
        others += (others.empty() ? "" : "|") + name.string();
    }
    const std::string title = (first.has_filename() ? first : first.parent_path()).filename();
    return {experimentSchema().overlaid(
        {}, {{"kind", "chains"},
             {"title", title + (others.empty() ? "" : " and others")},
             {"description", "Chains from another program. The timeline goes through their draws."},
             {"chains.source", first.string()},
             {"chains.also", others}})};
}

Source loadSource(const std::string& source, const std::stop_token& stop) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (std::ranges::count(presets(), source, &Preset::name) > 0 || !fs::exists(source, ignored)) {
        return loadExperiment(source);
    }
    const fs::path path = fs::absolute(source, ignored).lexically_normal();
    if (fs::is_directory(path, ignored))
        return !looksLikeData(path) && looksLikeChains(path) ? showingChains({path})
                                                             : learningData(path, stop);
    // A pipe can be read only once, so it cannot be asked what it holds.
    if (!fs::is_regular_file(path, ignored)) return loadExperiment(source);
    if (path.extension() == ".tempera") return savedRun(source);
    if (startsLikeZip(path)) {
        const ZipReader zip = within(source, [&] { return ZipReader(Unpacked(path).path()); });
        if (zip.has("run.toml")) return savedRun(source);
        if (isModelFile(zip)) return samplingModelFile(path);
    }
    if (looksLikeData(path)) return learningData(path, stop);
    return looksLikeChains(path) ? showingChains({path}) : loadExperiment(source);
}

Recording combined(const std::vector<LabelledRecording>& runs) {
    if (runs.size() == 1) return runs.front().recording;
    Recording all;
    for (const auto& [label, recording] : runs) {
        if (!all.arms.empty() && &kindOf(recording) != &kindOf(all)) {
            refuse("{} is a run of kind {}, and cannot be drawn with one of kind {}", label,
                   kindOf(recording).name, kindOf(all).name);
        }
        for (ArmRecording arm : recording.arms) {
            std::string wanted = arm.name;
            if (!label.empty()) wanted = arm.name == "main" ? label : label + ": " + arm.name;
            arm.name = wanted;
            for (int copy = 2; std::ranges::count(all.arms, arm.name, &ArmRecording::name) > 0;
                 ++copy) {
                arm.name = fmt::format("{} ({})", wanted, copy);
            }
            all.arms.push_back(std::move(arm));
        }
    }
    return all;
}

}  // namespace tempera
