#pragma once

#include "kinds/density/walkers.h"
#include "record/history.h"
#include "record/report.h"

namespace tempera {

namespace series {
inline constexpr const char* kPlaneAcceptance = "acceptance";
inline constexpr const char* kPlaneModeChanges = "crossings";
inline constexpr const char* kDivergences = "divergences";
inline constexpr const char* kEssPerEvaluation = "ess_per_evaluation";
}  // namespace series

namespace frames {
extern const Frame<double> kPlaneMarginals;
extern const Frame<double> kModeWeights;
extern const Frame<double> kPlaneWalkers;
extern const Frame<double> kLastMove;
extern const Frame<double> kLastPath;
extern const Frame<float> kRecentMoves;
extern const Frame<float> kDivergentStarts;
}  // namespace frames

// The numbers of a move in a frame.
struct MoveColumn {
    enum Index : std::uint8_t {
        FromX,
        FromY,
        ProposedX,
        ProposedY,
        CentreX,
        CentreY,
        Outcome,
        LogFrom,
        LogProposed,
        LogCorrection,
        Chance,
        Uniform,
        Count
    };
};

FrameTypes planeFrames();

// Counts the cold walkers' draws, and sets them beside the exact answer.
class PlaneRecorder {
public:
    explicit PlaneRecorder(std::shared_ptr<const Quadrature> exact);

    void observe(const PlaneWalkers& walkers);  // After each step.
    void addTo(Report& report, const PlaneWalkers& walkers) const;
    void archive(const Archive& archive);

    std::int64_t draws() const { return draws_; }
    std::int64_t divergences() const { return divergences_; }

private:
    void addEstimates(Report& report) const;
    std::array<double, MoveColumn::Count> numbersOf(const Transition& move) const;

    std::shared_ptr<const Quadrature> exact_;
    std::int64_t draws_ = 0;
    std::int64_t divergences_ = 0;
    std::int64_t modeChanges_ = 0;
    double chances_ = 0;
    double lowestY_ = HUGE_VAL;  // How far down a funnel they have come.
    std::vector<double> sums_;   // Of x and y about the exact mean, and of their squares.
    std::vector<double> cells_;
    std::vector<double> bins_;  // Of x, and then of y.
    std::vector<double> modes_;
    History<float> recentMoves_{30, {MoveColumn::Count}};
    History<float> divergentStarts_{200, {2}};
};

}  // namespace tempera
