#include "kinds/rbm/truth/burn_in_measure.h"

#include "kinds/rbm/truth/state_map.h"
#include "kinds/rbm/truth/truth_tracks.h"
#include "mcmc/trace_tracks.h"

namespace tempera {
namespace {

Probabilities burnInStart(const std::string& name, const BitMatrix& data) {
    Probabilities start(std::size_t{1} << mode_map::kShape.pixels());
    if (name == "noise") {
        std::ranges::fill(start, 1 / static_cast<double>(start.size()));
    } else if (name == "data") {
        for (int row = 0; row < data.rows(); ++row) start[data.row(row)[0]] += 1.0 / data.rows();
    } else {
        const bool all = name == "on";
        start[(all || name == "left" ? mode_map::kLeft : 0) |
              (all || name == "right" ? mode_map::kRight : 0)] = 1;
    }
    return start;
}

void addMoment(std::vector<double>& rows, double sweeps, const Probabilities& visible,
               const Probabilities& target) {
    std::array<double, mode_map::kCells> cells{};
    for (std::uint64_t state = 0; state < visible.size(); ++state)
        cells[mode_map::cellOf(state)] += visible[state];
    rows.insert(rows.end(), {sweeps, totalVariation(visible, target)});
    rows.insert(rows.end(), cells.begin(), cells.end());
}

Array momentsFrame(std::vector<double> rows) {
    constexpr int kWidth = tracks::kBurnInHead + mode_map::kCells;
    return {{std::ssize(rows) / kWidth, kWidth}, std::move(rows)};
}

// From the start, in steps that grow, until the target is reached.
Array wholeBurnIn(const BurnIn& burnIn) {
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

BurnInMeasure::BurnInMeasure(const Settings& settings, const BitMatrix& data)
    : start_(burnInStart(settings.text("measure.burn_in_start"), data)),
      sweepsScored_(
          settings.has("measure.burn_in_sweeps") ? settings.integer("measure.burn_in_sweeps") : 0) {
}

Report BurnInMeasure::ofModel(const Parameters& model, const ThreadPool& pool) const {
    const BurnIn burnIn(ExactSweep(model), start_, pool);
    Report report;
    report.frames[tracks::kBurnIn] = wholeBurnIn(burnIn);
    report.values[tracks::kTotalVariation] =
        totalVariation(burnIn.after(sweepsScored_), burnIn.target());
    return report;
}

Report BurnInMeasure::ofFixedModel(const Parameters& model, Step sweeps, const ThreadPool& pool) {
    const std::scoped_lock lock(mutex_);
    if (!fixed_) fixed_.emplace(ExactSweep(model), start_, pool);
    Report report;
    if (sweeps == 0) report.frames[tracks::kBurnIn] = wholeBurnIn(*fixed_);
    std::vector<double> row;
    addMoment(row, static_cast<double>(sweeps), fixed_->after(sweeps), fixed_->target());
    report.values[tracks::kTotalVariation] = row[1];
    report.frames[tracks::kBurnInNow] = momentsFrame(std::move(row));
    return report;
}

}  // namespace tempera
