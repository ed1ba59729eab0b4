#include "simulations/truth_check.h"

#include "record/frame_shape.h"
#include "simulations/truth_tracks.h"

namespace tempera {
namespace {

bool areValidPairs(const Array& frame, int features) {
    if (!fits<float>(frame, {kAnyCount, 4})) return false;
    const auto isFeature = [&](double value) { return value >= 0 && value < features; };
    for (int pair = 0; pair < frame.extent(0); ++pair) {
        if (!std::ranges::all_of(frame.row<float>(pair).first(2), isFeature)) return false;
    }
    return true;
}

}  // namespace

bool isValidTruthFrame(std::string_view name, const Array& frame, const DataSummary& data) {
    using namespace tracks;
    const int pixels = data.shape.pixels();
    if (name == kFeatureNames) {
        return fits<std::uint8_t>(frame, {kSome}) &&
               std::ranges::count(frame.as<std::uint8_t>(), 0) == pixels;
    }
    if (name == kFeatureMeans) return fits<float>(frame, {2, pixels});
    return name == kFeaturePairs && areValidPairs(frame, pixels);
}

}  // namespace tempera
