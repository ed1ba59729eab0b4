#pragma once

#include "kinds/rbm/methods/negative_phase.h"
#include "kinds/rbm/model/model.h"
#include "mcmc/diagnostics/verdict.h"
#include "mcmc/factory.h"
#include "numeric/random.h"
#include "record/frame.h"
#include "settings/key.h"

namespace tempera {

using PhaseFactory = Factory<NegativePhase, NegativePhase::Start>;

// A way to draw negative samples with all its options, as a value.
struct Method {
    ChainOptions options;
    PhaseFactory factory;
    double extraBytes = 0;         // That it allocates beyond its chains.
    std::optional<Verdict> doubt;  // Why its chains may agree and yet have the wrong distribution.

    std::unique_ptr<NegativePhase> start(const Rbm& model, const Examples& data,
                                         StreamKey key) const {
        return factory({model, data, options, key});
    }

    bool operator==(const Method&) const = default;
};

// One choice of train.method, of sample.method, or of both.
struct MethodType {
    struct Use {
        Choice choice;
        Keys keys;
    };

    Use training;
    std::optional<Use> sampling;  // Of a fixed model.
    // Reads only the keys that apply, so that changing another does not disturb the chains. Throws
    // InputError.
    Method (*configure)(const Settings&, const DataSummary&, ChainOptions) = nullptr;
    FrameTypes frames;  // That are recorded of it alone.

    // For what is said and shown of it.
    std::string sweepNoun = "sweep";
    bool isBlockGibbs = false;  // An update is made of its sweeps, which slow motion can show.
    bool persists = true;       // Otherwise its chains start afresh in each update.
    bool isExact = false;       // Its samples are only for looking at.
};

std::span<const MethodType> methodTypes();
const MethodType& methodTypeOf(const Settings& settings);
Method methodOf(const Settings& settings, const DataSummary& data);
bool methodUses(const Settings& settings, const Setting& key);

// The value of `kind` under which the methods sample a model that stays as it is.
inline constexpr const char* kSamplingKindName = "sample";
bool isSampling(const Settings& settings);

extern const TextKey kTrainMethod;
extern const TextKey kSampleMethod;
extern const Key<int> kBatch;
extern const Key<int> kTrainChains;
extern const Key<int> kSampleChains;
extern const Key<int> kGibbsSteps;
extern const Key<bool> kAverageSteps;
extern const Key<bool> kRoundWeights;
extern const Key<bool> kTrainRoundsWeights;

// What most methods use in training: chains, sweeps, and whether every sweep gives samples.
Keys chainKeys();
// The key that chooses a method, and the methods' own keys.
std::pair<Setting, Keys> trainingMethodKeys();
std::pair<Setting, Keys> samplingMethodKeys();

int sweepsPerStep(const Settings& settings);
// The examples in a step. On a fixed model only fast weights look at them.
int batchSize(const Settings& settings, const DataSummary& data);
// Refuses the value of this key if there is no data.
void requireData(const Settings& settings, const DataSummary& data, const Setting& key);

// Likewise if its units are not all binary. `what` is what needs them to be.
void requireBinary(const DataSummary& data, const Setting& key, std::string_view what);

}  // namespace tempera
