#include <QTimer>

#include "arguments.h"
#include "commands.h"
#include "engine/combined.h"
#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "export/export_job.h"
#include "export/formats.h"
#include "export/sample_files.h"
#include "formats/arrays/zip.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/source.h"
#include "offscreen.h"
#include "output.h"
#include "panels/rbm/pictures.h"
#include "play.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/process.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

struct Material {
    FigureSpec spec;
    Recording recording;
};

// The choices that were saved with the run, or else its experiment's figure.
FigureSpec choicesOf(const Run& run) {
    FigureSpec saved = savedFigureOf(run.figure, run.recording);
    if (!saved.panels.empty()) return saved;
    FigureSpec own = figureOf(run.experiment);
    own.layout.merge(saved.layout);
    return own;
}

Material materialOf(const std::vector<std::string>& sources) {
    constexpr std::size_t kLargestFigureFile = 1'000'000;
    Material material;
    const fs::path first = asPath(sources.front());
    const bool isFigureFile = first.extension() != ".tempera" && !startsLikeZip(first);
    if (isFigureFile) {
        const std::string text = readFile(first, kLargestFigureFile);
        material.spec =
            within(asText(first) + (first.extension() == ".toml"
                                        ? ""
                                        : " is not a run, so it is read as a figure file"),
                   [&] { return parseFigureSpec(text, first.parent_path()); });
    }
    std::vector<fs::path> files = material.spec.runs;
    std::transform(sources.begin() + (isFigureFile ? 1 : 0), sources.end(),
                   std::back_inserter(files), asPath);
    if (files.empty()) refuse("{} names no runs; add runs = [\"NAME.tempera\"]", asText(first));

    std::vector<LabelledRecording> runs;
    for (const fs::path& file : files) {
        const Run run = readRun(file);
        if (!isFigureFile && files.size() == 1) {
            material.spec = within(asText(file), [&] { return choicesOf(run); });
        }
        runs.push_back({asText(file.stem()), run.recording});
    }
    material.recording = combined(runs);
    return material;
}

// A figure file of the same name wins.
bool namesPreset(const ExportArguments& arguments) {
    std::error_code ignored;
    return arguments.sources.size() == 1 && !fs::exists(asPath(arguments.sources[0]), ignored) &&
           std::ranges::count(presets(), arguments.sources[0], &Preset::name) > 0;
}

int listFigures(const ExportArguments& arguments) {
    std::vector<std::string> names;
    if (arguments.sources.empty()) {
        for (const Panel& panel : panels()) names.push_back(panel.name);
    } else {
        const Material material = materialOf(arguments.sources);
        names = panelsWithContent({&material.recording});
    }
    Json list = Json::array();
    for (const std::string& name : names)
        list.push_back({{"name", name}, {"title", panelNamed(name).title.toStdString()}});
    printNamedList(list, arguments.json);
    return kDone;
}

void printWritten(const std::vector<std::string>& files, bool json, Json more = Json::object()) {
    more["files"] = files;
    if (json) {
        printJson(more);
        return;
    }
    for (const std::string& file : files) fmt::print("{}\n", file);
}

int exportModel(const ExportArguments& arguments, const Material& material) {
    if (asPath(arguments.out).extension() != ".npz")
        refuse("a model is written as .npz, which {} does not end in", arguments.out);
    const Scene scene = sceneFor(material.spec, material.recording);
    const ArmRecording& arm = scene.arms()[scene.arm];
    const Checkpoints::Entry& checkpoint =
        modelCheckpoint(arm, scene.cursor, scene.armCount() > 1 && arguments.arm.empty());
    writeModel(*checkpoint.value, asPath(arguments.out),
               arguments.sklearn ? ModelNames::ScikitLearn : ModelNames::Tempera,
               arm.data.encoding);
    printWritten({arguments.out}, arguments.json, {{"arm", arm.name}, {"step", checkpoint.step}});
    return kDone;
}

