#include "kinds/density/plane_recorder.h"

#include "mcmc/total_variation.h"

namespace tempera {
namespace {

constexpr int kPlaneBins = Quadrature::kMarginalBins;

void addLadder(Report& report, const Ladder& ladder) {
    report.values["round_trips"] = static_cast<double>(ladder.roundTrips());
    report.values["lowest_swap_rate"] =
        ladder.scans() < 2 ? NAN : std::ranges::min(ladder.recentAcceptance());
}

}  // namespace

const Frame<double> frames::kPlaneMarginals(
    "plane_marginals", {{"x, y", 2}, {"sampled, exact", 2}, {"bin", kPlaneBins}},
    "The probability in each of the equal bins along a side of the box.");
const Frame<double> frames::kModeWeights("mode_weights", {{"sampled, exact", 2}, {"mode"}},
                                         "The probability of each mode, from left to right.");
const Frame<double> frames::kPlaneWalkers("plane_walkers", {{"rung"}, {"β, x, y", 3}},
                                          "Where the walkers of the first chain are.");
const Frame<double> frames::kLastMove(
    "last_move", {{"column", MoveColumn::Count}},
    "The first chain's last step: x and y of its start, its proposal and the proposal's centre; 0 "
    "accepted, 1 rejected or 2 diverged; the logarithms of the density at both ends and of the "
    "ratio's other factor; the chance of acceptance; and the uniform draw.");
const Frame<double> frames::kLastPath("last_path", {{"point", FrameAxis::kAny}, {"x, y", 2}},
                                      "That step's trajectory.");
const Frame<float> frames::kRecentMoves("recent_moves",
                                        {{"step", FrameAxis::kAny}, {"column", MoveColumn::Count}},
                                        "Its last 30 steps, each as last_move.");
const Frame<float> frames::kDivergentStarts(
    "divergent_starts", {{"divergence", FrameAxis::kAny}, {"x, y", 2}},
    "Where the last 200 divergent trajectories of the cold walkers began.");

FrameTypes planeFrames() {
    return {frames::kPlaneMarginals, frames::kModeWeights, frames::kPlaneWalkers,
            frames::kLastMove,       frames::kLastPath,    frames::kRecentMoves,
            frames::kDivergentStarts};
}

PlaneRecorder::PlaneRecorder(std::shared_ptr<const Quadrature> exact)
    : exact_(std::move(exact)),
      sums_(4),
      cells_(std::size_t{Quadrature::kCellsASide} * Quadrature::kCellsASide),
      bins_(std::size_t{2} * kPlaneBins),
      modes_(exact_->modeWeights().size()) {}

std::array<double, MoveColumn::Count> PlaneRecorder::numbersOf(const Transition& move) const {
    return {move.from.x,
            move.from.y,
            move.proposed.x,
            move.proposed.y,
            move.centre.x,
            move.centre.y,
            static_cast<double>(move.outcome),
            move.logFrom - exact_->logMass(),
            move.logProposed - exact_->logMass(),
            move.logCorrection,
            move.chance,
            move.uniform};
}

void PlaneRecorder::observe(const PlaneWalkers& walkers) {
    const Bounds& box = walkers.density().box;
    for (int chain = 0; const Transition& move : walkers.moves()) {
        const Vec2 at = walkers.position(chain++);
        const Vec2 off = at - exact_->mean();
        ++draws_;
        lowestY_ = std::fmin(lowestY_, at.y);
        chances_ += move.chance;
        std::ranges::transform(sums_, std::array{off.x, off.y, off.x * off.x, off.y * off.y},
                               sums_.begin(), std::plus());
        ++cells_[gridCellOf(at, box, Quadrature::kCellsASide)];
        const auto [row, column] = std::div(gridCellOf(at, box, kPlaneBins), kPlaneBins);
        ++bins_[column];
        ++bins_[kPlaneBins + row];
        ++modes_[exact_->modeOf(at)];
        if (exact_->modeOf(at) != exact_->modeOf(move.from)) ++modeChanges_;
        if (move.outcome != Transition::Diverged) continue;
        ++divergences_;
        std::ranges::copy(std::array{move.from.x, move.from.y}, divergentStarts_.next().begin());
    }
    // A divergent trajectory may end beyond what a float holds.
    std::ranges::transform(
        numbersOf(walkers.moves().front()), recentMoves_.next().begin(),
        [](double number) { return static_cast<float>(std::clamp(number, -1e30, 1e30)); });
}

void PlaneRecorder::addEstimates(Report& report) const {
    const double draws = draws_ > 0 ? static_cast<double>(draws_) : NAN;
    const auto addMoments = [&](const std::string& axis, int k, double mean, double sd) {
        const double off = sums_[k] / draws;
        report.values["mean_" + axis] = mean + off;
        report.values["sd_" + axis] = std::sqrt(std::abs(sums_[2 + k] / draws - off * off));
        report.values["exact_mean_" + axis] = mean;
        report.values["exact_sd_" + axis] = sd;
    };
    addMoments("x", 0, exact_->mean().x, exact_->sd().x);
    addMoments("y", 1, exact_->mean().y, exact_->sd().y);
    report.values["lowest_y"] = draws_ > 0 ? lowestY_ : NAN;
    report.values[series::kPlaneAcceptance] = chances_ / draws;
    report.values[series::kTotalVariation] = totalVariation(sharesOf(cells_), exact_->cells());

    std::vector<double> marginals;
    for (const std::vector<double>& row :
         {sharesOf(std::span(bins_).first(kPlaneBins)), exact_->marginalOfX(),
          sharesOf(std::span(bins_).last(kPlaneBins)), exact_->marginalOfY()})
        marginals.insert(marginals.end(), row.begin(), row.end());
    report.set(frames::kPlaneMarginals, {{2, 2, kPlaneBins}, std::move(marginals)});

    const std::vector<double>& exact = exact_->modeWeights();
    std::vector<double> weights = sharesOf(modes_);
    if (exact.size() > 1) {
        report.values["mode_error"] = totalVariation(weights, exact);
        report.values[series::kPlaneModeChanges] = static_cast<double>(modeChanges_);
        for (std::size_t mode = 0; mode < exact.size(); ++mode) {
            report.values["weight_" + std::to_string(mode + 1)] = weights[mode];
            report.values["exact_weight_" + std::to_string(mode + 1)] = exact[mode];
        }
    }
    weights.insert(weights.end(), exact.begin(), exact.end());
    report.set(frames::kModeWeights, {{2, std::ssize(exact)}, std::move(weights)});
}

void PlaneRecorder::addTo(Report& report, const PlaneWalkers& walkers) const {
    addEstimates(report);
    report.values[series::kDivergences] = static_cast<double>(divergences_);
    report.values["evaluations"] = static_cast<double>(walkers.evaluations());
    if (walkers.ladder()) addLadder(report, *walkers.ladder());
    std::vector<double> places;
    for (int rung = 0; const double beta : walkers.betas()) {
        const Vec2 at = walkers.position(0, rung++);
        places.insert(places.end(), {beta, at.x, at.y});
    }
    report.set(frames::kPlaneWalkers, {{std::ssize(walkers.betas()), 3}, std::move(places)});
    report.set(frames::kRecentMoves, recentMoves_.toTensor());
    report.set(frames::kDivergentStarts, divergentStarts_.toTensor());
    if (walkers.moves().empty()) return;
    const Transition& move = walkers.moves().front();
    const auto numbers = numbersOf(move);
    report.set(frames::kLastMove, flatTensor(std::vector(numbers.begin(), numbers.end())));
    std::vector<double> path;
    for (const auto [x, y] : move.path) path.insert(path.end(), {x, y});
    report.set(frames::kLastPath, {{std::ssize(move.path), 2}, std::move(path)});
}

void PlaneRecorder::archive(const Archive& archive) {
    archive.counter("draws", draws_);
    archive.counter("divergences", divergences_);
    archive.counter("mode_changes", modeChanges_);
    archive.field("chances", chances_);
    archive.field("lowest_y", lowestY_);
    archive.field("sums", sums_);
    archive.field("cells", cells_);
    archive.field("bins", bins_);
    archive.field("modes", modes_);
    recentMoves_.archive(archive.section("moves"));
    divergentStarts_.archive(archive.section("divergent"));
}

}  // namespace tempera
