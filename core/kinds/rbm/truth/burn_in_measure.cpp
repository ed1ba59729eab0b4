#include "kinds/rbm/truth/burn_in_measure.h"

#include "kinds/gibbs/targets/problem.h"
#include "kinds/rbm/truth/state_map.h"

namespace tempera {
namespace {

Distribution burnInStart(BurnInStart from, const UnitMatrix& data) {
    using enum BurnInStart;
    Distribution start(std::size_t{1} << mode_map::kShape.pixels());
    if (from == Noise) {
        std::ranges::fill(start, 1 / static_cast<double>(start.size()));
    } else if (from == Data) {
        for (int row = 0; row < data.rows(); ++row) start[data.row(row)[0]] += 1.0 / data.rows();
    } else {
        const bool all = from == AllOn;
        start[(all || from == LeftHalf ? mode_map::kLeft : 0) |
              (all || from == RightHalf ? mode_map::kRight : 0)] = 1;
    }
    return start;
}

void addMoment(std::vector<double>& rows, double sweeps, const Distribution& visible,
               const Distribution& target) {
    std::array<double, mode_map::kCells> cells{};
    for (std::uint64_t state = 0; state < visible.size(); ++state)
        cells[mode_map::cellOf(state)] += visible[state];
    rows.insert(rows.end(), {sweeps, totalVariation(visible, target)});
    rows.insert(rows.end(), cells.begin(), cells.end());
}

Tensor<double> momentsFrame(std::vector<double> rows) {
    constexpr int kWidth = kBurnInHead + mode_map::kCells;
    return {{std::ssize(rows) / kWidth, kWidth}, std::move(rows)};
}

// From the start, in steps that grow, until the target is reached.
Tensor<double> wholeBurnIn(const BurnIn& burnIn) {
    constexpr Step kMostSweeps = 1'000'000'000;
    std::vector<double> rows;
    double distance = 1;
    const auto add = [&](Step sweeps) {
        addMoment(rows, static_cast<double>(sweeps), burnIn.after(sweeps), burnIn.target());
        distance = rows[rows.size() - mode_map::kCells - 1];
    };
    add(0);
    add(1);
    for (Step decade = 1; decade < kMostSweeps && (decade == 1 || distance > 1e-3); decade *= 10) {
        for (const int factor : {2, 3, 5, 7, 10}) add(factor * decade);
    }
    addMoment(rows, std::numeric_limits<double>::infinity(), burnIn.target(), burnIn.target());
    return momentsFrame(std::move(rows));
}

}  // namespace

const Frame<double> frames::kBurnIn(
    "burn_in", {{"moment"}, {"column", kBurnInHead + mode_map::kCells}},
    "Sweeps, total variation, and the 9x9 map. The last moment is the target.",
    [](const auto& frame, const FrameSource& /*source*/) { return frame.extent(0) >= 3; });
const Frame<double> frames::kBurnInNow(
    "burn_in_now", {{"moment"}, {"column", kBurnInHead + mode_map::kCells}},
    "For a fixed model, the same after as many sweeps as the run has steps.");

BurnInMeasure::BurnInMeasure(const Settings& settings, const UnitMatrix& data)
    : start_(burnInStart(settings[kBurnInStart], data)),
      sweepsScored_(settings.find(kBurnInSweeps).value_or(0)) {}

Report BurnInMeasure::ofModel(const Parameters& model, const ThreadPool& pool) const {
    const BurnIn burnIn(ExactSweep(model), start_, pool);
    Report report;
    report.set(frames::kBurnIn, wholeBurnIn(burnIn));
    report.values[series::kTotalVariation] =
        totalVariation(burnIn.after(sweepsScored_), burnIn.target());
    return report;
}

Report BurnInMeasure::ofFixedModel(const Parameters& model, Step sweeps, const ThreadPool& pool) {
    const std::scoped_lock lock(mutex_);
    if (!fixed_) fixed_.emplace(ExactSweep(model), start_, pool);
    Report report;
    if (sweeps == 0) report.set(frames::kBurnIn, wholeBurnIn(*fixed_));
    std::vector<double> row;
    addMoment(row, static_cast<double>(sweeps), fixed_->after(sweeps), fixed_->target());
    report.values[series::kTotalVariation] = row[1];
    report.set(frames::kBurnInNow, momentsFrame(std::move(row)));
    return report;
}

}  // namespace tempera
