#include "kinds/rbm/rbm_check.h"

#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/rbm_tracks.h"
#include "kinds/rbm/recorders/chain_recorder.h"
#include "kinds/rbm/truth/truth_check.h"
#include "mcmc/trace_check.h"
#include "record/frame_shape.h"
#include "system/input_error.h"

namespace tempera {
namespace {

template <class T>
bool allWithin(const Array& array, std::int64_t bound) {
    return std::ranges::all_of(array.as<T>(),
                               [&](std::int64_t value) { return value >= 0 && value < bound; });
}

constexpr std::int64_t kMostEvents = std::int64_t{1} << 50U;

bool ladderFrameFits(std::string_view name, const Array& frame, std::int64_t pixels, int rungs) {
    using namespace tracks;
    const auto counts = [&](const Array::Shape& shape) {
        return fits<std::int64_t>(frame, shape) && allWithin<std::int64_t>(frame, kMostEvents);
    };
    if (name == kLadderStates) return fits<std::uint8_t>(frame, {rungs, pixels});
    if (name == kSwaps)
        return fits<std::uint16_t>(frame, {kSome, rungs}) && allWithin<std::uint16_t>(frame, rungs);
    if (name == kBetas) return fits<double>(frame, {rungs});
    if (name == kTripTimes) {
        return fits<float>(frame, {kAnyCount}) &&
               std::ranges::all_of(frame.as<float>(),
                                   [](float scans) { return scans >= 1 && scans < kMostEvents; });
    }
    if (name == kEnergyHistograms) return fits<float>(frame, {rungs, 2 + kEnergyBins});
    if (name == kFlow) return counts({2, rungs});
    if (name == kStays)
        return counts({divideRoundingUp(rungs, ParticlePaths::strideFor(rungs)), rungs});
    return name == kSwapCounts && counts({2, rungs - 1});
}

bool frameFits(std::string_view name, const Array& frame, const DataSummary& data,
               const SamplerOptions& sampler) {
    using namespace tracks;
    const std::int64_t pixels = data.shape.pixels();
    const auto rungs = static_cast<int>(sampler.betas.size());
    const std::int64_t modes = std::ssize(data.modeNames);
    const std::int64_t watched = std::min(ChainRecorder::kMostChains, sampler.chains);
    if (isValidTraceFrame(name, frame, data) || isValidTruthFrame(name, frame, data)) return true;
    if (name == kExamples || name == kSamples) return fits<std::uint8_t>(frame, {kSome, pixels});
    if (name == kFilm) return fits<std::uint8_t>(frame, {kAnyCount, kSome, pixels});
    if (name == kFilters) return fits<float>(frame, {kSome, pixels});
    if (name == kEnergyTrace) return fits<float>(frame, {kAnyCount, watched});
    if (name == kModeTrace) {
        return fits<std::uint8_t>(frame, {kAnyCount, watched}) &&
               allWithin<std::uint8_t>(frame, modes);
    }
    if (name == kModeCounts) {
        return fits<std::int64_t>(frame, {ChainRecorder::kMostChains, modes}) &&
               allWithin<std::int64_t>(frame, kMostEvents);
    }
    return rungs > 0 && ladderFrameFits(name, frame, pixels, rungs);
}

bool hasModel(const State& state, std::int64_t visible, std::int64_t hidden) {
    const auto has = [&](const char* name, const Array::Shape& shape) {
        return state.contains(name) && fits<float>(state.at(name), shape);
    };
    return has("model/weights", {hidden, visible}) && has("model/hidden_bias", {hidden}) &&
           has("model/visible_bias", {visible});
}

}  // namespace

void checkRbmRecording(const ArmRecording& arm) {
    // The sampler that makes the steps after each key.
    std::map<Step, SamplerOptions> samplers{{-1, trainerOptions(arm.settings, arm.data).sampler}};
    for (const Change& change : arm.changes) {
        samplers[change.step] = trainerOptions(arm.settingsAfter(change.step), arm.data).sampler;
    }
    for (const auto& [name, frames] : arm.frames) {
        for (int index = 0; index < frames.size(); ++index) {
            const auto& [step, frame] = frames[index];
            if (!frameFits(name, *frame, arm.data, std::prev(samplers.lower_bound(step))->second)) {
                refuse("it is damaged: the frame {} of step {} does not fit the settings", name,
                       step);
            }
        }
    }
    for (int index = 0; index < arm.checkpoints.size(); ++index) {
        const auto& [step, state] = arm.checkpoints[index];
        if (!hasModel(*state, arm.data.shape.pixels(), arm.settings.integer("model.hidden"))) {
            refuse("it is damaged: the model of step {} does not fit the settings", step);
        }
    }
}

}  // namespace tempera
