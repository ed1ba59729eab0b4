#include "data/sources.h"
#include "kinds/rbm/likelihood/annealing.h"
#include "kinds/rbm/likelihood/exact.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/stack/footing.h"
#include "kinds/rbm/truth/features.h"
#include "kinds/rbm/uses/probe.h"
#include "kinds/rbm/uses/row_task.h"
#include "kinds/rbm/uses/use_settings.h"
#include "settings/seed.h"
#include "system/words.h"

// The tasks that say something about each row.
namespace tempera {
namespace {

Matrix levelsAtTop(const RowTask::Context& context, const RowBlock& block) {
    Matrix levels = levelsAsLearned(context, block);
    for (const Rbm& layer : context.below()) levels = hiddenMeans(layer, std::move(levels));
    return levels;
}

// AIS starts from the model's own samples, so that no row's score depends on the other rows.
double logPartitionForScores(const RowTask::Context& context) {
    constexpr int kChains = 100;
    const Rbm& model = context.top;
    Evaluation& result = context.result;
    if (isExactSumCheap(model)) {
        result.method = "exact";
        result.note = "Log Z is the exact sum.";
        result.numbers.push_back({"log_z", "log Z", exactLogPartition(model, context.pool)});
        return result.numbers.back().value;
    }
    const std::uint64_t seed = context.settings[kSeed];
    const Examples samples{samplesForFeatures(model, {seed, Purpose::Features}, context.pool)};
    const AnnealedBounds bounds = annealedBothWays(model, independentModel(model.layer(), samples),
                                                   someExamples(samples.pixels, kChains, seed),
                                                   {context.settings[kApplySteps], kChains, seed},
                                                   context.pool, context.work);
    context.work.total = 0;
    result.method = "ais";
    result.note = "Log Z is from AIS, and its error is the same in every row.";
    result.numbers.insert(result.numbers.end(),
                          {{"log_z", "log Z", bounds.forward.value},
                           {"standard_error", "Its standard error", bounds.forward.standardError},
                           {"log_z_reverse", "By reverse AIS", bounds.reverse.value}});
    if (bounds.width() > kWideAisGap) {
        result.warnings.push_back(
            fmt::format("AIS and reverse AIS are {:.1f} nats apart, so the log-likelihoods may all "
                        "be off by as much; raise apply.steps",
                        bounds.width()));
    }
    return bounds.forward.value;
}

std::shared_ptr<const DataSet> labelledData(const RowTask::Context& context) {
    const TrainingData& training = context.model.training;
    const std::string& named = context.settings[kLabelledData];
    Settings settings = context.settings;
    if (named != "training") {
        settings.set(kDataSource, named);
    } else if (training.keys.empty()) {
        context.result.warnings.emplace_back(
            "the probe has learned from these same rows, as a model file does not know its "
            "training "
            "set; apply.labelled names another file");
    } else {
        settings = applySchema().overlaid(applySchema().defaults(), training.keys);
    }
    const auto data = dataForModel(settings, training, context.stop).data;
    requireLabels(*data, kLabelledData);
    const auto top = footingOn(data, training.below, context.pool).data;
    requireFit(context.top.layer(), top->summary);
    return top;
}

}  // namespace

RowTask featuresTask(const RowTask::Context& context) {
    RowTask task;
    task.columns.resize(context.top.hidden());
    for (int unit = 0; Decoder::Column & column : task.columns)
        column.name = fmt::format("hidden{}", unit++);
    task.valuesFor = [context](const RowBlock& block) {
        return hiddenMeans(context.top, levelsAtTop(context, block));
    };
    context.result.note = "Each value is the probability that a hidden unit is on, given the row.";
    return task;
}

RowTask scoresTask(const RowTask::Context& context) {
    const double logPartition = logPartitionForScores(context);
    if (!context.below().empty())
        context.result.note +=
            " This is a stack, so a score is one draw of the variational lower bound.";
    return {{{.name = "free_energy"}, {.name = "log_likelihood"}},
            [context, logPartition](const RowBlock& block) {
                const int rows = block.levels.rows();
                StreamKey key{context.settings[kSeed], Purpose::Applying,
                              static_cast<std::uint64_t>(block.first)};
                Random random(key);
                Examples examples{context.bottom().layer().states(0)};
                for (int row = 0; row < rows; ++row)
                    appendExample(block.levels.row(row), {}, context.settings[kDataBinarize],
                                  random, examples);
                UnitMatrix states = std::move(examples.pixels);
                std::vector<double> terms(rows);
                for (const Rbm& layer : context.below()) {
                    ++key.generation;
                    states = ascend(layer, states, key, terms).states;
                }
                Matrix input(rows, context.top.hidden());
                context.top.hiddenInput(states, input, input.allRows());
                Matrix scores(rows, 2);
                for (int row = 0; row < rows; ++row) {
                    const double energy =
                        context.top.freeEnergy(states[row], input.row(row)) - terms[row];
                    scores(row, 0) = static_cast<float>(energy);
                    scores(row, 1) = static_cast<float>(-energy - logPartition);
                }
                return scores;
            }};
}

RowTask classesTask(const RowTask::Context& context) {
    const auto data = labelledData(context);
    context.result.note =
        fmt::format("A logistic regression on the hidden units has learned from {} of {}.",
                    counted(data->train.size(), "label"), data->summary.name);
    return {
        {{.name = "class", .words = data->summary.labelNames.all()}, {.name = "probability"}},
        [context, probe = Probe(&context.top, data->train, context.pool)](const RowBlock& block) {
            const Matrix chances = probe.probabilities(levelsAtTop(context, block));
            Matrix classes(chances.rows(), 2);
            for (int row = 0; row < chances.rows(); ++row) {
                const auto best = std::ranges::max_element(chances.row(row));
                classes(row, 0) = static_cast<float>(best - chances.row(row).begin());
                classes(row, 1) = *best;
            }
            return classes;
        }};
}

}  // namespace tempera
