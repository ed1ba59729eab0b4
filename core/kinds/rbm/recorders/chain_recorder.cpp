#include "kinds/rbm/recorders/chain_recorder.h"

namespace tempera {

namespace {

std::int64_t chainsFollowed(const FrameSource& source) {
    return std::min(ChainRecorder::kMostChains,
                    methodOf(source.settings, source.data).options.chains);
}

}  // namespace

const Frame<float> frames::kEnergyTrace(
    "free_energy_trace", {{"step", FrameAxis::kAny}, {"chain", chainsFollowed}},
    "The free energy of up to four chains in the last 1,000 steps.");
const Frame<std::uint8_t> frames::kModeTrace(
    "mode_trace", {{"step", FrameAxis::kAny}, {"chain", chainsFollowed}},
    "Their modes in those steps.", [](const auto& frame, const FrameSource& source) {
        return areBelow(frame.values, static_cast<double>(source.data.modeNames.size()));
    });
const Frame<std::int64_t> frames::kModeCounts(
    "mode_counts", {{"chain", ChainRecorder::kMostChains}, modeAxis()},
    "The steps that each has spent in each mode since the sampler last changed.", areCounts);

ChainRecorder::ChainRecorder(const DataSet& data, const Trainer& trainer)
    : data_(&data),
      modes_(static_cast<int>(data.summary.modeNames.size())),
      hiddenInput_(kMostChains, trainer.model().hidden()),
      modeCounts_(std::size_t{kMostChains} * modes_) {
    adapt(trainer);
}

void ChainRecorder::adapt(const Trainer& trainer) {
    if (const int count = std::min(kMostChains, trainer.sampler().options().chains);
        count != chains_) {
        chains_ = count;
        energies_ = History<float>(kStepsKept, {count});
        recentModes_ = History<std::uint8_t>(kStepsKept, {count});
    }
    std::ranges::fill(modeCounts_, 0);
    movesSincePoint_ = changesSincePoint_ = 0;
    lastModes_.assign(chains_, 0);
    for (int chain = 0; chain < chains_ && modes_ > 0; ++chain) {
        const UnitRow state = trainer.sampler().chains().visible[chain];
        lastModes_[chain] = static_cast<std::uint8_t>(data_->modeOf(state));
    }
}

void ChainRecorder::observe(const Trainer& trainer) {
    const UnitMatrix& states = trainer.sampler().chains().visible;
    trainer.model().quickHiddenInput(states, hiddenInput_, {0, chains_});
    const std::span<float> energies = energies_.next();
    for (int chain = 0; chain < chains_; ++chain) {
        energies[chain] =
            static_cast<float>(trainer.model().freeEnergy(states[chain], hiddenInput_.row(chain)));
    }
    if (modes_ == 0) return;
    for (int chain = 0; chain < chains_; ++chain) {
        const auto mode = static_cast<std::uint8_t>(data_->modeOf(states[chain]));
        ++modeCounts_[chain * modes_ + mode];
        ++movesSincePoint_;
        if (std::exchange(lastModes_[chain], mode) != mode) ++changesSincePoint_;
    }
    std::ranges::copy(lastModes_, recentModes_.next().begin());
}

void ChainRecorder::addTo(Report& report) {
    report.set(frames::kEnergyTrace, energies_.toTensor());
    if (modes_ == 0) return;
    report.set(frames::kModeTrace, recentModes_.toTensor());
    report.set(frames::kModeCounts, {{kMostChains, modes_}, modeCounts_});
    report.values[series::kModeChanges] =
        movesSincePoint_ == 0
            ? std::numeric_limits<double>::quiet_NaN()
            : static_cast<double>(changesSincePoint_) / static_cast<double>(movesSincePoint_);
    if (report.lasting) movesSincePoint_ = changesSincePoint_ = 0;
}

void ChainRecorder::archive(const Archive& archive) {
    energies_.archive(archive.section("energies"));
    recentModes_.archive(archive.section("modes"));
    archive.field("last_modes", lastModes_);
    archive.field("mode_counts", modeCounts_);
    archive.counter("moves", movesSincePoint_);
    archive.counter("changes", changesSincePoint_);
}

}  // namespace tempera
