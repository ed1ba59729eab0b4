#include "panels/rbm/truth/update_stages.h"

#include <iterator>

#include "figure/markup.h"
#include "numeric/log_space.h"
#include "panels/common/text.h"

namespace tempera {
namespace {

// " + 1.20" or " − 1.20"
QString added(double value, int digits) {
    return (value < 0 ? " − " : " + ") + decimals(std::abs(value), digits);
}

// It never rounds to certainty.
QString chanceText(double chance) {
    if (chance > 0.995 && chance < 1) return ">0.99";
    return chance < 0.005 ? "<0.01" : decimals(chance, 2);
}

QString equalsChance(double chance) {
    const QString text = chanceText(chance);
    return text[0].isDigit() ? " = " + text : ' ' + text.left(1) + ' ' + text.mid(1);
}

Diagram::Picture greyPicture(const StageView& view, const QRectF& area, std::vector<float> values,
                             const QString& name) {
    return {area, view.pixels, std::move(values), {}, name};
}

ColourScale aroundZero(std::span<const float> values) {
    double largest = 1e-12;
    for (const float value : values) largest = std::max<double>(largest, std::abs(value));
    return {ColourScale::Diverging, -largest, largest};
}

// With its name under it.
void addCaptioned(Diagram& diagram, Diagram::Picture picture, double caption) {
    const QRectF whole = picture.area;
    picture.area.setHeight(whole.height() - caption);
    diagram.labels.push_back(
        {{whole.left(), picture.area.bottom(), whole.width(), caption}, picture.name});
    diagram.pictures.push_back(std::move(picture));
}

void addSign(Diagram& diagram, QPointF centre, const QString& sign) {
    diagram.labels.push_back(
        {{centre.x() - 0.03, centre.y() - 0.25, 0.06, 0.5}, sign, {Ink::Text}, true});
}

QRectF slotOf(const QRectF& row, int index, std::size_t count) {
    const double width = row.width() / static_cast<double>(count);
    return {row.left() + index * width, row.top(), width, row.height()};
}

void addHiddenUnits(Diagram& diagram, const StageView& view, const QRectF& row, bool withChances) {
    const UpdateStages::Layer& hidden = view.update->hidden;
    for (int unit = 0; unit < std::ssize(hidden.state); ++unit) {
        Diagram::Unit drawn{slotOf(row, unit, hidden.state.size()), view.ink,
                            hidden.state[unit] > 0};
        drawn.name = QString("Hidden unit %1").arg(unit + 1);
        if (withChances) {
            drawn.probability = sigmoid(hidden.input[unit]);
            drawn.click = static_cast<float>(unit + 1);
        }
        diagram.units.push_back(std::move(drawn));
    }
}

void explainDraw(Diagram& diagram, const UpdateStages::Layer& layer, int unit) {
    const double bias = layer.bias[unit];
    const double sum = layer.input[unit] - bias;
    const double chance = sigmoid(layer.input[unit]);
    diagram.numbers = "σ(" + decimals(bias, 2) + added(sum, 2) + ')' + equalsChance(chance) +
                      (layer.state[unit] > 0 ? ", drawn on" : ", drawn off");
    diagram.figures = {{"unit", unit + 1},
                       {"bias", bias},
                       {"sum of weights", sum},
                       {"probability", chance},
                       {"state", layer.state[unit]}};
}

template <class Interest>
int chosenOrBest(std::optional<int> chosen, std::size_t size, const Interest& interest) {
    const auto count = static_cast<int>(size);
    if (chosen) return std::min(*chosen, count - 1);
    int best = 0;
    for (int each = 1; each < count; ++each) best = interest(each) > interest(best) ? each : best;
    return best;
}

// With two significant digits, and no exponent unless it is tiny.
QString smallText(double value) {
    if (std::abs(value) < 1e-7) return QString::number(value, 'g', 2).replace('-', "−");
    return decimals(value,
                    std::max(2, 1 - static_cast<int>(std::floor(std::log10(std::abs(value))))));
}

Diagram::Label outcomeLabel(const QRectF& area, const UpdateStages::Swap& swap) {
    return {area,
            swap.accepted > 0 ? "swapped" : "refused",
            {swap.accepted > 0 ? Ink::Good : Ink::Bad},
            true};
}

Diagram::Picture replicaPicture(const StageView& view, const QRectF& area,
                                const UpdateStages::Replica& replica) {
    Diagram::Picture picture =
        greyPicture(view, area, replica.state, "β = " + decimals(replica.beta, 2));
    picture.frame = {Ink::Warmth, qRound(Ink::kHottest * std::clamp(1.0 - replica.beta, 0.0, 1.0))};
    return picture;
}

void addSwapColumn(Diagram& diagram, const StageView& view, const QRectF& slot,
                   const UpdateStages::Swap& swap) {
    const double half = 0.46 * slot.width();
    for (const auto& [replica, left] :
         {std::pair(&swap.colder, slot.center().x() - half), {&swap.hotter, slot.center().x()}}) {
        diagram.pictures.push_back(
            replicaPicture(view, {left + 0.12 * half, 0.05, 0.76 * half, 0.4}, *replica));
        diagram.labels.push_back({{left, 0.49, half, 0.25}, decimals(replica->energy, 0)});
    }
    Diagram::Label outcome = outcomeLabel({slot.left(), 0.74, slot.width(), 0.25}, swap);
    outcome.text = chanceText(swap.chance) + (swap.accepted > 0 ? " yes" : " no");
    diagram.labels.push_back(std::move(outcome));
}

constexpr std::array kSwapColumns{0.0, 0.11, 0.22, 0.35, 0.46, 0.57, 0.7, 0.82, 1.0};

QRectF swapCell(const QRectF& row, int column) {
    return {kSwapColumns[column], row.top(), kSwapColumns[column + 1] - kSwapColumns[column],
            row.height()};
}

void addSwapRow(Diagram& diagram, const StageView& view, const QRectF& row,
                const UpdateStages::Swap& swap) {
    for (const auto& [replica, first] : {std::pair(&swap.colder, 0), {&swap.hotter, 3}}) {
        const double margin = 0.14 * row.height();
        diagram.pictures.push_back(replicaPicture(
            view, swapCell(row, first).adjusted(0.012, margin, -0.012, -margin), *replica));
        diagram.labels.push_back({swapCell(row, first + 1), decimals(replica->beta, 2)});
        diagram.labels.push_back(
            {swapCell(row, first + 2), decimals(replica->energy, 1), {Ink::Text}});
    }
    diagram.labels.push_back({swapCell(row, 6), chanceText(swap.chance), {Ink::Text}, true});
    diagram.labels.push_back(outcomeLabel(swapCell(row, 7), swap));
}

}  // namespace

Diagram hiddenStage(const StageView& view) {
    const UpdateStages& update = *view.update;
    const int focus = chosenOrBest(view.focus, update.units.size(),
                                   [&](int unit) { return -std::abs(update.hidden.input[unit]); });
    const QRectF row = view.brief ? QRectF(0.22, 0.08, 0.78, 0.6) : QRectF(0, 0.67, 1, 0.2);
    const double caption = view.brief ? 0.01 : 0.12;
    const QRectF image =
        view.brief ? QRectF(0.005, 0.04, 0.15, 0.68) : QRectF(0.35, 0.02, 0.3, 0.44);
    Diagram diagram;
    diagram.pictures.push_back(greyPicture(view, image, update.start, "visible v"));
    addHiddenUnits(diagram, view, row, true);
    for (int unit = 0; unit < std::ssize(diagram.units) && !view.brief; ++unit) {
        const QRectF slot = diagram.units[unit].area;
        const double chance = sigmoid(update.hidden.input[unit]);
        diagram.labels.push_back({{slot.left(), slot.bottom(), slot.width(), caption},
                                  decimals(chance, 2),
                                  {unit == focus ? Ink::Text : Ink::Muted},
                                  unit == focus});
        diagram.links.push_back({image.center(), slot.center(), view.ink, chance});
    }
    diagram.highlight = diagram.units[focus].area.adjusted(0, -0.01, 0, caption);
    if (view.brief) {
        addSign(diagram, {0.19, 0.38}, "→");
        diagram.labels.push_back({{0.005, 0.72, 0.15, 0.28}, "v"});
        diagram.labels.push_back({{0.22, 0.72, 0.78, 0.28}, "hidden h, ringed by its chance"});
    } else {
        const std::vector<float>& weights = update.units[focus].weights;
        diagram.labels.push_back({{0.02, 0.16, 0.31, 0.14}, "visible v"});
        addCaptioned(diagram,
                     {{0.7, 0.02, 0.3, 0.42},
                      view.pixels,
                      weights,
                      aroundZero(weights),
                      typeset(QString("weights of h_{%1}").arg(focus + 1))},
                     0.12);
    }
    diagram.formula =
        typeset(QString("p(h_{%1} = 1 | v) = σ(b_{%1} + Σ_{i} W_{%1,i} v_{i})").arg(focus + 1));
    explainDraw(diagram, update.hidden, focus);
    return diagram;
}

Diagram visibleStage(const StageView& view) {
    const UpdateStages::Layer& layer = view.update->visible;
    const int pixel = chosenOrBest(view.pixel, layer.state.size(), [&](int each) {
        return std::pair(layer.state[each] != view.update->start[each],
                         -std::abs(layer.input[each]));
    });
    std::vector<float> chances(layer.input.size());
    std::ranges::transform(layer.input, chances.begin(),
                           [](float input) { return static_cast<float>(sigmoid(input)); });
    const QRectF first =
        view.brief ? QRectF(0.64, 0.04, 0.15, 0.96) : QRectF(0.17, 0.45, 0.3, 0.55);
    const QRectF second = first.translated(view.brief ? 0.21 : 0.36, 0);
    const double caption = view.brief ? 0.28 : 0.12;
    Diagram diagram;
    addHiddenUnits(diagram, view, view.brief ? QRectF(0, 0.1, 0.58, 0.6) : QRectF(0, 0.11, 1, 0.18),
                   false);
    addCaptioned(diagram, greyPicture(view, first, chances, "p(v | h)"), caption);
    addCaptioned(diagram, greyPicture(view, second, layer.state, "new v"), caption);
    for (Diagram::Picture& picture : diagram.pictures) picture.markedCell = pixel;
    const QPointF centre = diagram.pictures[0].area.center();
    addSign(diagram, {(first.right() + second.left()) / 2, centre.y()}, "→");
    diagram.labels.push_back(
        {view.brief ? QRectF(0, 0.72, 0.58, 0.28) : QRectF(0, 0, 1, 0.11), "hidden h"});
    if (view.brief) addSign(diagram, {0.61, centre.y()}, "→");
    for (const Diagram::Unit& unit : diagram.units) {
        if (unit.on && !view.brief)
            diagram.links.push_back({unit.area.center(), centre, view.ink, 0.7});
    }
    diagram.formula =
        typeset(QString("p(v_{%1} = 1 | h) = σ(c_{%1} + Σ_{j} W_{j,%1} h_{j})").arg(pixel + 1));
    explainDraw(diagram, layer, pixel);
    return diagram;
}

Diagram swapsStage(const StageView& view) {
    const std::vector<UpdateStages::Swap>& swaps = view.update->swaps;
    const auto count = static_cast<int>(swaps.size());
    const int focus = std::min(view.focus.value_or(0), count - 1);
    constexpr double kHeader = 0.12;
    Diagram diagram;
    int column = 0;
    for (const char* name : {"colder", "β", "E", "hotter", "β′", "E′", "p"}) {
        if (!view.brief) diagram.labels.push_back({swapCell({0, 0, 1, kHeader}, column++), name});
    }
    for (int index = 0; index < count; ++index) {
        const double height = (1 - kHeader) / std::max(3, count);
        const QRectF slot = view.brief ? slotOf({0, 0, 1, 1}, index, std::max(3, count))
                                       : QRectF(0, kHeader + index * height, 1, height);
        (view.brief ? addSwapColumn : addSwapRow)(diagram, view, slot, swaps[index]);
        diagram.labels.push_back({.area = slot, .click = static_cast<float>(index + 1)});
        if (index == focus) diagram.highlight = slot;
        const QString name = QString("swap %1, ").arg(index + 1);
        diagram.figures.insert(diagram.figures.end(),
                               {{name + "colder energy", swaps[index].colder.energy},
                                {name + "hotter energy", swaps[index].hotter.energy},
                                {name + "probability", swaps[index].chance},
                                {name + "accepted", swaps[index].accepted}});
    }
    const auto& [colder, hotter, chance, accepted] = swaps[focus];
    diagram.formula = "p = min(1, exp((β − β′)(E − E′)))";
    diagram.numbers = "min(1, exp(" + decimals(colder.beta - hotter.beta, 3) + " × (" +
                      decimals(colder.energy, 1) + added(-hotter.energy, 1) + ")))" +
                      equalsChance(chance);
    return diagram;
}

Diagram weightsStage(const StageView& view) {
    const UpdateStages& update = *view.update;
    const int focus = chosenOrBest(view.focus, update.units.size(), [&](int each) {
        return aroundZero(update.units[each].change).high;
    });
    const UpdateStages::Unit& unit = update.units[focus];
    const int pixel = chosenOrBest(view.pixel, unit.change.size(),
                                   [&](int each) { return std::abs(unit.change[each]); });
    std::vector<float> changes;
    for (const UpdateStages::Unit& each : update.units)
        std::ranges::copy(each.change, std::back_inserter(changes));
    const ColourScale scale = aroundZero(changes);

    const QRectF first(0.02, 0.04, 0.27, view.brief ? 0.96 : 0.58);
    const double caption = view.brief ? 0.28 : 0.12;
    Diagram diagram;
    addCaptioned(diagram, greyPicture(view, first, unit.ofData, "data"), caption);
    addCaptioned(diagram, greyPicture(view, first.translated(0.345, 0), unit.ofSamples, "samples"),
                 caption);
    addCaptioned(diagram, {first.translated(0.69, 0), view.pixels, unit.change, scale, "ΔW"},
                 caption);
    for (Diagram::Picture& picture : diagram.pictures) picture.markedCell = pixel;
    addSign(diagram, {0.3275, diagram.pictures[0].area.center().y()}, "−");
    addSign(diagram, {0.6725, diagram.pictures[0].area.center().y()}, "→");
    for (int index = 0; index < std::ssize(update.units) && !view.brief; ++index) {
        const QRectF slot = slotOf({0, 0.68, 1, 0.32}, index, update.units.size());
        addCaptioned(diagram,
                     {slot.adjusted(0.01, 0.02, -0.01, 0), view.pixels, update.units[index].change,
                      scale, typeset(QString("h_{%1}").arg(index + 1))},
                     0.12);
        diagram.labels.push_back({.area = slot, .click = static_cast<float>(index + 1)});
        if (index == focus) diagram.highlight = slot;
    }
    diagram.formula =
        typeset(QString("ΔW_{%1,%2} = rate × (data’s h_{%1}v_{%2} − samples’ h_{%1}v_{%2})")
                    .arg(focus + 1)
                    .arg(pixel + 1));
    diagram.numbers = QString::number(update.rate, 'g', 3) + " × (" +
                      decimals(unit.ofData[pixel], 3) + " − " + decimals(unit.ofSamples[pixel], 3) +
                      (view.plainGradient ? ") = " : "), adjusted to ") +
                      smallText(unit.change[pixel]);
    diagram.figures = {{"unit", focus + 1},
                       {"pixel", pixel + 1},
                       {"rate", update.rate},
                       {"data", unit.ofData[pixel]},
                       {"samples", unit.ofSamples[pixel]},
                       {"change", unit.change[pixel]}};
    return diagram;
}

}  // namespace tempera
