#include "kinds/rbm/truth/mode_recorder.h"

#include "kinds/gibbs/targets/problem.h"
#include "kinds/rbm/truth/exact_sweep.h"
#include "kinds/rbm/truth/truth_tracks.h"

namespace tempera {
namespace {

template <class Modes>
std::vector<double> sharesOfModes(const Modes& modes, std::size_t count) {
    std::vector<double> shares(count);
    for (const auto mode : modes) ++shares[mode];
    for (double& share : shares) share /= static_cast<double>(modes.size());
    return shares;
}

Array landscapesFrame(const Parameters& model, const std::vector<double>& betas,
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
        report.values[tracks::kModeError] = totalVariation(data, exact);
        report.values[tracks::kChainModeError] = totalVariation(exact, chain);
    }
    exact.resize(data.size(), std::nan(""));
    data.insert(data.end(), exact.begin(), exact.end());
    data.insert(data.end(), chain.begin(), chain.end());
    report.frames[tracks::kModeShares] = {{3, std::ssize(chain)}, std::move(data)};
    return report;
}

}  // namespace

ModeRecorder::ModeRecorder(const DataSet& data, const TruthOptions& options, const Trainer& trainer)
    : data_(&data),
      onGrid_(options.onGrid),
      stepsCounted_(options.modeSteps),
      map_(data.train.pixels, onGrid_),
      baseRates_(baseLogOdds(data.train.pixels)) {
    startAfresh(trainer);
    if (!data.modeOf) return;
    std::vector<int> modes(data.train.size());
    for (int row = 0; row < data.train.size(); ++row)
        modes[row] = data.modeOf(data.train.pixels.row(row));
    dataShares_ = sharesOfModes(modes, data.summary.modeNames.size());
    if (!options.enumerable) return;
    modes.resize(std::size_t{1} << data.summary.shape.pixels());
    for (std::uint64_t state = 0; state < modes.size(); ++state)
        modes[state] = data.modeOf({&state, 1});
    if (trainer.options().frozen)
        fixedShares_ = exactShares(trainer.model().parameters(), modes, dataShares_.size());
    modeOfState_ = std::make_shared<const std::vector<int>>(std::move(modes));
}

void ModeRecorder::startAfresh(const Trainer& trainer) {
    constexpr int kTrailSteps = 16;
    constexpr int kMostParticles = 100;
    const SamplerOptions& sampler = trainer.options().sampler;
    rungs_ = spreadOver(std::max(1, static_cast<int>(sampler.betas.size())), kMostRungs);
    followed_ = std::min(sampler.chains, kMostParticles / static_cast<int>(rungs_.size()));
    trails_ = {kTrailSteps, {std::ssize(rungs_), followed_, 2}};
    modes_ = {stepsCounted_, {data_->modeOf ? std::min(sampler.chains, kChainsCounted) : 0}};
    observe(trainer);
}

void ModeRecorder::observe(const Trainer& trainer) {
    const BitMatrix& states = trainer.sampler().chains().visible;
    auto place = trails_.next().begin();
    for (const int rung : rungs_) {
        const int first = rung * trainer.options().sampler.chains;
        for (int row = first; row < first + followed_; ++row)
            place = std::ranges::copy(map_.placeOf(states.row(row)), place).out;
    }
    int chain = 0;
    for (std::uint8_t& mode : modes_.next())
        mode = static_cast<std::uint8_t>(data_->modeOf(states.row(chain++)));
}

std::vector<double> ModeRecorder::betasOf(const Trainer& trainer) const {
    const Ladder* ladder = trainer.sampler().ladder();
    // A landscape can melt without a ladder on it.
    if (!ladder) return onGrid_ ? evenBetas(6, 0) : std::vector{1.0};
    std::vector<double> betas(rungs_.size());
    std::ranges::transform(rungs_, betas.begin(), [&](int rung) { return ladder->betas()[rung]; });
    return betas;
}

std::vector<float> ModeRecorder::hotEndOf(const Trainer& trainer) const {
    if (!trainer.options().sampler.baseRateHotEnd) return std::vector<float>(baseRates_.columns());
    return {baseRates_.row(0).begin(), baseRates_.row(0).end()};
}

void ModeRecorder::addTo(Report& report, const Trainer& trainer) const {
    if (report.step == 0) report.frames[tracks::kMapData] = map_.dataFrame();
    report.frames[tracks::kMapTrails] = trails_.toArray();
    if (onGrid_)
        report.frames[tracks::kMapModel] =
            modelFrame(trainer.model().parameters(), hotEndOf(trainer));
}

Measurement ModeRecorder::measurement(const Trainer& trainer) const {
    return [model = trainer.model().parameters(), betas = betasOf(trainer),
            hotEnd = hotEndOf(trainer), onGrid = onGrid_, data = dataShares_, fixed = fixedShares_,
            modes = modes_.toArray(), modeOfState = modeOfState_](ThreadPool& /*pool*/) {
        Report report;
        if (!data.empty()) {
            const bool sums = modeOfState && fixed.empty();
            report =
                comparedShares(data, sums ? exactShares(model, *modeOfState, data.size()) : fixed,
                               sharesOfModes(modes.as<std::uint8_t>(), data.size()));
        }
        report.frames[tracks::kLandscapes] =
            onGrid ? landscapesFrame(model, betas, hotEnd) : Array{{std::ssize(betas), 1}, betas};
        return report;
    };
}

void ModeRecorder::archive(const Archive& archive) {
    trails_.archive(archive.section("trails"));
    modes_.archive(archive.section("modes"));
    const Array modes = modes_.toArray();
    archive.require("modes", std::ranges::all_of(modes.as<std::uint8_t>(), [&](std::size_t mode) {
                        return mode < dataShares_.size();
                    }));
}

}  // namespace tempera
