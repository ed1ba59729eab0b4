#pragma once

#include "kinds/rbm/recorders/chain_recorder.h"
#include "kinds/rbm/recorders/film.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "kinds/rbm/truth/truth_recorder.h"
#include "settings/settings.h"

namespace tempera {

// An RBM's sampler at work, and all that is recorded of it, whether the model learns or not.
class WatchedTrainer {
public:
    WatchedTrainer(const Settings& settings, std::shared_ptr<const DataSet> data, Parameters start,
                   const BitMatrix& chainStarts = {});

    bool update(Workers& workers);  // As Trainer::update.
    Report report(bool lasting);
    bool reconfigure(const Settings& settings);  // True if the sampler has changed.
    void archive(const Archive& archive);

    const Trainer& trainer() const { return trainer_; }
    const DataSet& data() const { return *data_; }
    const TruthWatcher& truth() const { return truth_; }

private:
    std::shared_ptr<const DataSet> data_;
    int pictures_;
    Trainer trainer_;
    ChainWatcher chains_;
    SwapWatcher swaps_;
    Film film_;
    TruthWatcher truth_;
};

}  // namespace tempera
