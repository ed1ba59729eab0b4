#pragma once

#include "data/decoder.h"
#include "data/row_stream.h"
#include "kinds/rbm/likelihood/evaluation.h"

namespace tempera {

// What a model makes of each row of a file: a choice of apply.what.
struct RowTask {
    // All of these outlive the task.
    struct Context {
        const TrainedModel& model;
        const Rbm& top;
        const Settings& settings;
        const Encoding& encoding;
        ThreadPool& pool;
        WorkDone& work;
        std::stop_token stop;
        Evaluation& result;  // For what the task has to tell.

        const Layers& below() const { return model.training.below; }
        const Rbm& bottom() const { return below().empty() ? top : below()[0]; }
    };

    std::vector<Decoder::Column> columns;
    std::function<Matrix(const RowBlock&)> valuesFor;  // A row for each.
};

// A block's levels as the model has learned them: thresholded, unless its pixels were sampled.
Matrix levelsAsLearned(const RowTask::Context& context, const RowBlock& block);

RowTask featuresTask(const RowTask::Context& context);
RowTask scoresTask(const RowTask::Context& context);
RowTask classesTask(const RowTask::Context& context);
RowTask fillTask(const RowTask::Context& context);
RowTask denoiseTask(const RowTask::Context& context);

}  // namespace tempera
