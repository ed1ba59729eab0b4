#include <CLI/CLI.hpp>

#include <functional>

#include "commands.h"
#include "numeric/workers.h"
#include "settings/input_error.h"

namespace tempera {
namespace {

void addThreads(CLI::App& command, int& threads) {
    command.add_option("--threads", threads, "Threads to compute on; results do not depend on it")
        ->check(CLI::Range(1, 1024))
        ->capture_default_str();
}

void addExperimentOptions(CLI::App& command, SourceArguments& arguments) {
    arguments.threads = Workers::availableCores();
    command
        .add_option("--set", arguments.sets, "Change a setting; \"tempera settings\" lists them")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--arm-set", arguments.armSets, "Change a setting of one arm")
        ->type_name("NAME KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--change", arguments.changes, "Change a live setting on the way")
        ->type_name("STEP KEY=VALUE")
        ->allow_extra_args(false);
    command.add_flag("--compare", arguments.compare,
                     "Run all four methods, at equal sampling cost, in place of the arms");
    addThreads(command, arguments.threads);
}

int dispatch(int argc, char** argv) {
    CLI::App app(
        "Tempera: watch Markov chains mix, or fail to.\nWithout a command, it opens the "
        "window.",
        "tempera");
    app.set_version_flag("--version", "tempera " TEMPERA_VERSION);
    app.require_subcommand(0, 1);
    bool json = false;
    SourceArguments opened;
    std::function<int()> chosen = [&] { return windowCommand(opened, argv[0]); };
    const auto addCommand = [&](const char* name, const char* help, std::function<int()> body) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_flag("--json", json, "Print one JSON value and nothing else");
        command->callback([&chosen, body = std::move(body)] { chosen = body; });
        return command;
    };

    app.add_option("source", opened.source, "A preset or file to open in the window");
    addExperimentOptions(app, opened);

    RunArguments run;
    CLI::App* command = addCommand("run", "Run an experiment with no window", [&] {
        run.json = json;
        return runCommand(run);
    });
    command->add_option("source", run.experiment.source, "A preset or experiment file")->required();
    addExperimentOptions(*command, run.experiment);
    command->add_option("--until", run.until, "Stop early; the schedules stay as they are")
        ->type_name("STEP");
    command->add_flag("--timing", run.timing, "Add compute seconds, which vary, to the JSON");

    std::string preset;
    addCommand("presets", "List the presets, or print one", [&] {
        return presetsCommand(preset, json);
    })->add_option("name", preset, "The preset to print as an experiment file");

    addCommand("settings", "List every setting", [&] { return settingsCommand(json); });

    int benchThreads = 1;
    command =
        addCommand("bench", "Time the kernels", [&] { return benchCommand(benchThreads, json); });
    addThreads(*command, benchThreads);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kDone : kBadInput;
    }
    return chosen();
}

}  // namespace
}  // namespace tempera

int main(int argc, char** argv) {
    using namespace tempera;
    const auto report = [](const char* message, int status) {
        std::fprintf(stderr, "tempera: %s\n", message);
        return status;
    };
    try {
        const int status = dispatch(argc, argv);
        return std::fflush(stdout) == 0 ? status : report("cannot write the output", kFailed);
    } catch (const InputError& error) {
        return report(error.what(), kBadInput);
    } catch (const std::bad_alloc&) {
        return report("out of memory; use a smaller model, or fewer chains or arms", kFailed);
    } catch (const std::exception& error) {
        return report(error.what(), kFailed);
    }
}
