#include "data/decoder.h"
#include "data/sources.h"
#include "dialogs/model_task_dialog.h"
#include "engine/loader.h"
#include "export/sample_files.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/uses/applying.h"
#include "kinds/rbm/uses/drawing.h"
#include "kinds/rbm/uses/use_settings.h"

namespace tempera {
namespace {

QString tableFilter(const ArmRecording& arm, const QString& more = {}) {
    return "Table or array (*.csv *.npy" +
           QString(Decoder::of(arm.data)->isAlignment() ? " *.fasta" : "") + more + ')';
}

}  // namespace

ModelTask scoringTask(const ArmRecording& arm) {
    ModelTask task{
        .title = "Score the model",
        .about =
            "The exact sum needs a layer of at most 25 units. AIS and stepping stones estimate the "
            "log-likelihood of any model, Parzen scores its samples, and the probe its hidden "
            "units.",
        .shown = evaluateSettings(),
        .settings =
            evaluationSchema().overlaid(evaluationSchema().defaults(), evaluationSettingsOf(arm)),
        .work = [](const ModelTask::Job& job) {
            return evaluate(job.model.top, job.settings, job.pool.threads(), job.stop, job.work,
                            job.model.training);
        }};
    if (arm.findSeries(series::kLogLikelihood))
        task.settings.set(kScoringMethod, ScoringMethod::Exact);
    if (arm.findSeries(series::kReconstructionError + std::string(series::kTestSuffix)))
        task.settings.set(kScoredSplit, "test");
    return task;
}

ModelTask applyingTask(const ArmRecording& arm) {
    Setting rows = kDataSource;
    rows.label = "Rows from";
    rows.help = "The file whose rows the model is applied to.";
    rows.choices = {{"none", "Not chosen"}};
    ModelTask task{
        .title = "Apply the model to a file",
        .about =
            "The file is read as the training set was, and the result has a row for each of its "
            "rows. "
            "A blank is an empty cell, NA or NaN; in a sequence, X.",
        .shown = joined({{rows}, applySettings()}),
        .settings = applySchema().overlaid(applySchema().defaults(), dataSettingsOf(arm.settings)),
        .work =
            [](const ModelTask::Job& job) {
                if (job.settings[kDataSource] == "none") refuse("choose a file for the rows first");
                return applyModel(job.model, job.settings, job.out, job.pool, job.work, job.stop);
            },
        .filter = tableFilter(arm),
        .suggestion = "applied.csv"};
    if (!isOwnFile(task.settings)) task.settings.set(kDataSource, "none");
    return task;
}

ModelTask drawingTask(const ArmRecording& arm) {
    return {.title = "Draw samples into a file",
            .about =
                "They are written in the data's own terms, and the chains that drew them get a "
                "verdict.",
            .shown = drawSettings(),
            .settings = drawDefaultsFor(visibleLayerOf(arm.data)),
            .work =
                [](const ModelTask::Job& job) {
                    return writeFreshSamples(job.model, job.settings, job.out, job.pool, job.work);
                },
            .filter = tableFilter(arm, arm.data.bottomShape().rows > 1 ? " *.png" : ""),
            .suggestion = "samples.csv"};
}

}  // namespace tempera
