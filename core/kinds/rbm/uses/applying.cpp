#include "kinds/rbm/uses/applying.h"

#include <cmath>

#include "data/row_writer.h"
#include "data/sources.h"
#include "kinds/rbm/uses/row_task.h"
#include "kinds/rbm/uses/use_settings.h"

namespace tempera {

Matrix levelsAsLearned(const RowTask::Context& context, const RowBlock& block) {
    Matrix levels = block.levels;
    if (context.settings[kDataBinarize] != Binarize::Threshold) return levels;
    const int bits = levels.columns() - context.bottom().layer().reals();
    for (int row = 0; row < levels.rows(); ++row) {
        for (float& level : levels.row(row).first(bits))
            level = std::isnan(level) ? level : static_cast<float>(level > 0.5F);
    }
    return levels;
}

Evaluation applyModel(const TrainedModel& model, const Settings& given,
                      const std::filesystem::path& out, ThreadPool& pool, WorkDone& work,
                      const std::stop_token& stop) {
    constexpr std::array kTasks{featuresTask, scoresTask, fillTask, denoiseTask, classesTask};
    Settings settings = applySchema().defaults();
    if (model.training.hadDrawnPixels) settings.set(kDataBinarize, Binarize::Sample);
    settings = applySchema().overlaid(applySchema().overlaid(settings, model.training.keys), given);
    if (isGenerated(settings) || settings[kDataSource] == "none")
        refuseSetting(kDataSource, "a model is applied to the rows of a file, and {} is none",
                      settings[kDataSource]);
    if (!model.bottomLayer().isBinary()) settings.set(kDataBinarize, Binarize::Threshold);

    const Application what = settings[kApplication];
    const DataSummary& learned = model.training.summary;
    const bool isPlain = learned.encoding.empty();
    Encoding encoding =
        isPlain ? plainEncoding(learned.bottomShape(), {}) : parseEncoding(learned.encoding[0]);
    const bool mendsRows = what == Application::Fill || what == Application::Denoise;
    const bool writesSequences = encoding.isAlignment && mendsRows;
    const bool keepsText = RowWriter::formatOf(out, writesSequences) == "csv" && mendsRows;

    const Rbm top(model.top);
    Evaluation result;
    FileFindings found;
    std::optional<RowWriter> writer;
    RowTask task;
    const auto begin = [&](const Encoding& applied, const std::vector<OtherColumn>& others) {
        encoding = applied;
        task = kTasks.at(static_cast<std::size_t>(what))(
            {model, top, settings, encoding, pool, work, stop, result});
        if (!others.empty())
            result.note += " Columns that the model does not use are copied, with any blanks.";
        writer.emplace(out, task.columns, writesSequences, others);
    };
    streamRows({settings, encoding, isPlain, what == Application::Fill, keepsText}, found, stop,
               begin, [&](const RowBlock& block) {
                   const Matrix values = task.valuesFor(block);
                   for (int row = 0; row < values.rows(); ++row)
                       writer->write(values.row(row),
                                     block.texts.empty() ? nullptr : &block.texts[row]);
               });
    if (!writer) refuseSetting(kDataSource, "{} has no rows", settings[kDataSource]);
    result.numbers.insert(result.numbers.begin(),
                          {"rows", "Rows", static_cast<double>(writer->commit()), true});
    for (const std::string& warning : found.warnings())
        result.warnings.push_back(warning.substr(0, warning.size() - 1));
    return result;
}

}  // namespace tempera
