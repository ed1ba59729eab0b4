#include <future>

#include "arguments.h"
#include "commands.h"
#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/loader.h"
#include "engine/run_data.h"
#include "engine/run_file/run_file.h"
#include "formats/arrays/zip.h"
#include "kinds/rbm/likelihood/evaluation.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/model/model_file.h"
#include "output.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/process.h"

namespace tempera {
namespace {

struct ScoredModel {
    Parameters parameters;
    Settings settings;
    TrainingData training;
    Json origin = Json::object();
};

ScoredModel scoredModelOf(const EvaluateArguments& arguments) {
    const std::filesystem::path path = asPath(arguments.model);
    if (!isRunFile(path)) {
        Parameters parameters = readModel(path);
        if (!arguments.arm.empty() || !arguments.at.empty())
            refuse("--arm and --at need a run, and {} is a model", arguments.model);
        return {std::move(parameters), {}, {.summary = {.encoding = readEncodingOfModel(path)}}};
    }
    Run run = readRun(path);
    followMovedFiles(run, path);
    const ArmRecording& arm =
        run.recording.arms[arguments.arm.empty() ? 0 : run.experiment.indexOf(arguments.arm)];
    const Checkpoints::Entry& checkpoint =
        modelCheckpoint(arm, arguments.at.empty() ? kLatest : parseStep("--at", arguments.at),
                        run.recording.arms.size() > 1 && arguments.arm.empty());
    return {modelIn(*checkpoint.value),
            evaluationSettingsOf(arm),
            {dataSettingsOf(arm.settings), arm.data},
            {{"arm", arm.name}, {"step", checkpoint.step}}};
}

void applyFlags(const EvaluateArguments& arguments, Settings& settings) {
    const auto assign = [&](const char* flag, const std::string& text) {
        const auto [key, value] =
            within(flag, [&] { return parseAssignment(text, evaluationSchema()); });
        settings.set(key, value);
    };
    for (const std::string& text : arguments.sets) assign("--set", text);
    if (!arguments.data.empty()) assign("--data", "data.source=" + arguments.data);
    if (!arguments.method.empty()) assign("--method", "evaluate.method=" + arguments.method);
    if (!arguments.split.empty()) assign("--split", "evaluate.split=" + arguments.split);
    if (!settings.has(kDataSource)) refuse("--data is required: the data to score the model on");
}

// None if it was interrupted.
std::optional<Evaluation> evaluated(const ScoredModel& model, int threads) {
    catchInterrupts();
    WorkDone work;
    std::stop_source stop;
    auto result = std::async(std::launch::async, [&] {
        return evaluate(model.parameters, model.settings, threads, stop.get_token(), work,
                        model.training);
    });
    ProgressBar bar;
    while (result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        if (wasInterrupted()) stop.request_stop();
        if (work.total > 0) bar.show(work.done, work.total, "step");
    }
    try {
        return result.get();
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

}  // namespace

int evaluateCommand(const EvaluateArguments& arguments) {
    ScoredModel model = scoredModelOf(arguments);
    applyFlags(arguments, model.settings);
    const std::optional<Evaluation> result = evaluated(model, arguments.threads);
    if (!result) return kInterrupted;

    const Settings settings =
        evaluationSchema().overlaid(evaluationSchema().defaults(), model.settings);
    Json json = model.origin;
    json["method"] = result->method;
    json["split"] = settings[kScoredSplit];
    std::vector<std::vector<std::string>> rows{{"Split", settings[kScoredSplit]}};
    for (const auto& [name, label, value] : result->numbers) {
        json[name] = value;
        rows.push_back({label, fmt::format("{:.6g}", value)});
    }
    json["note"] = result->note;
    json["warnings"] = result->warnings;
    for (const std::string& warning : result->warnings) warn(warning);
    if (arguments.json) {
        printJson(json);
    } else {
        printTable(rows);
        fmt::print("{}\n", result->note);
    }
    return kDone;
}

}  // namespace tempera
