#include <numeric>

#include "figure/scale.h"
#include "kinds/rbm/truth/couplings.h"
#include "panels/common/arm_view.h"
#include "panels/common/text.h"
#include "panels/rbm/pictures.h"

// What a model of an alignment has learned.
namespace tempera {
namespace {

const Key<int> kLogosOption({.key = "units",
                             .label = "Hidden units",
                             .fallback = 3,
                             .least = 1,
                             .most = 20,
                             .help = "How many are shown, those with the largest weights first."});

enum class ContactsAs : std::uint8_t { Map, List };
const Key<ContactsAs> kContactsOption(
    choiceOption("as", "Shown as", {{"map", "Map"}, {"list", "List"}},
                 "A map of all pairs, or the strongest in order."));

const Key<int> kSeparationOption(
    {.key = "apart",
     .label = "Sites apart",
     .fallback = 5,
     .least = 1,
     .most = 1000,
     .help = "Nearer pairs are left out, as neighbours in the chain touch anyway."});

Figure noSequences() {
    return nothingToShow("This is for a model of aligned sequences.");
}

// Only differences between a site's letters matter, so its weights are made to sum to zero.
std::vector<float> centredBySite(std::span<const float> weights, const Decoder& decoder) {
    std::vector<float> centred(weights.begin(), weights.end());
    for (const Decoder::Column& site : decoder.columns()) {
        const auto own = std::span(centred).subspan(site.units.begin, site.units.size());
        const float mean = std::reduce(own.begin(), own.end()) / static_cast<float>(own.size());
        for (float& weight : own) weight -= mean;
    }
    return centred;
}

// The largest letter of each stack is the furthest from zero. Those too small to read are left out.
Plot logoOf(std::span<const float> weights, const Decoder& decoder, double least) {
    Plot plot{.x = {.title = "Site",
                    .low = 0.5,
                    .high = static_cast<double>(decoder.columns().size()) + 0.5,
                    .whole = true},
              .y = {.title = "Weight", .low = 0, .high = 0, .labelled = false},
              .rules = {{Qt::Horizontal, 0}}};
    for (const Decoder::Column& site : decoder.columns()) {
        std::vector<int> letters(site.words.size());
        std::iota(letters.begin(), letters.end(), 0);
        std::ranges::sort(letters, {},
                          [&](int letter) { return std::abs(weights[site.units.begin + letter]); });
        std::array<double, 2> ends{};
        for (const int letter : letters) {
            const double weight = weights[site.units.begin + letter];
            if (!(std::abs(weight) > least)) continue;
            double& end = ends[weight > 0 ? 1 : 0];
            const QString text = qText(site.words[letter]);
            plot.boxes.push_back(
                {{site.feature + 0.54, std::min(end, end + weight), 0.92, std::abs(weight)},
                 inkOfLetter(site.words[letter][0], site.words.size() > 10),
                 text,
                 weight,
                 text,
                 true});
            end += weight;
        }
        plot.y.low = std::min(plot.y.low, ends[0]);
        plot.y.high = std::max(plot.y.high, ends[1]);
    }
    if (plot.y.high == plot.y.low) plot.y.high = 1;
    return plot;
}

Figure drawLogos(const Scene& scene, const Settings& view) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    if (!learnsSequences(arm.data)) return noSequences();
    const auto filters = arm.frameAt(frames::kFilters, scene.cursor);
    if (!filters) return nothingYet();
    const auto decoder = Decoder::of(arm.data);
    std::vector<std::pair<double, int>> sizes(filters->extent(0));
    for (int unit = 0; unit < filters->extent(0); ++unit) {
        const std::vector<float> weights = centredBySite(filters->row(unit), *decoder);
        sizes[unit] = {-std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0),
                       unit};
        if (std::isnan(sizes[unit].first)) sizes[unit].first = 0;
    }
    std::ranges::sort(sizes);
    sizes.resize(std::min<std::size_t>(sizes.size(), view[kLogosOption]));
    Figure figure{.note =
                      "Letters above the line excite the unit, and a bar is a gap. Those under a "
                      "quarter of its largest weight are left out."};
    for (const auto& [size, unit] : sizes) {
        const std::vector<float> weights = centredBySite(filters->row(unit), *decoder);
        const double largest = std::max(std::ranges::max(weights), -std::ranges::min(weights));
        figure.blocks.push_back({"Hidden unit " + QString::number(unit + 1),
                                 {Ink::Arm, scene.arm},
                                 "largest weight " + decimals(largest, 2),
                                 logoOf(weights, *decoder, largest / 4)});
    }
    return figure;
}

