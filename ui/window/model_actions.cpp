#include "window/model_actions.h"

#include <fmt/format.h>

#include "dialogs/completion_dialog.h"
#include "export/sample_files.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/recorders/pictures.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "system/paths.h"
#include "widgets/prompts.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

// Hands over, later, the chosen arm's checkpoint at or before the moment shown.
void withShownModel(
    Session& session,
    const std::function<void(const ArmRecording&, const Checkpoints::Entry&)>& take) {
    session.playback.capture([&session, take](const Run& /*settled*/) {
        const ArmRecording& arm = session.sceneModel.arm();
        if (const Checkpoints::Entry* checkpoint = arm.checkpoints.at(session.scene().cursor)) {
            take(arm, *checkpoint);
        } else {
            session.messages.alarm(qText(arm.name + " has no model of that moment."));
        }
    });
}

// A saved run holds its model too, so only the latest of these files are needed.
void keepNewestIn(const fs::path& folder) {
    constexpr std::size_t kKept = 20;
    std::error_code ignored;
    std::vector<fs::path> files = filesIn(folder);
    std::ranges::sort(files, std::greater(),
                      [&](const fs::path& file) { return last_write_time(file, ignored); });
    for (std::size_t old = kKept; old < files.size(); ++old) remove(files[old], ignored);
}

// The model gets a file, so that the experiment can be restarted and saved.
Run prepareSampling(const ArmRecording& arm, Step moment, const std::stop_token& stop) {
    const FoundModel model = modelOfArm(arm, moment, stop);
    std::uint32_t sum = 0;
    for (const auto& [name, array] : model.state) sum = checksum(array.bytes(), sum);
    const fs::path folder = Recovery::folder().parent_path() / "sampled";
    const fs::path file = folder / asPath(fmt::format("model-{:08x}.npz", sum));
    makeFolder(folder);
    writeModel(model.state, file, ModelNames::Tempera, model.encoding);
    keepNewestIn(folder);
    Experiment experiment = samplingModelFile(file, dataSettingsOf(arm.settings));
    experiment.set(kTitle,
                   fmt::format("Sampling {} at {}", arm.name, stepInWords(arm.settings, moment)));
    return prepareRun(experiment, stop);
}

}  // namespace

bool hasModel(const Session& session) {
    return kindOf(session.sceneModel.arm().settings).model != Kind::Model::None;
}

void saveModel(Session& session, QWidget* window) {
    withShownModel(session, [&session, window](const auto& arm, const auto& checkpoint) {
        const QString title = qText(fmt::format("Save the model of {} at update {}", arm.name,
                                                withCommas(checkpoint.step)));
        askSavePathOfKind(
            window, title, {"Model (*.npz)", "Model with scikit-learn's names (*.npz)"},
            "model.npz",
            [&session, state = checkpoint.value, encoding = arm.data.encoding](const fs::path& path,
                                                                               int kind) {
                const ModelNames names = kind == 0 ? ModelNames::Tempera : ModelNames::ScikitLearn;
                session.document.write(path, [=] { writeModel(*state, path, names, encoding); });
            });
    });
}

void askForModelTask(Session& session, QWidget* window, ModelTask (*taskFor)(const ArmRecording&)) {
    withShownModel(session, [&session, window, taskFor](const auto& arm, const auto& checkpoint) {
        OutputGate gate;
        gate.protect(session.document.path());
        (new ModelTaskDialog(taskFor(arm), arm, checkpoint, gate, session.playback.threads(),
                             window))
            ->open();
    });
}

bool modelsPictures(const Session& session) {
    return hasModel(session) && session.sceneModel.arm().data.bottomShape().rows > 1;
}

void completePicture(Session& session, QWidget* window) {
    withShownModel(session, [window](const auto& arm, const auto& checkpoint) {
        (new CompletionDialog(arm, checkpoint, window))->open();
    });
}

void sampleModel(Session& session) {
    withShownModel(session, [&session](const ArmRecording& arm, const auto& checkpoint) {
        const bool canRepeat = arm.secondsAllowed() == 0;
        const Step moment =
            canRepeat ? std::min(session.scene().cursor, arm.step) : checkpoint.step;
        session.open(
            {[=](const std::stop_token& stop) { return prepareSampling(arm, moment, stop); }});
    });
}

bool hasSamples(const Session& session) {
    return session.sceneModel.arm().findFrames(frames::kSamples) != nullptr;
}

void exportSamples(Session& session, QWidget* window) {
    const ArmRecording& arm = session.sceneModel.arm();
    const QStringList filters{"States (*.npy *.csv *.png)", "Probabilities (*.npy *.csv *.png)",
                              "States, a folder of pictures (*)",
                              "Probabilities, a folder of pictures (*)"};
    askSavePathOfKind(window, qText("Export the samples of " + arm.name), filters, "samples.npy",
                      [&session, arm, moment = session.scene().cursor](fs::path path, int kind) {
                          if (kind >= 2) path.replace_extension();
                          session.document.write(path, [=] {
                              writeSamples(samplesOf(arm, moment, kind % 2 == 1), path);
                          });
                      });
}

}  // namespace tempera
