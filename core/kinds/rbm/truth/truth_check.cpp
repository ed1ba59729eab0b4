#include "kinds/rbm/truth/truth_check.h"

#include "kinds/rbm/recorders/slow_motion.h"
#include "kinds/rbm/truth/enumeration.h"
#include "kinds/rbm/truth/mode_recorder.h"
#include "kinds/rbm/truth/truth_tracks.h"
#include "record/frame_shape.h"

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

template <class T>
bool areAllModest(const Array& frame) {
    return std::ranges::all_of(frame.as<T>(), [](T value) { return std::abs(value) < 1e30; });
}

bool isValidMapFrame(std::string_view name, const Array& frame, const DataSummary& data) {
    using namespace tracks;
    if (name == kMapData) return fits<float>(frame, {kSome, 3}) && areAllModest<float>(frame);
    if (name == kMapTrails)
        return fits<float>(frame, {kSome, kSome, kSome, 2}) && areAllModest<float>(frame);
    if (name == kMapModel) {
        return fits<float>(frame, {kSome, mode_map::kShape.pixels() + 1}) && frame.extent(0) > 2 &&
               frame.extent(0) <= kMostEnumeratedHidden + 2 && areAllModest<float>(frame);
    }
    if (name == kLandscapes) {
        return (fits<double>(frame, {kSome, 1}) ||
                fits<double>(frame, {kSome, 1 + mode_map::kCells})) &&
               frame.extent(0) <= ModeRecorder::kMostRungs && areAllModest<double>(frame);
    }
    return name == kModeShares && fits<double>(frame, {3, std::ssize(data.modeNames)});
}

bool isValidBurnIn(const Array& frame, int leastMoments) {
    return fits<double>(frame, {kSome, tracks::kBurnInHead + mode_map::kCells}) &&
           frame.extent(0) >= leastMoments;
}

}  // namespace

bool isValidTruthFrame(std::string_view name, const Array& frame, const DataSummary& data) {
    using namespace tracks;
    const int pixels = data.shape.pixels();
    if (name == kFeatureMeans) return fits<float>(frame, {2, pixels});
    if (name == kFeaturePairs) return areValidPairs(frame, pixels);
    if (name == kBurnIn) return isValidBurnIn(frame, 3);
    if (name == kBurnInNow) return isValidBurnIn(frame, 1);
    if (name == kNextUpdate) return UpdateStages::fromFrame(frame, pixels).has_value();
    return isValidMapFrame(name, frame, data);
}

}  // namespace tempera
