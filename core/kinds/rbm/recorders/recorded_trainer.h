#pragma once

#include "kinds/rbm/recorders/chain_recorder.h"
#include "kinds/rbm/recorders/film.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "kinds/rbm/truth/truth_recorder.h"
#include "settings/settings.h"

namespace tempera {

// An RBM's sampler at work, and all that is recorded of it, whether the model learns or not.
class RecordedTrainer {
public:
    RecordedTrainer(const Settings& settings, std::shared_ptr<const DataSet> data, Parameters start,
                    const BitMatrix& chainStarts = {});

    bool update(ThreadPool& pool);  // As Trainer::update.
    Report report(bool lasting);
    bool reconfigure(const Settings& settings);  // True if the sampler has changed.
    void archive(const Archive& archive);

    const Trainer& trainer() const { return trainer_; }
    const DataSet& data() const { return *data_; }
    const TruthRecorder& truth() const { return truth_; }

private:
    std::shared_ptr<const DataSet> data_;
    int pictures_;
    Trainer trainer_;
    ChainRecorder chains_;
    SwapRecorder swaps_;
    Film film_;
    TruthRecorder truth_;
};

}  // namespace tempera
