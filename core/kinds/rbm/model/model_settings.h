#pragma once

#include "data/data_set.h"
#include "kinds/rbm/model/model.h"
#include "settings/key.h"

// The keys under [model]: the size of an RBM, and what its training starts from.
namespace tempera {

extern const Key<int> kHidden;
extern const TextKey kModelStart;
extern const Key<double> kWeightScale;

enum class StartingBiases : std::uint8_t { Zero, FromData };
extern const Key<StartingBiases> kStartingBiases;

Keys modelKeys();

bool startsAtRandom(const Settings& settings);
// Throws InputError if they come from a file that does not fit the data.
Parameters startingParameters(const Settings& settings, const DataSet& data);

// Refuses data whose units are not the model's. `advice` ends the message.
void requireFit(const VisibleLayer& model, const DataSummary& data, std::string_view advice = {});

// An exact sum goes over the states of so many units: the smaller layer's, if both are binary.
inline int summedUnits(const VisibleLayer& visible, int hidden) {
    return visible.isBinary() ? std::min(visible.width(), hidden) : hidden;
}
int summedUnits(const Settings& settings, const DataSummary& data);

// The floats that a row of each layer may take, with their padding.
struct LayerWidths {
    LayerWidths(const Settings& settings, const DataSummary& data);

    double units() const { return visible + hidden; }
    double weights() const { return visible * hidden; }

    double visible;
    double hidden;
};

}  // namespace tempera
