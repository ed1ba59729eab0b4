#include "mcmc/short_frames.h"

#include <algorithm>
#include <cmath>

#include "mcmc/diagnostics/analysis.h"

namespace tempera {
namespace {

// To the largest power of two that is no coarser than this.
void roundToGrid(std::span<float> values, double coarsest) {
    const double grid = std::ldexp(1.0, std::ilogb(coarsest));
    for (float& value : values) value = static_cast<float>(grid * std::rint(value / grid));
}

double medianMove(std::span<const float> draws) {
    std::vector<double> moves;
    for (std::size_t draw = 1; draw < draws.size(); ++draw) {
        const double move = std::abs(double{draws[draw]} - draws[draw - 1]);
        if (move > 0) moves.push_back(move);
    }
    if (moves.empty()) return HUGE_VAL;
    const auto middle = moves.begin() + std::ssize(moves) / 2;
    std::ranges::nth_element(moves, middle);
    return *middle;
}

}  // namespace

Tensor<float> shortenedTrace(Tensor<float> trace, const std::vector<Variable>& variables) {
    const std::size_t width = trace.row(0).size();
    for (std::size_t k = 0; k < variables.size(); ++k) {
        if (!std::isnormal(variables[k].sd)) continue;
        const std::span<float> draws = std::span(trace.values).subspan(k * width, width);
        roundToGrid(draws, std::min(variables[k].sd / 2048, medianMove(draws) / 256));
    }
    return trace;
}

void shortenCorrelations(Report& analysis) {
    Array& frame = analysis.frames.at(frames::kAutocorrelation.name);
    roundToGrid(std::get<std::vector<float>>(frame.values), 0x1p-12);
}

}  // namespace tempera
