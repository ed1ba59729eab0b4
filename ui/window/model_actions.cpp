#include "window/model_actions.h"

#include <fmt/core.h>

#include "dialogs/evaluate_dialog.h"
#include "export/sample_files.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/model_at.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "panels/common/common.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "system/input_error.h"
#include "widgets/prompts.h"

namespace tempera {

namespace fs = std::filesystem;

ModelActions::ModelActions(Session& session, RunFiles& files, MessageBar& messages, QWidget* window)
    : QObject(window), session_(&session), files_(&files), messages_(&messages), window_(window) {}

void ModelActions::withShownModel(const ModelTaker& take) {
    if (!session_->scene().arms().front().settings.has("model.hidden")) {
        messages_->alarm("This run has no RBM.");
        return;
    }
    session_->capture([this, take](const Run& /*settled*/) {
        const Scene scene = session_->scene();
        const ArmRecording& arm = scene.arms()[scene.arm];
        if (const Checkpoints::Entry* checkpoint = arm.checkpoints.at(scene.cursor)) {
            take(arm, *checkpoint);
        } else {
            messages_->alarm(qText(arm.name + " has no model of that moment."));
        }
    });
}

void ModelActions::save() {
    withShownModel([this](const ArmRecording& arm, const Checkpoints::Entry& checkpoint) {
        const QString title = qText(fmt::format("Save the model of {} at update {}", arm.name,
                                                withCommas(checkpoint.step)));
        askSavePathOfKind(
            window_, title, {"Model (*.npz)", "Model with scikit-learn's names (*.npz)"},
            "model.npz", [this, state = checkpoint.value](const fs::path& path, int kind) {
                files_->write(path, [=] {
                    writeModel(*state, path,
                               kind == 0 ? ModelNames::Tempera : ModelNames::ScikitLearn);
                });
            });
    });
}

void ModelActions::score(Background& evaluations) {
    withShownModel([this, &evaluations](const ArmRecording& arm,
                                        const Checkpoints::Entry& checkpoint) {
        (new EvaluateDialog(arm, checkpoint, session_->threads(), evaluations, window_))->open();
    });
}

void ModelActions::sample() {
    withShownModel([this](const ArmRecording& arm, const Checkpoints::Entry& checkpoint) {
        const bool canRepeat = arm.secondsAllowed() == 0;
        const Step moment =
            canRepeat ? std::min(session_->scene().cursor, arm.step) : checkpoint.step;
        // The model gets a file, so that the experiment can be restarted and saved.
        const fs::path folder = Recovery::folder().parent_path() / "models";
        files_->open({}, [arm, moment, folder](const std::stop_token& stop) {
            const Parameters model = modelAt(arm, moment, stop);
            std::uint32_t sum = 0;
            for (int unit = 0; unit < model.visible(); ++unit)
                sum = checksum(std::as_bytes(model.weights.row(unit)), sum);
            const fs::path file = folder / fmt::format("model-{:08x}.npz", sum);
            makeFolder(folder);
            writeModel(model, file);
            Experiment experiment = samplingModelFile(file, dataSettingsOf(arm.settings));
            experiment.set("title", fmt::format("Sampling {} at {}", arm.name,
                                                stepInWords(arm.settings, moment)));
            return prepareRun(experiment, stop);
        });
    });
}

void ModelActions::exportSamples() {
    const Scene scene = session_->scene();
    const ArmRecording& arm = scene.arms()[scene.arm];
    if (!arm.frames.contains(tracks::kSamples)) {
        messages_->alarm("This run has no samples of an RBM.");
        return;
    }
    const QStringList filters{"States (*.npy *.csv *.png)", "Probabilities (*.npy *.csv *.png)",
                              "States, a folder of pictures (*)",
                              "Probabilities, a folder of pictures (*)"};
    askSavePathOfKind(
        window_, qText("Export the samples of " + arm.name), filters, "samples.npy",
        [this, arm, moment = scene.cursor](fs::path path, int kind) {
            if (kind >= 2) path.replace_extension();
            files_->write(path, [=] { writeSamples(samplesOf(arm, moment, kind % 2 == 1), path); });
        });
}

}  // namespace tempera