int exportSamples(const ExportArguments& arguments, const Material& material) {
    const Schema schema{{kPixelsOption}};
    Settings choices = schema.defaults();
    for (const std::string& text : arguments.sets) {
        const auto [key, value] = within("--set", [&] { return parseAssignment(text, schema); });
        choices.set(key, value);
    }
    const Scene scene = sceneFor(material.spec, material.recording);
    const ArmRecording& arm = scene.arms()[scene.arm];
    const SampleTable table =
        samplesOf(arm, scene.cursor, choices[kPixelsOption] != Pixels::States);
    writeSamples(table, asPath(arguments.out));
    if (scene.armCount() > 1 && arguments.arm.empty())
        warn(fmt::format("these are the samples of arm \"{}\"; --arm chooses another", arm.name));
    printWritten({arguments.out}, arguments.json, {{"arm", arm.name}, {"samples", table.rows()}});
    return kDone;
}

int carryOut(ExportJob::Order order, bool json) {
    const auto application = offscreenApplication();
    catchInterrupts();
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [] {
        if (wasInterrupted()) QApplication::exit(kInterrupted);
    });
    watch.start(50);

    std::optional<ProgressBar> bar(std::in_place);
    std::string failure;
    const auto job = ExportJob::start(std::move(order));
    QObject::connect(job.get(), &ExportJob::progressed,
                     [&](int done, int total) { bar->show(done, total, "picture"); });
    QObject::connect(job.get(), &ExportJob::failed, [&](const QString& message) {
        failure = message.toStdString();
        QApplication::exit(kFailed);
    });
    QObject::connect(
        job.get(), &ExportJob::finished,
        [&](const QStringList& written, const QString& warning, const QString& caption) {
            bar.reset();
            if (!warning.isEmpty()) warn(warning.toStdString());
            std::vector<std::string> files;
            for (const QString& file : written) files.push_back(file.toStdString());
            printWritten(files, json, {{"caption", caption.toStdString()}});
            QApplication::exit(kDone);
        });
    const int status = QApplication::exec();
    if (wasInterrupted()) return kInterrupted;
    if (status == kFailed) throw std::runtime_error(failure);
    return status;
}

}  // namespace

int exportCommand(const ExportArguments& arguments) {
    if (arguments.list) return listFigures(arguments);
    if (arguments.sources.empty()) refuse("name the run or figure file to export");
    if (arguments.out.empty())
        refuse("--out is required: the file to write, or with --all the folder");

    std::optional<Run> preset;
    if (namesPreset(arguments)) preset = prepareRun(loadExperiment(arguments.sources[0]));
    Material material =
        preset ? Material{choicesOf(*preset), preset->recording} : materialOf(arguments.sources);
    // As late as can be, so that a mistake in the arguments costs no time.
    const auto runPreset = [&] {
        if (!preset) return true;
        catchInterrupts();
        material.recording =
            played(*std::exchange(preset, {}), {.experiment = {.threads = availableCores()}})
                .recording;
        return !wasInterrupted();
    };
    FigureSpec& spec = material.spec;
    const bool isFigure = !arguments.model && !arguments.samples;
    if (!isFigure) spec.layout = {};
    if (!arguments.arm.empty()) spec.layout.set("arm", arguments.arm);
    if (!arguments.at.empty()) spec.layout.set("at", parseStep("--at", arguments.at));
    const fs::path out = asPath(arguments.out);
    OutputGate gate = gateFor(arguments.force);
    gate.protectInputsOf(material.recording);
    for (const std::string& source : arguments.sources) gate.protect(asPath(source));
    for (const fs::path& run : spec.runs) gate.protect(run);
    if (!isFigure) gate.check(out, out.has_extension() ? asText(out.extension()).substr(1) : "");
    if ((!isFigure || arguments.all) && !runPreset()) return kInterrupted;
    if (arguments.model) return exportModel(arguments, material);
    if (arguments.samples) return exportSamples(arguments, material);

    if (arguments.all) {
        const auto names = panelsWithContent(sceneFor(spec, material.recording));
        spec = spec.showing(names);
    } else if (!arguments.figures.empty()) {
        spec = spec.showing(arguments.figures);
    } else if (spec.panels.empty()) {
        spec = spec.showing(defaultPages(material.recording).front().panels);
    }
    for (const std::string& assignment : arguments.sets)
        within("--set", [&] { spec.set(assignment); });

    std::string format = "pdf";
    if (!arguments.format.empty()) {
        format = toText(formatSetting().checked(arguments.format));
    } else if (!arguments.all) {
        format = formatOf(out);
    }
    gate.check(out, format);
    if (!runPreset()) return kInterrupted;
    return carryOut({spec, material.recording, format, out, arguments.all, gate}, arguments.json);
}

}  // namespace tempera
