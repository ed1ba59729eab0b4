#include <future>

#include "arguments.h"
#include "commands.h"
#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/loader.h"
#include "engine/run_data.h"
#include "engine/run_file/run_file.h"
#include "export/sample_files.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/uses/applying.h"
#include "kinds/rbm/uses/use_settings.h"
#include "output.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/process.h"
#include "system/text.h"

// The commands that take a trained model.
namespace tempera {
namespace {

struct NamedModel {
    TrainedModel model;
    Settings settings;  // A run's data and seed.
    Json origin = Json::object();
    Recording recording;
};

NamedModel namedModelOf(const ModelArguments& arguments) {
    const std::filesystem::path path = asPath(arguments.model);
    if (!isRunFile(path)) {
        const State state = readModelState(path);
        if (!arguments.arm.empty() || !arguments.at.empty())
            refuse("--arm and --at need a run, and {} is a model", arguments.model);
        return {{state, {}, {.encoding = readEncodingOfModel(path)}}};
    }
    Run run = readRun(path);
    followMovedFiles(run, path);
    const ArmRecording& arm =
        run.recording.arms[arguments.arm.empty() ? 0 : run.experiment.indexOf(arguments.arm)];
    const Checkpoints::Entry& checkpoint =
        modelCheckpoint(arm, arguments.at.empty() ? kLatest : parseStep("--at", arguments.at),
                        run.recording.arms.size() > 1 && arguments.arm.empty());
    return {{*checkpoint.value, dataSettingsOf(arm.settings), arm.data},
            evaluationSettingsOf(arm),
            {{"arm", arm.name}, {"step", checkpoint.step}},
            run.recording};
}

// A flag that stands for a key. It is empty if it was not given.
struct Shorthand {
    const char* flag;
    std::string_view key;
    std::string value;
};

Settings givenSettings(const ModelArguments& arguments, const Schema& schema,
                       std::initializer_list<Shorthand> flags) {
    Settings settings;
    const auto assign = [&](const char* flag, const std::string& text) {
        const auto [key, value] = within(flag, [&] { return parseAssignment(text, schema); });
        settings.set(key, value);
    };
    for (const std::string& text : arguments.sets) assign("--set", text);
    for (const auto& [flag, key, value] : flags) {
        if (!value.empty()) assign(flag, fmt::format("{}={}", key, value));
    }
    return settings;
}

std::filesystem::path checkedOutput(const std::string& out, bool isForced,
                                    const ModelArguments& arguments, const NamedModel& named,
                                    const Settings& given) {
    OutputGate gate = gateFor(isForced);
    gate.protect(asPath(arguments.model));
    gate.protectInputsOf(named.recording);
    gate.protectInputsIn(given, applySchema());
    const std::filesystem::path path = asPath(out);
    gate.check(path, inLowerCase(asText(path.extension())).erase(0, 1));
    return path;
}

void printEvaluation(const Evaluation& result, Json json, bool asJson) {
    std::vector<std::vector<std::string>> rows;
    if (!result.method.empty()) json["method"] = result.method;
    if (!result.split.empty()) {
        json["split"] = result.split;
        rows.push_back({"Split", result.split});
    }
    for (const Evaluation::Number& number : result.numbers) {
        json[number.name] = number.isCount ? Json(std::llround(number.value)) : Json(number.value);
        rows.push_back({number.label, number.inWords()});
    }
    if (result.verdict) {
        json["verdict"] = result.verdict->words();
        json["reason"] = result.verdict->reason;
        rows.push_back(
            {"Verdict", fmt::format("{}: {}", result.verdict->words(), result.verdict->reason)});
    }
    json["note"] = result.note;
    json["warnings"] = result.warnings;
    std::ranges::for_each(result.warnings, warn);
    if (asJson) {
        printJson(json);
    } else {
        printTable(rows);
        fmt::print("{}\n", result.note);
    }
}

int workAndPrint(const ModelArguments& arguments, const Json& origin,
                 const std::function<Evaluation(const std::stop_token&, WorkDone&)>& task) {
    catchInterrupts();
    WorkDone work;
    std::stop_source stop;
    auto result = std::async(std::launch::async, [&] { return task(stop.get_token(), work); });
    for (ProgressBar bar;
         result.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;) {
        if (wasInterrupted()) stop.request_stop();
        if (const std::int64_t total = work.total; total > 0) bar.show(work.done, total, "step");
    }
    try {
        printEvaluation(result.get(), origin, arguments.json);
    } catch (const Cancelled&) {
        return kInterrupted;
    }
    return kDone;
}

}  // namespace

int evaluateCommand(const EvaluateArguments& arguments) {
    NamedModel named = namedModelOf(arguments);
    named.settings.merge(givenSettings(arguments, evaluationSchema(),
                                       {{"--data", kDataSource, arguments.data},
                                        {"--method", kScoringMethod, arguments.method},
                                        {"--split", kScoredSplit, arguments.split}}));
    if (!named.settings.has(kDataSource))
        refuse("--data is required: the data to score the model on");
    return workAndPrint(arguments, named.origin, [&](const std::stop_token& stop, WorkDone& work) {
        return evaluate(named.model.top, named.settings, arguments.threads, stop, work,
                        named.model.training);
    });
}

int applyCommand(const ApplyArguments& arguments) {
    NamedModel named = namedModelOf(arguments);
    const Settings given = givenSettings(
        arguments, applySchema(),
        {{"--data", kDataSource, arguments.data}, {"--what", kApplication, arguments.what}});
    const std::filesystem::path out =
        checkedOutput(arguments.out, arguments.force, arguments, named, given);
    named.origin["files"] = {arguments.out};
    return workAndPrint(arguments, named.origin, [&](const std::stop_token& stop, WorkDone& work) {
        ThreadPool pool(arguments.threads, stop);
        return applyModel(named.model, given, out, pool, work, stop);
    });
}

int sampleCommand(const SampleArguments& arguments) {
    NamedModel named = namedModelOf(arguments);
    const Settings given =
        givenSettings(arguments, drawSchema(), {{"--count", kDrawCount, arguments.count}});
    const std::filesystem::path out =
        checkedOutput(arguments.out, arguments.force, arguments, named, {});
    named.origin["files"] = {arguments.out};
    return workAndPrint(arguments, named.origin, [&](const std::stop_token& stop, WorkDone& work) {
        ThreadPool pool(arguments.threads, stop);
        return writeFreshSamples(named.model, given, out, pool, work);
    });
}

}  // namespace tempera
