#pragma once

#include "kinds/rbm/model/model.h"
#include "kinds/rbm/recorders/chain_recorder.h"
#include "kinds/rbm/recorders/film.h"
#include "kinds/rbm/recorders/swap_recorder.h"
#include "kinds/rbm/stack/footing.h"
#include "kinds/rbm/truth/truth_recorder.h"
#include "record/recording.h"

namespace tempera {

// An RBM's sampler at work, and all that is recorded of it, whether the model learns or not.
class RecordedTrainer {
public:
    RecordedTrainer(const Settings& settings, Footing footing, Parameters start,
                    const UnitMatrix& chainStarts = {});

    bool update(ThreadPool& pool);  // As Trainer::update.
    Report report(bool lasting);
    bool reconfigure(const Settings& settings);  // True if the sampler has changed.
    void archive(const Archive& archive);

    static FrameTypes frameTypes();
    // Refuses an arm from a file whose settings contradict each other, or whose models do not fit
    // them.
    static void check(const ArmRecording& arm);

    const Trainer& trainer() const { return trainer_; }
    const DataSet& data() const { return *footing_.data; }
    const TruthRecorder& truth() const { return truth_; }

private:
    Footing footing_;
    int pictures_;
    Trainer trainer_;
    ChainRecorder chains_;
    SwapRecorder swaps_;
    Film film_;
    TruthRecorder truth_;
    bool slowMotion_;
};

// The data's summary, with the variables that are traced on a model of it.
DataSummary tracedSummary(const DataSet& data);

}  // namespace tempera
