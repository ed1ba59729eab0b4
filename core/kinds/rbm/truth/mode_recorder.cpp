
#include "kinds/rbm/truth/mode_recorder.h"

#include <iterator>

#include "kinds/rbm/truth/exact_sweep.h"

namespace tempera {
namespace {

template <class Modes>
std::vector<double> sharesOfModes(const Modes& modes, std::size_t count) {
    std::vector<double> shares(count);
    for (const auto mode : modes) ++shares[mode];
    for (double& share : shares) share /= static_cast<double>(modes.size());
    return shares;
}

Tensor<double> landscapesFrame(const Parameters& model, const std::vector<double>& betas,
                               std::span<const float> hotEnd) {
    std::vector<double> values;
    for (const double beta : betas) {
        values.push_back(beta);
        std::ranges::copy(
            countProbabilities(HiddenStates(temperedModel(model, beta, hotEnd)), mode_map::kLeft),
            std::back_inserter(values));
    }
    return {{std::ssize(betas), 1 + mode_map::kCells}, std::move(values)};
}

std::vector<double> exactShares(const Parameters& model, const std::vector<int>& modeOfState,
                                std::size_t modes) {
    const ExactSweep sweep(model);
    std::vector<double> shares(modes);
    for (std::size_t state = 0; state < modeOfState.size(); ++state)
        shares[modeOfState[state]] += sweep.visibleTarget()[state];
    return shares;
}

// `exact` is empty if the model is too large.
Report comparedShares(std::vector<double> data, std::vector<double> exact,
                      const std::vector<double>& chain) {
    Report report;
    if (!exact.empty()) {
        report.values[series::kModeError] = totalVariation(data, exact);
        report.values[series::kChainModeError] = totalVariation(exact, chain);
    }
    exact.resize(data.size(), std::nan(""));
    data.insert(data.end(), exact.begin(), exact.end());
    data.insert(data.end(), chain.begin(), chain.end());
    report.set(frames::kModeShares, {{3, std::ssize(chain)}, std::move(data)});
    return report;
}

template <class T>
bool areAllModest(const TensorView<T>& frame, const FrameSource& /*source*/) {
    return std::ranges::all_of(frame.values, [](T value) { return std::abs(value) < 1e30; });
}

}  // namespace

const Frame<float> frames::kMapData("map_data", {{"place"}, {"x, y, share", 3}},
                                    "The data on the mode map; at step 0 only.",
                                    areAllModest<float>);
const Frame<float> frames::kMapTrails("map_trails", {{"step"}, {"rung"}, {"chain"}, {"x, y", 2}},
                                      "The replicas on it, in the last steps.",
                                      areAllModest<float>);
const Frame<float> frames::kMapModel("map_model",
                                     {{"row"}, {"column", mode_map::kShape.pixels() + 1}},
                                     "The model that dropped particles run on: each hidden unit's "
                                     "weights and bias, then the visible biases, then the hot end.",
                                     [](const auto& frame, const FrameSource& source) {
                                         return frame.extent(0) > 2 &&
                                                frame.extent(0) <= kMostEnumeratedHidden + 2 &&
                                                areAllModest(frame, source);
                                     });
const Frame<double> frames::kLandscapes("landscapes", {{"rung"}, {"column"}},
                                        "β, and for 4x4 images the model's 9x9 map at that β.",
                                        [](const auto& frame, const FrameSource& source) {
                                            return (frame.extent(1) == 1 ||
                                                    frame.extent(1) == 1 + mode_map::kCells) &&
                                                   frame.extent(0) <= ModeRecorder::kMostRungs &&
                                                   areAllModest(frame, source);
                                        });
const Frame<double> frames::kModeShares(
    "mode_shares", {{"data, model, chains", 3}, modeAxis()},
    "Their shares of each mode. The model's are NaN if it is too large to sum.");

ModeRecorder::ModeRecorder(const DataSet& data, const TruthOptions& options, const Trainer& trainer)
    : data_(&data),
      onGrid_(options.onGrid),
      stepsCounted_(options.modeSteps),
      map_(data.train.pixels, onGrid_),
      baseRates_(independentModel(trainer.model().layer(), data.train).visibleBias) {
    startAfresh(trainer);
    if (!data.modeOf) return;
    std::vector<int> modes(data.train.size());
    for (int row = 0; row < data.train.size(); ++row)
        modes[row] = data.modeOf(data.train.pixels[row]);
    dataShares_ = sharesOfModes(modes, data.summary.modeNames.size());
    if (!options.enumerable) return;
    modes.resize(std::size_t{1} << data.summary.shape.pixels());
    for (std::uint64_t state = 0; state < modes.size(); ++state)
        modes[state] = data.modeOf({{&state, 1}});
    if (trainer.options().frozen)
        fixedShares_ = exactShares(trainer.model().parameters(), modes, dataShares_.size());
    modeOfState_ = std::make_shared<const std::vector<int>>(std::move(modes));
}

void ModeRecorder::startAfresh(const Trainer& trainer) {
    constexpr int kTrailSteps = 16;
    constexpr int kMostParticles = 100;
    const ChainOptions& sampler = trainer.sampler().options();
    rungs_ = spreadOver(static_cast<int>(sampler.betas.size()), kMostRungs);
    followed_ = std::min(sampler.chains, kMostParticles / static_cast<int>(rungs_.size()));
    trails_ = {kTrailSteps, {std::ssize(rungs_), followed_, 2}};
    modes_ = {stepsCounted_, {data_->modeOf ? std::min(sampler.chains, kChainsCounted) : 0}};
    observe(trainer);
}

void ModeRecorder::observe(const Trainer& trainer) {
    const UnitMatrix& states = trainer.sampler().chains().visible;
    auto place = trails_.next().begin();
    for (const int rung : rungs_) {
        const int first = rung * trainer.sampler().options().chains;
        for (int row = first; row < first + followed_; ++row)
            place = std::ranges::copy(map_.placeOf(states[row]), place).out;
    }
    int chain = 0;
    for (std::uint8_t& mode : modes_.next())
        mode = static_cast<std::uint8_t>(data_->modeOf(states[chain++]));
}

std::vector<double> ModeRecorder::betasShown(const Trainer& trainer) const {
    const Ladder* ladder = trainer.sampler().ladder();
    // A landscape can melt without a ladder on it.
    if (!ladder) return onGrid_ ? evenBetas(6, 0) : std::vector{1.0};
    std::vector<double> betas(rungs_.size());
    std::ranges::transform(rungs_, betas.begin(), [&](int rung) { return ladder->betas()[rung]; });
    return betas;
}

std::vector<float> ModeRecorder::hotEndOf(const Trainer& trainer) const {
    if (!trainer.sampler().options().baseRateHotEnd)
        return std::vector<float>(baseRates_.columns());
    return {baseRates_.row(0).begin(), baseRates_.row(0).end()};
}

void ModeRecorder::addTo(Report& report, const Trainer& trainer) const {
    if (report.step == 0) report.set(frames::kMapData, map_.dataFrame());
    report.set(frames::kMapTrails, trails_.toTensor());
    if (onGrid_)
        report.set(frames::kMapModel, modelFrame(trainer.model().parameters(), hotEndOf(trainer)));
}

Measurement ModeRecorder::measurement(const Trainer& trainer) const {
    return [model = trainer.model().parameters(), betas = betasShown(trainer),
            hotEnd = hotEndOf(trainer), onGrid = onGrid_, data = dataShares_, fixed = fixedShares_,
            modes = modes_.toTensor(), modeOfState = modeOfState_](ThreadPool& /*pool*/) {
        Report report;
        if (!data.empty()) {
            const bool sums = modeOfState && fixed.empty();
            report =
                comparedShares(data, sums ? exactShares(model, *modeOfState, data.size()) : fixed,
                               sharesOfModes(modes.values, data.size()));
        }
        report.set(frames::kLandscapes, onGrid ? landscapesFrame(model, betas, hotEnd)
                                               : Tensor<double>{{std::ssize(betas), 1}, betas});
        return report;
    };
}

void ModeRecorder::archive(const Archive& archive) {
    trails_.archive(archive.section("trails"));
    modes_.archive(archive.section("modes"));
    const auto modes = modes_.toTensor();
    archive.require("modes", std::ranges::all_of(modes.values, [&](std::size_t mode) {
                        return mode < dataShares_.size();
                    }));
}

}  // namespace tempera
