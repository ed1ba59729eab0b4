#include "engine/grid/grid.h"
#include "engine/kind.h"
#include "panels/common/text.h"
#include "panels/grid/grid_view.h"

// The heat map: one swept key across, and every combination of the others down.
namespace tempera {
namespace {

const TextKey kAcrossOption(
    {.key = "across",
     .label = "Across",
     .automatic = "the last swept key",
     .help = "The swept key of the columns. The arms and the other keys make the rows."});

// The last swept key comes first. Seeds are spread out only where nothing else is swept.
std::vector<Choice> acrossChoices(const Scene& scene) {
    std::vector<Choice> choices;
    std::vector<Choice> seeds;
    for (const auto& [key, value] : scene.arms().front().cell->values) {
        std::vector<Choice>& list = isSeedKey(key) ? seeds : choices;
        list.insert(list.begin(), {key, experimentSchema().at(key).label});
    }
    choices.insert(choices.end(), seeds.begin(), seeds.end());
    return choices;
}

int placeAmong(std::vector<QString>& names, const QString& name) {
    const auto place = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (place == std::ssize(names)) names.push_back(name);
    return place;
}

struct MapTile {
    const GridGroup* group = nullptr;
    std::vector<int> cells;
};

struct MapGrid {
    QString downTitle;
    std::vector<QString> columns;
    std::vector<QString> rows;
    std::map<std::pair<int, int>, MapTile> tiles;  // By row and column.
};

MapGrid mapGridOf(const Scene& scene, const std::string& across) {
    const GridResults& results = scene.grid->results;
    std::vector<std::string> down = results.keys;
    std::erase(down, across);
    const bool withArm = results.severalArms || down.empty();
    QStringList titles;
    if (withArm) titles << "Arm";
    for (const std::string& key : down) titles << qText(experimentSchema().at(key).label);

    MapGrid grid{.downTitle = titles.join(", ")};
    for (const GridGroup& group : results.groups) {
        QStringList parts;
        if (withArm) parts << qText(group.arm);
        for (const std::string& key : down)
            parts << (group.values.has(key) ? qText(toText(group.values.at(key))) : "–");
        const int row = placeAmong(grid.rows, parts.join(", "));
        for (const int cell : group.cells) {
            const Settings& settings = scene.arms()[cell].settings;
            const Settings& holder = group.values.has(across) ? group.values : settings;
            const QString value = holder.has(across) ? qText(toText(holder.at(across))) : "–";
            MapTile& tile = grid.tiles[{row, placeAmong(grid.columns, value)}];
            tile.group = &group;
            tile.cells.push_back(cell);
        }
    }
    return grid;
}

Axis axisOfNames(const QString& title, const std::vector<QString>& names) {
    Axis axis{.title = title, .high = static_cast<double>(names.size()), .namesCells = true};
    for (const QString& name : names)
        axis.ticks.push_back({static_cast<double>(axis.ticks.size()) + 0.5, name});
    return axis;
}

// A few failures would otherwise leave all the other cells one colour.
ColourScale scaleWithoutOutliers(std::vector<float> values, const QString& title, bool& cutOff) {
    std::erase_if(values, [](float value) { return !std::isfinite(value); });
    if (values.empty()) return {ColourScale::Heat, 0, 1, title};
    std::ranges::sort(values);
    const float lower = values[values.size() / 4];
    const float upper = values[values.size() * 3 / 4];
    const float reach = upper > lower ? 3 * (upper - lower) : values.back() - values.front();
    const float low = *std::ranges::lower_bound(values, lower - reach);
    const float high = *std::prev(std::ranges::upper_bound(values, upper + reach));
    cutOff = low > values.front() || high < values.back();
    return {ColourScale::Heat, low, high, title};
}

// Differences that the seeds alone would make get only a small part of the colours.
void widenBeyondNoise(ColourScale& scale, const std::vector<Spread>& spreads) {
    constexpr double kLeastSpan = 20;  // In standard errors of a typical mean.
    std::vector<double> errors;
    for (const Spread& spread : spreads) {
        if (spread.count > 1) errors.push_back(spread.sd / std::sqrt(spread.count));
    }
    if (errors.empty()) return;
    std::ranges::sort(errors);
    const double lacking = kLeastSpan * errors[errors.size() / 2] - (scale.high - scale.low);
    scale.low -= std::max(0.0, lacking / 2);
    scale.high += std::max(0.0, lacking / 2);
}

Raster::Caption captionOf(const Scene& scene, const MapTile& tile, const Spread& spread,
                          const NumberFormat& format) {
    GridGroup part{.cells = tile.cells};
    for (const int cell : tile.cells) {
        const ArmRecording& arm = scene.arms()[cell];
        if (arm.hasEnded()) ++(arm.diverged ? part.diverged : part.finished);
    }
    const bool isWholeGroup = tile.cells.size() == tile.group->cells.size();
    const QString verdict = isWholeGroup ? qText(tile.group->mark()) : QString();
    Raster::Caption caption{
        .name = qText(isWholeGroup ? scene.grid->results.label(*tile.group)
                                   : scene.arms()[tile.cells[0]].name),
        .text = format(spread.mean),
        .detail = joinedRemarks(
            {format(spread.mean) + (spread.count > 1 ? " ± " + format(spread.sd) : ""),
             qText(part.status()), verdict}),
        .outlined = !verdict.isEmpty(),
        .failed = part.diverged > 0};
    if (part.finished == 0) {
        caption.text = part.diverged > 0 ? "diverged" : "unfinished";
    } else if (part.finished < std::ssize(tile.cells)) {
        caption.text += '*';
    }
    return caption;
}

Figure drawGridMap(const Scene& scene, const Settings& view) {
    Figure figure;
    const std::string metric = chosenMetric(scene, view, figure);
    const std::vector<Choice> keys = acrossChoices(scene);
    auto across = view.has(kAcrossOption)
                      ? std::ranges::find(keys, view[kAcrossOption], &Choice::value)
                      : keys.begin();
    if (across == keys.end()) {
        across = keys.begin();
        figure.unmet =
            qText(view[kAcrossOption] + " is not swept, so " + across->value + " goes across");
    }
    const MapGrid grid = mapGridOf(scene, across->value);
    const QSize size(static_cast<int>(grid.columns.size()), static_cast<int>(grid.rows.size()));
    std::vector<Spread> spreads(grid.columns.size() * grid.rows.size());
    const auto indexOf = [&](std::pair<int, int> place) {
        return place.first * size.width() + place.second;
    };
    for (const auto& [place, tile] : grid.tiles)
        spreads[indexOf(place)] = spreadOf(*scene.recording, tile.cells, metric);

    const NumberFormat format(spreads);
    Raster raster{.area = {{}, QSizeF(size)}, .cells = size};
    for (const Spread& spread : spreads) raster.values.push_back(static_cast<float>(spread.mean));
    raster.captions.resize(spreads.size());
    for (const auto& [place, tile] : grid.tiles)
        raster.captions[indexOf(place)] = captionOf(scene, tile, spreads[indexOf(place)], format);
    bool cutOff = false;
    raster.scale = scaleWithoutOutliers(raster.values, metricTitle(scene, metric), cutOff);
    if (isSeedKey(across->value)) {
        figure.help = "The last value of each setting, for each seed.";
        for (const auto& [place, tile] : grid.tiles) {
            Spread& noise = spreads[indexOf(place)];
            noise = spreadOf(*scene.recording, tile.group->cells, metric);
        }
    }
    widenBeyondNoise(raster.scale, spreads);
    figure.colourBar = raster.scale;

    QStringList notes{winnerNote(*scene.grid)};
    if (std::ranges::any_of(raster.captions, &Raster::Caption::outlined))
        notes << "Outlined: clearly the best, overall or of its arm.";
    if (std::ranges::any_of(raster.captions,
                            [](const auto& caption) { return caption.text.endsWith('*'); }))
        notes << "* Not all of its seeds.";
    if (cutOff) notes << "Outliers take the colour of the bar's end.";
    figure.note = notes.join(' ');

    Plot plot{.x = axisOfNames(qText(across->label), grid.columns),
              .y = axisOfNames(grid.downTitle, grid.rows),
              .raster = std::move(raster)};
    plot.y.reversed = true;
    figure.blocks.push_back({.content = std::move(plot)});
    return figure;
}

}  // namespace

Panel gridMapPanel() {
    return {.name = "sweep-map",
            .title = "Heat map",
            .help = "The last value of each setting, as the mean over its seeds.",
            .options = {kMetricOption, kAcrossOption},
            .draw = drawGridMap,
            .needsGrid = true,
            .offers = [](const Scene& scene, std::string_view key) {
                return key == kMetricOption.key ? metricChoices(scene) : acrossChoices(scene);
            }};
}

}  // namespace tempera
