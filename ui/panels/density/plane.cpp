#include <numbers>

#include "kinds/density/plane_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/mcmc/trace_view.h"

// The chain on the contours of its density.
namespace tempera {
namespace {

enum class PlaneMarks : std::uint8_t { Both, Steps, Draws };
const Key<PlaneMarks> kPlaneMarksOption(choiceOption(
    "show", "Show", {{"both", "Steps and draws"}, {"steps", "Steps"}, {"draws", "Draws"}},
    "The last steps of the first chain, the draws of all chains, or both."));

enum class PlaneArms : std::uint8_t { All, Chosen };
const Key<PlaneArms> kPlaneArmsOption(
    choiceOption("arms", "Arms", {{"all", "All arms"}, {"chosen", "One arm"}},
                 "Every arm side by side, or the one that the panels follow."));

bool isMultimodal(const Traced& traced) {
    const auto weights = traced.frame(frames::kModeWeights);
    return weights && weights->extent(1) > 1;
}

Field landscapeOf(const Density& density) {
    constexpr int kNodes = 97;
    const auto [low, high] = density.box;
    Field field{.x = {"x", low.x, high.x},
                .y = {"y", low.y, high.y},
                .side = kNodes,
                .scale = {ColourScale::Mist, -3.2, 0},
                .ground = QRectF(QPointF(low.x, low.y), QPointF(high.x, high.y))};
    for (int node = 0; node < kNodes * kNodes; ++node) {
        const auto [row, column] = std::div(node, kNodes);
        const double value =
            density.log(density.box.at(column / (kNodes - 1.0), row / (kNodes - 1.0)));
        field.probabilities.push_back(std::isfinite(value) ? value : -HUGE_VAL);
    }
    const double top = std::ranges::max(field.probabilities);
    for (double& value : field.probabilities) value = std::exp(value - top);
    for (const auto [x, y] : density.peaks) field.handles.emplace_back(x, y);
    return field;
}

template <class Number>
QPointF placeIn(std::span<const Number> move, int column) {
    return {move[column], move[column + 1]};
}

void addDraws(Field& field, const Traced& traced) {
    Curve dots{"draws", traced.ink(), Curve::Dots};
    for (const auto& chain : traced.pairs(0, 1))
        dots.points.insert(dots.points.end(), chain.begin(), chain.end());
    field.curves.push_back(std::move(dots));
}

void addRecentMoves(Field& field, const Traced& traced, bool turnsCorners, Ink ink) {
    using enum MoveColumn::Index;
    constexpr int kShown = 14;
    const auto moves = traced.frame(frames::kRecentMoves);
    if (!moves) return;
    for (int row = std::max(0, moves->extent(0) - kShown); row + 1 < moves->extent(0); ++row) {
        const auto move = moves->row(row);
        const QPointF from = placeIn(move, FromX);
        const QPointF to = placeIn(move, ProposedX);
        if (move[Outcome] == float{Transition::Rejected}) {
            field.arrows.push_back({from, to, {Ink::Muted}, "rejected", Arrow::Cross, true});
        } else if (move[Outcome] == float{Transition::Accepted}) {
            const QPointF corner = turnsCorners ? QPointF(to.x(), from.y()) : from;
            field.curves.push_back({"accepted", ink, Curve::Plain, {from, corner, to}});
        }
    }
}

std::vector<QPointF> circleAround(QPointF centre, double radius) {
    constexpr int kCorners = 48;
    std::vector<QPointF> points(kCorners + 1);
    for (int corner = 0; corner <= kCorners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / kCorners;
        points[corner] = centre + radius * QPointF(std::cos(angle), std::sin(angle));
    }
    return points;
}

// Returns whether it has drawn the spread of a proposal.
bool addLastMove(Field& field, const Traced& traced, const Settings& settings, bool withSpread) {
    using enum MoveColumn::Index;
    const auto frame = traced.frame(frames::kLastMove);
    const auto path = traced.frame(frames::kLastPath);
    if (!frame || !path) return false;
    const std::span<const double> move = frame->values;
    const bool isAccepted = move[Outcome] == double{Transition::Accepted};
    const Ink ink{isAccepted ? Ink::Good : Ink::Bad};
    const QPointF from = placeIn(move, FromX);
    const QPointF to = placeIn(move, ProposedX);
    if (path->extent(0) > 0) {
        Curve line{"trajectory", ink, Curve::Highlight};
        for (int point = 0; point < path->extent(0); ++point)
            line.points.push_back(placeIn(path->row(point), 0));
        field.curves.push_back(std::move(line));
        field.curves.push_back({"start", {Ink::Text}, Curve::Beads, {from}});
        field.curves.push_back({"proposal", ink, Curve::Beads, {to}});
        return false;
    }
    field.arrows.push_back(
        {from, to, ink, "proposal", isAccepted ? Arrow::Point : Arrow::Cross, false, true});
    // Under non-centring the spread is no circle.
    if (!withSpread || (kNonCentring.appliesTo(settings) && settings[kNonCentring] > 0))
        return false;
    field.curves.push_back({"one step size",
                            {Ink::Text},
                            Curve::Dashed,
                            circleAround(placeIn(move, CentreX), settings[kStepSize])});
    return true;
}

void addWalkers(Field& field, const TensorView<double>& walkers, Ink ink) {
    const int rungs = walkers.extent(0);
    for (int rung = rungs - 1; rung > 0; --rung) {
        field.curves.push_back({"β = " + decimals(walkers.row(rung)[0], 3),
                                {Ink::Warmth, Ink::kHottest * rung / (rungs - 1)},
                                Curve::Beads,
                                {placeIn(walkers.row(rung), 1)}});
    }
    field.curves.push_back({"walker", ink, Curve::Balls, {placeIn(walkers.row(0), 1)}});
}

bool addDivergences(Field& field, const Traced& traced) {
    const auto starts = traced.frame(frames::kDivergentStarts);
    if (!starts || starts->extent(0) == 0) return false;
    Curve marks{"divergences", {Ink::Bad}, Curve::Crosses};
    for (int row = 0; row < starts->extent(0); ++row)
        marks.points.push_back(placeIn(starts->row(row), 0));
    field.curves.push_back(std::move(marks));
    return true;
}

QString planeRemark(const Traced& traced) {
    QStringList parts;
    if (const double share = traced.value(series::kPlaneAcceptance); std::isfinite(share))
        parts << "accepts " + decimals(100 * share, 0) + '%' +
                     (traced.arm().step < 100 ? " over all chains" : "");
    if (const double count = traced.value(series::kDivergences); count > 0 && count < 1e15)
        parts << qCounted(std::llround(count), "divergence");
    if (const double count = traced.value(series::kPlaneModeChanges);
        isMultimodal(traced) && count < 1e15)
        parts << qCounted(std::llround(count), "crossing");
    return joinedRemarks(parts);
}

void addOnce(Figure& figure, const LegendEntry& entry) {
    if (std::ranges::count(figure.legend, entry) == 0) figure.legend.push_back(entry);
}

void addPlane(Figure& figure, const Scene& scene, int index, PlaneMarks marks) {
    const Traced traced(scene, index);
    const auto walkers = traced.frame(frames::kPlaneWalkers);
    if (!walkers) return;
    const Settings made = settingsAt(traced.arm(), walkers->step);
    // A peak that is dragged during a pause moves at once.
    const bool isNow = scene.cursor == kLatest && !traced.arm().hasEnded();
    Field field = landscapeOf(densityOf(isNow ? traced.arm().settingsAfter(traced.now()) : made));
    if (scene.isStill) field.handles.clear();
    if (marks != PlaneMarks::Steps) addDraws(field, traced);
    if (addDivergences(field, traced))
        addOnce(figure, {"a divergence began here", {Ink::Bad}, LegendEntry::Cross});
    if (marks != PlaneMarks::Draws) {
        const bool isAlone = marks == PlaneMarks::Steps;
        addRecentMoves(field, traced, made[kWalkMethod] == "gibbs",
                       isAlone ? traced.ink() : Ink{Ink::Text});
        addOnce(figure, {"last step accepted", {Ink::Good}, LegendEntry::PlainLine});
        addOnce(figure, {"rejected", {Ink::Bad}, LegendEntry::PlainLine});
        if (addLastMove(field, traced, made, isAlone))
            addOnce(figure, {"one step size", {Ink::Text}, LegendEntry::DashedLine});
        addWalkers(field, *walkers, isAlone ? traced.ink() : Ink{Ink::Text});
        if (walkers->extent(0) > 1)
            addOnce(figure, {"hotter copies", {Ink::Warmth, 60}, LegendEntry::Dot});
    }
    if (!field.handles.empty() && figure.note.isEmpty() && isNow)
        figure.note = "Drag a square to move its peak.";
    figure.blocks.push_back(armBlock(scene, index, planeRemark(traced), std::move(field)));
}

Figure drawPlane(const Scene& scene, const Settings& view) {
    constexpr int kMostPlanes = 12;
    const PlaneMarks marks = view[kPlaneMarksOption];
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        if (view[kPlaneArmsOption] == PlaneArms::All ? index < kMostPlanes : index == scene.arm)
            addPlane(figure, scene, index, marks);
    }
    if (figure.blocks.empty()) return nothingYet();
    if (marks == PlaneMarks::Draws)
        figure.help = "The dots are draws. They should fill the contours.";
    if (marks == PlaneMarks::Steps)
        figure.help = "The last steps of one chain, on the contours of the density.";
    return figure;
}

}  // namespace

Panel planePanel() {
    return {.name = "plane",
            .title = "The plane",
            .help =
                "Lines are one chain's last steps. The dots are draws, and should fill the "
                "contours.",
            .options = {kPlaneMarksOption, kPlaneArmsOption},
            .draw = drawPlane,
            .isSquare = true,
            .withholds =
                [](const Scene& scene, std::string_view key) {
                    return key == kPlaneArmsOption.key && scene.armCount() == 1;
                },
            .dragSets = &kPeakCentres};
}

}  // namespace tempera
