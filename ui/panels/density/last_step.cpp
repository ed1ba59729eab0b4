#include "kinds/density/plane_recorder.h"
#include "panels/common/arm_view.h"
#include "panels/mcmc/trace_view.h"

// The arithmetic of the step that the plane shows.
namespace tempera {
namespace {

using MoveNumbers = std::span<const double>;

QString threeDigits(double value) {
    return QString::number(value, 'g', 3).replace('-', QChar(0x2212));
}

void addWords(Diagram& diagram, const QString& outcome, Ink ink, const QString& why) {
    diagram.labels.push_back({{0, 0, 1, 0.24}, outcome, ink, true});
    diagram.labels.push_back({{0, 0.22, 1, 0.2}, why});
}

// A line from 0 to 1, on which the uniform draw falls short of the ratio or not.
void addTest(Diagram& diagram, MoveNumbers move) {
    using enum MoveColumn::Index;
    const auto along = [](double share, double y) { return QPointF(0.1 + 0.8 * share, y); };
    diagram.links = {{along(0, 0.75), along(move[Chance], 0.75), {Ink::Good}},
                     {along(move[Uniform], 0.68), along(move[Uniform], 0.82), {Ink::Text}}};
    if (move[Chance] < 1)
        diagram.links.insert(diagram.links.begin(),
                             {along(move[Chance], 0.75), along(1, 0.75), {Ink::Bad}});
    diagram.labels.push_back({{0, 0.65, 0.1, 0.2}, "0"});
    diagram.labels.push_back({{0.9, 0.65, 0.1, 0.2}, "1"});
    diagram.labels.push_back({{along(move[Uniform], 0).x() - 0.13, 0.47, 0.26, 0.2},
                              "u = " + decimals(move[Uniform], 2),
                              {Ink::Text}});
}

Diagram testedStep(MoveNumbers move, const std::string& method) {
    using enum MoveColumn::Index;
    const double before = std::exp(move[LogFrom]);
    const double after = std::exp(move[LogProposed]);
    const double factor = std::exp(move[LogCorrection]);
    const double ratio = std::exp(move[LogProposed] - move[LogFrom] + move[LogCorrection]);
    Diagram diagram{.formula = "ratio = p(proposal) / p(start)",
                    .numbers = threeDigits(after) + " / " + threeDigits(before),
                    .figures = {{"density at the start", before},
                                {"density at the proposal", after},
                                {"other factor", factor},
                                {"ratio", ratio},
                                {"uniform draw", move[Uniform]}}};
    if (method != "metropolis") {
        diagram.formula +=
            method == "hmc" ? " × exp(loss of kinetic energy)" : " × q(back) / q(there)";
        diagram.numbers += " × " + threeDigits(factor);
    }
    diagram.numbers += " = " + threeDigits(ratio);
    if (move[Outcome] != double{Transition::Accepted}) {
        addWords(diagram, "Rejected", {Ink::Bad},
                 std::isinf(move[LogProposed]) ? "There is no density there: the walker stays."
                                               : "u is above the ratio: the walker stays.");
    } else {
        addWords(diagram, "Accepted", {Ink::Good},
                 ratio >= 1 ? "A ratio of 1 or more is always accepted."
                            : "The random number u is below the ratio.");
    }
    addTest(diagram, move);
    return diagram;
}

Diagram stepDiagram(MoveNumbers move, int leapfrogs, const std::string& method) {
    using enum MoveColumn::Index;
    const bool hasDiverged = move[Outcome] == double{Transition::Diverged};
    if (!hasDiverged && method != "gibbs" && method != "nuts") return testedStep(move, method);
    Diagram diagram{.figures = {{"chance of acceptance", move[Chance]}}};
    const bool hasMoved = move[Outcome] == double{Transition::Accepted};
    if (hasDiverged) {
        addWords(diagram, "Diverged", {Ink::Bad}, "The steps are too long for this place.");
        diagram.formula = "energy = kinetic energy − log p, and should not change";
        diagram.numbers = "up by over 1,000 at leapfrog step " + QString::number(leapfrogs);
        return diagram;
    }
    addWords(diagram, hasMoved ? "Moved" : "Stayed", {hasMoved ? Ink::Good : Ink::Bad},
             method == "gibbs" ? "One coordinate at a time."
                               : "The trajectory doubled until it turned back.");
    if (method == "gibbs") {
        diagram.formula = "draw x from p(x | y), and then y from p(y | x)";
        diagram.numbers = QString("x: %1 → %2, y: %3 → %4")
                              .arg(decimals(move[FromX], 2), decimals(move[ProposedX], 2),
                                   decimals(move[FromY], 2), decimals(move[ProposedY], 2));
    } else {
        diagram.formula = "draw one of its points, with weight exp(−energy)";
        diagram.numbers =
            qCounted(leapfrogs, "leapfrog step") + ", mean acceptance " + decimals(move[Chance], 2);
    }
    for (Diagram::Label& label : diagram.labels) label.area.translate(0, 0.25);
    return diagram;
}

Figure drawLastStep(const Scene& scene, const Settings& /*view*/) {
    Figure figure;
    for (int index = 0; index < scene.armCount(); ++index) {
        const Traced traced(scene, index);
        const auto move = traced.frame(frames::kLastMove);
        const auto path = traced.frame(frames::kLastPath);
        if (!move || !path || (scene.armCount() > 2 && index != scene.arm)) continue;
        const Settings settings = settingsAt(traced.arm(), move->step);
        figure.blocks.push_back(
            armBlock(scene, index, "step " + qText(withCommas(move->step)),
                     stepDiagram(move->values, path->extent(0) - 1, settings[kWalkMethod])));
        if (settings[kWalkTemperatures] > 1) figure.note = "A swap may follow this step.";
        if (kNonCentring.appliesTo(settings) && settings[kNonCentring] > 0)
            figure.note = "Here p is the density of z and y.";
    }
    if (figure.blocks.empty()) return {.note = "No step has been taken yet.", .isPending = true};
    return figure;
}

}  // namespace

Panel lastStepPanel() {
    return {.name = "last-step",
            .title = "The last step",
            .help = "How it was decided. Step, or the full stop key, takes one more.",
            .draw = drawLastStep};
}

}  // namespace tempera
