#include "command_line.h"

#include <CLI/CLI.hpp>

#include <functional>

#include "commands.h"
#include "kinds/identity.h"
#include "numeric/thread_pool.h"
#include "system/process.h"

namespace tempera {
namespace {

void addThreads(CLI::App& command, int& threads) {
    command.add_option("--threads", threads, "Threads to compute on; results do not depend on it")
        ->check(CLI::Range(1, 1024))
        ->capture_default_str();
}

void addForce(CLI::App& command, bool& force) {
    command.add_flag("--force", force,
                     "Let --out replace a file of another kind, unless it is an input");
}

void addExperimentOptions(CLI::App& command, SourceArguments& arguments) {
    arguments.threads = availableCores();
    std::vector<std::string> kinds(kSourceKinds.size());
    std::ranges::transform(kSourceKinds, kinds.begin(), &SourceKindName::name);
    command.add_option("--as", arguments.readAs, "What the file is, in place of the guess")
        ->check(CLI::IsMember(kinds));
    command
        .add_option(
            "--set", arguments.sets,
            "Change a setting, which \"tempera settings\" lists, or vary it with sweep.KEY=[A, B]")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--arm-set", arguments.armSets, "Change a setting of one arm")
        ->type_name("NAME KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--change", arguments.changes, "Change a live setting on the way")
        ->type_name("STEP KEY=VALUE")
        ->allow_extra_args(false);
    command.add_flag("--compare", arguments.compare,
                     "Run several methods side by side, in place of the arms");
    command.add_flag("--replay-delays", arguments.replaysDelays,
                     "Simulate a saved run of real workers, with the delays that they measured");
    CLI::Option* branch =
        command
            .add_option("--branch", arguments.branch,
                        "Add an arm that leaves another; --arm-set gives it its settings")
            ->type_name("NAME");
    command.add_option("--from", arguments.branchFrom, "The arm that the branch leaves")
        ->type_name("ARM")
        ->needs(branch);
    branch->needs(command.add_option("--at", arguments.branchAt, "Where it leaves")
                      ->type_name("STEP")
                      ->needs(branch));
    addThreads(command, arguments.threads);
}

void addOptions(CLI::App& command, RunArguments& run) {
    command
        .add_option("source", run.experiment.source,
                    "A preset, experiment, saved run, model, data, chains or corpus")
        ->required();
    addExperimentOptions(command, run.experiment);
    command.add_option("--until", run.until, "Stop early; the schedules stay as they are")
        ->type_name("STEP");
    command.add_option("--out", run.out, "Save the run here, as it goes and at the end")
        ->type_name("RUN.tempera");
    addForce(command, run.force);
    command
        .add_option("--save-every", run.saveEvery,
                    "Seconds between those saves; by default 10, or more for a large run")
        ->check(CLI::Range(0.001, 1e9));
    command.add_option("--metric", run.metric, "The series that the table of a sweep shows")
        ->type_name("NAME");
    command.add_flag("--timing", run.timing, "Add compute seconds, which vary, to the JSON");
}

void addOptions(CLI::App& command, ExportArguments& given) {
    command.add_option("source", given.sources,
                       "One or more saved runs, a figure file, or a preset to run first");
    command.add_option("--out", given.out, "The file to write; its ending is the format")
        ->type_name("PATH");
    CLI::Option* figure =
        command.add_option("--figure", given.figures, "A panel; several make one lettered figure")
            ->type_name("NAME")
            ->delimiter(',')
            ->allow_extra_args(false);
    CLI::Option* all = command.add_flag("--all", given.all, "Every figure, into the folder --out")
                           ->excludes(figure);
    CLI::Option* model = command.add_flag("--model", given.model, "The model, as .npz")
                             ->excludes(figure)
                             ->excludes(all);
    command
        .add_flag("--samples", given.samples, "An RBM's samples, as .npy, .csv, .png or a folder")
        ->excludes(figure)
        ->excludes(all)
        ->excludes(model);
    command.add_flag("--sklearn", given.sklearn, "Give its arrays scikit-learn's names")
        ->needs(model);
    command.add_option("--format", given.format,
                       "pdf, svg, png, csv, py, tex, html, gif, mp4, or frames for numbered PNGs");
    command
        .add_option("--arm", given.arm,
                    "The arm of the model or samples, and of panels that show one")
        ->type_name("NAME");
    command.add_option("--at", given.at, "The moment to show")->type_name("STEP");
    command.add_option("--set", given.sets, "A choice of size, style, label or range")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->excludes(model);
    addForce(command, given.force);
    command.add_flag("--list", given.list, "Name the figures");
}

void addModelOptions(CLI::App& command, ModelArguments& given, const std::string& tables) {
    command.add_option("model", given.model, "A model file, or a saved run")->required();
    command.add_option("--arm", given.arm, "The arm of a run")->type_name("NAME");
    command.add_option("--at", given.at, "The checkpoint of a run")->type_name("STEP");
    command.add_option("--set", given.sets, "The seed, or a key under " + tables)
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    given.threads = availableCores();
    addThreads(command, given.threads);
}

void addOptions(CLI::App& command, EvaluateArguments& given) {
    command.add_option("--data", given.data, "The data; by default, a run's own");
    command.add_option("--method", given.method,
                       "auto (the default), exact, ais, stepping-stones, parzen or probe");
    command.add_option("--split", given.split, "train (the default), validation or test");
    addModelOptions(command, given, "evaluate or data");
}

void addOptions(CLI::App& command, ApplyArguments& given) {
    command
        .add_option("--data", given.data, "The file of rows, which is read as the training set was")
        ->required();
    command.add_option("--what", given.what, "features, scores, fill, denoise or classes")
        ->required();
    command.add_option("--out", given.out, "A .csv or .npy, or for sequences a .fasta")
        ->type_name("PATH")
        ->required();
    addForce(command, given.force);
    addModelOptions(command, given, "apply or data");
}

void addOptions(CLI::App& command, SampleArguments& given) {
    command.add_option("--count", given.count, "The number of samples; by default 1,000")
        ->type_name("N");
    command
        .add_option("--out", given.out,
                    "A .csv or .npy, for sequences a .fasta, or for images a .png")
        ->type_name("PATH")
        ->required();
    addForce(command, given.force);
    addModelOptions(command, given, "draw");
}

void addOptions(CLI::App& command, InspectArguments& given) {
    command.add_option("data", given.data, "A file, a folder or a built-in data set")->required();
    command.add_option("--split", given.split, "train (the default), validation or test")
        ->check(CLI::IsMember({"train", "validation", "test"}));
    command.add_option("--set", given.sets, "The seed, or a key under data")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void addOptions(CLI::App& command, LessonsArguments& given) {
    CLI::Option* lesson = command.add_option("lesson", given.lesson, "A lesson's name or file");
    CLI::Option* out =
        command
            .add_option(
                "--out", given.out,
                "A handout (.pdf), a web page (.html), a bundle (.lesson) or with --work a .handin")
            ->type_name("PATH")
            ->needs(lesson);
    addForce(command, given.force);
    command.add_flag("--playlists", given.playlists, "List the courses and classes")
        ->excludes(lesson);
    command.add_option("--frames", given.frames, "The most frames of each run on a web page")
        ->check(CLI::Range(2, 1000))
        ->needs(out);
    command.add_flag("--solutions", given.solutions, "Put the solutions in")->needs(out);
    command.add_flag("--work", given.work, "Write your own answers, figures and settings")
        ->needs(out);
    CLI::Option* check =
        command.add_flag("--check", given.check, "Play it, and test every claim that it makes")
            ->needs(lesson)
            ->excludes(out);
    command.add_option("--seeds", given.seeds, "Test them with so many other seeds too")
        ->check(CLI::Range(0, 1000))
        ->needs(check);
    command.add_option("--seed", given.seed, "In place of the lesson's own")
        ->check(CLI::Range(0.0, 1e15))
        ->needs(lesson);
    given.threads = availableCores();
    addThreads(command, given.threads);
}

void addOptions(CLI::App& command, MarkArguments& given) {
    command.add_option("folder", given.folder, "The folder of hand-ins")->required();
    command
        .add_option("--lesson", given.lesson,
                    "The lesson, with its solutions; by default the built-in one that most answer")
        ->type_name("NAME");
    command
        .add_option("--out", given.out,
                    "A row for each student (.csv), or the answers by question (.pdf)")
        ->type_name("PATH");
    addForce(command, given.force);
}

void addOptions(CLI::App& command, SpeedOptions& given) {
    command.add_option("--data", given.data, "The data to learn")->capture_default_str();
    command.add_option("--hidden", given.hidden, "Hidden units")
        ->check(CLI::Range(1, 20'000))
        ->capture_default_str();
    command.add_option("--chains", given.chains, "Chains of PCD and of the fixed model")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
    addThreads(command, given.threads);
}

void addOptions(CLI::App& app, WindowArguments& given) {
    app.add_option("source", given.experiment.source, "A preset or file to open in the window");
    app.add_flag("--present", given.presents, "Fill the screen, in large type");
    app.add_option("--with", given.compared, "A saved run to draw beside it")
        ->type_name("RUN")
        ->allow_extra_args(false);
    addExperimentOptions(app, given.experiment);
}

void addOptions(CLI::App& command, DiagnoseArguments& given) {
    command
        .add_option("file", given.files,
                    "Tables, CODA, ArviZ .nc, emcee .h5 or NumPy arrays, or a folder of them")
        ->required();
    command
        .add_option("--chain-column", given.reading.chainColumn,
                    "The column, or an array's axis, that tells the chains apart; or none")
        ->type_name("NAME");
    command
        .add_option("--warmup", given.reading.warmUp,
                    "Draws to leave out at the start of each chain; below 1, a share of them")
        ->check(CLI::Range(0.0, 1e9));
    given.threads = availableCores();
    addThreads(command, given.threads);
}

}  // namespace

int dispatch(int argc, char** argv) {
    CLI::App app(
        "Tempera: watch Markov chains mix, or fail to.\nWithout a command, it opens the window.",
        "tempera");
    app.set_version_flag("--version", "tempera " TEMPERA_VERSION);
    app.require_subcommand(0, 1);
    WindowArguments opened;
    addOptions(app, opened);
    std::function<int()> chosen = [&] { return windowCommand(opened, argv[0]); };
    const auto addCommand = [&](const char* name, const char* help, bool& json,
                                std::function<int()> body) {
        CLI::App* command = app.add_subcommand(name, help);
        command->add_flag("--json", json, "Print one JSON value and nothing else");
        command->callback([&chosen, body = std::move(body)] { chosen = body; });
        return command;
    };
    const auto add = [&](const char* name, const char* help, auto& given, auto body) {
        addOptions(*addCommand(name, help, given.json, [&given, body] { return body(given); }),
                   given);
    };

    RunArguments run;
    add("run", "Run an experiment with no window", run, runCommand);
    ExportArguments exported;
    add("export", "Write figures, videos, samples or a model from saved runs", exported,
        exportCommand);
    EvaluateArguments scored;
    add("evaluate", "Score a model: its log-likelihood, its samples or its features", scored,
        evaluateCommand);
    ApplyArguments applied;
    add("apply", "Use a model on each row of a file: features, scores, blanks, noise or classes",
        applied, applyCommand);
    SampleArguments sampled;
    add("sample", "Write samples of a model, with a verdict on their chains", sampled,
        sampleCommand);
    InspectArguments inspected;
    add("inspect", "Say how a data file is read", inspected, inspectCommand);
    DiagnoseArguments diagnosed;
    add("diagnose", "R-hat and effective sample sizes of saved chains", diagnosed, diagnoseCommand);
    bool json = false;
    std::string preset;
    addCommand("presets", "List the presets, or print one", json, [&] {
        return presetsCommand(preset, json);
    })->add_option("name", preset, "The preset to print as an experiment file");
    addCommand("history", "List the finished runs that the window has kept", json,
               [&] { return historyCommand(json); });
    std::vector<std::string> compared;
    addCommand("compare", "Say in which settings runs differ, or the arms of one", json,
               [&] { return compareCommand(compared, json); })
        ->add_option("sources", compared, "Runs, experiments or presets")
        ->required();
    LessonsArguments taught;
    add("lessons", "List the lessons, or print, check or export one", taught, lessonsCommand);
    MarkArguments marked;
    add("mark", "Score a folder of students' hand-ins", marked, markCommand);
    addCommand("settings", "List every setting", json, [&] { return settingsCommand(json); });
    addCommand("frames", "List the arrays that runs record", json,
               [&] { return framesCommand(json); });
    SpeedOptions timed;
    addOptions(
        *addCommand("bench", "Time the kernels", json, [&] { return benchCommand(timed, json); }),
        timed);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kDone : kBadInput;
    }
    return chosen();
}

}  // namespace tempera