struct SitePair {
    float strength;
    int first;
    int second;
};

std::vector<SitePair> strongestPairs(const FrameView<float>& couplings, int apart) {
    std::vector<SitePair> pairs;
    for (int first = 0; first < couplings.extent(0); ++first) {
        for (int second = first + apart; second < couplings.extent(0); ++second)
            pairs.push_back({couplings.row(first)[second], first + 1, second + 1});
    }
    std::ranges::sort(pairs, {}, [](const SitePair& pair) {
        return std::tuple(-pair.strength, pair.first, pair.second);
    });
    pairs.resize(std::min<std::size_t>(pairs.size(), couplings.extent(0)));
    return pairs;
}

Figure drawContacts(const Scene& scene, const Settings& view) {
    const ArmRecording& arm = scene.arms()[scene.arm];
    if (!learnsSequences(arm.data)) return noSequences();
    const auto couplings = arm.frameAt(frames::kCouplings, scene.cursor);
    if (std::ssize(arm.data.units.siteSizes()) > Couplings::kMostSites)
        return nothingToShow("Contacts are found for at most 1,000 sites.");
    if (!couplings) return nothingYet();
    const std::vector<SitePair> pairs = strongestPairs(*couplings, view[kSeparationOption]);
    if (pairs.empty()) return nothingToShow("No two sites are so far apart.");
    const QString which = "The " + qCounted(std::ssize(pairs), "pair") +
                          " that the model couples most, of those at least " +
                          qCounted(view[kSeparationOption], "site") + " apart.";
    if (view[kContactsOption] == ContactsAs::List) {
        Table table{.header = {{"Rank"}, {"Site"}, {"Other site"}, {"Coupling"}}};
        for (const auto& [strength, first, second] : pairs) {
            table.rows.push_back({{QString::number(table.rows.size() + 1)},
                                  numberCell(first, 0),
                                  numberCell(second, 0),
                                  numberCell(strength, 3)});
        }
        return {.blocks = {armBlock(scene, scene.arm, {}, std::move(table))}, .note = which};
    }
    const int sites = couplings->extent(0);
    const Axis axis{.title = "Site", .low = 0.5, .high = sites + 0.5, .whole = true};
    Axis range;
    // The few strongest would wash out the rest.
    enclose(range, 0, std::max(pairs[pairs.size() / 10].strength, 1e-6F));
    Raster raster{{0.5, 0.5, 1.0 * sites, 1.0 * sites},
                  {sites, sites},
                  {couplings->values.begin(), couplings->values.end()},
                  {ColourScale::Terrain, 0, range.high, "Coupling"}};
    // One half of the square is left to the dots.
    for (int cell = 0; cell < sites * sites; ++cell) {
        if (cell / sites < cell % sites) raster.values[cell] = 0;
    }
    Curve dots{
        "Predicted contacts", {Ink::Arm, scene.arm}, sites > 100 ? Curve::Dots : Curve::Beads};
    for (const SitePair& pair : pairs) dots.points.emplace_back(pair.second, pair.first);
    Figure figure{.colourBar = raster.scale, .note = "Dots: t" + which.mid(1)};
    figure.blocks.push_back(armBlock(scene, scene.arm, {},
                                     Plot{.x = axis,
                                          .y = axis,
                                          .curves = {dots},
                                          .raster = std::move(raster),
                                          .tellsCurves = false}));
    // They are found seldom, so an exported figure must say of which model they are.
    if (couplings->step < std::min(scene.cursor, arm.step))
        figure.blocks[0].heading += " at " + qText(stepInWords(arm.settings, couplings->step));
    return figure;
}

}  // namespace

Panel logosPanel() {
    return {.name = "logos",
            .title = "Logos of the hidden units",
            .help =
                "Each letter is as tall as its weight at that site. Sites that share a unit vary "
                "together.",
            .options = {kLogosOption},
            .draw = drawLogos};
}

Panel contactsPanel() {
    return {.name = "contacts",
            .title = "Contact map",
            .help = "Sites that the model couples strongly tend to touch in the folded molecule.",
            .options = {kContactsOption, kSeparationOption},
            .draw = drawContacts,
            .isSquare = true};
}

}  // namespace tempera
