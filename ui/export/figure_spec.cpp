#include "export/figure_spec.h"

#include "engine/experiment/experiment_file.h"
#include "engine/kind.h"
#include "export/formats.h"
#include "figure/markup.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "settings/toml_settings.h"
#include "system/paths.h"

namespace tempera {
namespace {

constexpr double kUnitsPerMillimetre = Sheet::kUnitsPerInch / 25.4;
constexpr double kUnitsPerPoint = Sheet::kUnitsPerInch / 72;

struct PageStyle {
    double width;   // In millimetres.
    double height;  // Likewise; 0 if it follows from the rows.
    double fontPoints;
    int columns;
};

PageStyle pageStyleOf(SheetStyle style, int panels) {
    const int square = static_cast<int>(std::ceil(std::sqrt(panels)));
    if (style == SheetStyle::Slide) return {254, 143, panels > 2 ? 11.0 : 15.0, square};
    if (style == SheetStyle::OneColumn || (style != SheetStyle::TwoColumns && panels == 1))
        return {85, 0, 8, 1};
    return {178, 0, 8, std::min(panels, 2)};
}

// A guess from the number of letters, as no font is at hand yet.
int linesOfLegend(const Figure& figure, double widthInEms) {
    int lines = 0;
    double room = 0;
    for (const LegendEntry& entry : figure.legend) {
        const double needed = 3 + 0.5 * static_cast<double>(entry.label.size());
        if (needed > room) {
            ++lines;
            room = widthInEms;
        }
        room -= needed;
    }
    return lines;
}

// The height of a row at which no table or legend among the figures is cut short.
double uncutHeight(const Sheet& sheet, double width) {
    constexpr double kTitleAndNote = 9;  // Lines, a table's header among them.
    constexpr double kLegendShare = 0.3;
    double lines = 0;
    for (const Figure& figure : sheet.figures) {
        lines = std::max(lines, linesOfLegend(figure, width / sheet.style.em()) / kLegendShare + 2);
        if (!isTable(figure)) continue;
        const auto rows = std::ssize(std::get<Table>(figure.blocks.front().content).rows);
        lines = std::max(lines, static_cast<double>(rows) + kTitleAndNote);
    }
    return 1.3 * sheet.style.em() * lines;
}

QSizeF sizeOf(const Settings& layout, const PageStyle& page, const Sheet& sheet) {
    const int columns = sheet.columns;
    const int rows = divideRoundingUp(static_cast<int>(sheet.figures.size()), columns);
    const double unit =
        layout[kLayoutUnit] == LengthUnit::Inches ? Sheet::kUnitsPerInch : kUnitsPerMillimetre;
    const double width =
        layout.has(kLayoutWidth) ? layout[kLayoutWidth] * unit : page.width * kUnitsPerMillimetre;
    const double rowHeight =
        std::min(0.76 * width / columns, 0.52 * std::max(width, 125 * kUnitsPerMillimetre));
    const double grown =
        std::min(rows * uncutHeight(sheet, width / columns), 1999 * kUnitsPerMillimetre);
    const double usual =
        page.height > 0 ? width * page.height / page.width : std::max(rows * rowHeight, grown);
    const QSizeF size(width, layout.has(kLayoutHeight) ? layout[kLayoutHeight] * unit : usual);
    const QSizeF millimetres = size / kUnitsPerMillimetre;
    const bool narrow = millimetres.width() < 25.0 * columns;
    if (narrow || millimetres.height() < 20.0 * rows ||
        std::max(millimetres.width(), millimetres.height()) > 2000) {
        refuseSetting(
            narrow || millimetres.width() > 2000 ? kLayoutWidth.key : kLayoutHeight.key,
            "a width and height of {:.4g} x {:.4g} mm cannot be used: each panel needs 25 x 20 "
            "mm, and no side may exceed 2,000 mm",
            millimetres.width(), millimetres.height());
    }
    return size;
}

// The values that each swept key takes.
std::string describeGrid(const Recording& recording) {
    Experiment grid;
    for (const auto& [key, value] : recording.arms.front().cell->values)
        grid.grid.push_back({key, {}});
    for (const ArmRecording& arm : recording.arms) {
        if (!arm.cell) continue;
        for (const auto& [key, value] : arm.cell->values) {
            const auto axis = std::ranges::find(grid.grid, key, &GridAxis::key);
            if (axis != grid.grid.end() && std::ranges::count(axis->values, value) == 0)
                axis->values.push_back(value);
        }
    }
    grid.arms.clear();
    return toToml(grid) + '\n';
}

QString describeRun(const Recording& recording) {
    std::string text = recording.isGrid() ? describeGrid(recording) : "";
    const GridCell* previous = nullptr;
    for (const ArmRecording& arm : recording.arms) {
        // The first cell of an arm stands for the rest.
        if (arm.cell && previous && previous->arm == arm.cell->arm) continue;
        previous = arm.cell ? &*arm.cell : nullptr;
        text += fmt::format("[[arm]]\nname = {}\n{}\n", toToml(Value(arm.name)),
                            toToml(arm.settings, experimentSchema()));
        for (const Change& change : arm.changes) {
            text += fmt::format("[[change]]\narm = {}\nstep = {}\n{}\n", toToml(Value(arm.name)),
                                change.step, toToml(change.settings, experimentSchema()));
        }
    }
    return qText(text);
}

QString remarksOf(const Figure& figure) {
    QStringList sentences;
    for (const Block& block : figure.blocks) {
        if (!block.remark.isEmpty())
            sentences << (block.heading.isEmpty() ? "" : block.heading + ": ") + block.remark + '.';
    }
    if (figure.banner) sentences << figure.banner->words + ". " + figure.banner->reason;
    sentences << figure.note;
    return sentences.join(' ').trimmed();
}

QString describeSeeds(const Recording& recording) {
    if (!recording.arms.front().settings.has(kSeed)) return qText(recording.arms.front().data.name);
    QStringList seeds;
    for (const ArmRecording& arm : recording.arms) seeds << QString::number(arm.settings[kSeed]);
    seeds.removeDuplicates();
    return "seed " + seeds.join(", ");
}

}  // namespace

Settings FigureSpec::completedLayout() const {
    return layoutSchema().overlaid(layoutSchema().defaults(), layout);
}

void FigureSpec::set(std::string_view assignment) {
    if (constexpr std::string_view kStart = "arms."; assignment.starts_with(kStart)) {
        const std::size_t end = assignment.rfind('.', assignment.find('='));
        if (end < kStart.size()) refuse("write arms.NAME.KEY=VALUE, such as arms.PCD.colour=red");
        const auto [name, value] = parseAssignment(assignment.substr(end + 1), figureArmSchema());
        arms[std::string(assignment.substr(kStart.size(), end - kStart.size()))].set(name, value);
        return;
    }
    const std::string key(assignment.substr(0, assignment.find_first_of(" =")));
    const auto dot = key.find('.');
    const std::string only = dot == std::string::npos ? "" : panelNamed(key.substr(0, dot)).name;
    const std::size_t skipped = only.empty() ? 0 : dot + 1;
    bool taken = false;
    std::vector<std::string> keys;
    for (PanelChoice& panel : panels) {
        const Schema schema = viewSchemaOf(panel.name);
        if (!only.empty() && only != panel.name) continue;
        for (const Setting& setting : schema.all()) keys.push_back(setting.key);
        if (!schema.find(key.substr(skipped))) continue;
        const auto [name, value] = parseAssignment(assignment.substr(skipped), schema);
        panel.view.set(name, value);
        taken = true;
    }
    if (taken) return;
    if (!layoutSchema().find(key)) {
        for (const Setting& setting : layoutSchema().all()) keys.push_back(setting.key);
        refuse("neither the page nor the chosen figures have a setting \"{}\".{}", key,
               suggestion(key, keys));
    }
    const auto [name, value] = parseAssignment(assignment, layoutSchema());
    layout.set(name, value);
}

void FigureSpec::convertTo(const std::string& unitName) {
    const LengthUnit unit = kLayoutUnit.decoded(unitName);
    if (unit == completedLayout()[kLayoutUnit]) return;
    const double factor = unit == LengthUnit::Inches ? 1 / 25.4 : 25.4;
    for (const Key<double>* side : {&kLayoutWidth, &kLayoutHeight}) {
        if (const std::optional<double> length = layout.find(*side))
            layout.set(*side, std::min(side->most, std::round(100 * *length * factor) / 100));
    }
    layout.set(kLayoutUnit, unit);
}

FigureSpec FigureSpec::showing(const std::vector<std::string>& names) const {
    FigureSpec spec{runs, layout, {}, arms};
    if (names.size() > kMostPanels) refuse("a figure can have at most {} panels", kMostPanels);
    for (const std::string& name : names) {
        const auto known = std::ranges::find(panels, panelNamed(name).name, &PanelChoice::name);
        spec.panels.push_back(known == panels.end() ? PanelChoice{name, {}} : *known);
    }
    if (!panels.empty() && spec.panels.size() != panels.size()) {
        for (const std::string& key : {kLayoutWidth.key, kLayoutHeight.key, kLayoutColumns.key})
            spec.layout.erase(key);
    }
    return spec;
}

FigureSpec parseFigureSpec(std::string_view text, const std::filesystem::path& folder) {
    const toml::table root = parseToml(text);
    FigureSpec spec{.layout = settingsIn(root, layoutSchema(), {"runs", "panel", "arms"})};
    for (const toml::table* table : tablesIn(root, "arms")) {
        if (!(*table)["name"].is_string())
            atLineOf(*table, [] { refuse("an arm needs its name, such as name = \"PCD\""); });
        spec.arms[(*table)["name"].value_or(std::string())] =
            settingsIn(*table, figureArmSchema(), {"name"});
    }
    if (const toml::node* runs = root.get("runs")) {
        if (!runs->is_array() || !runs->is_homogeneous(toml::node_type::string)) {
            atLineOf(*runs,
                     [] { refuse("runs must be a list of files, such as [\"a.tempera\"]"); });
        }
        for (const toml::node& run : *runs->as_array())
            spec.runs.push_back(folder / asPath(run.value_or(std::string())));
    }
    for (const toml::table* table : tablesIn(root, "panel")) {
        const Panel* panel = atLineOf(*table, [&] {
            if (spec.panels.size() == FigureSpec::kMostPanels)
                refuse("a figure can have at most {} panels", spec.panels.size());
            if (!(*table)["name"].is_string())
                refuse("a panel needs a name, such as name = \"likelihood\"");
            return &panelNamed((*table)["name"].value_or(std::string()));
        });
        spec.panels.push_back({panel->name, settingsIn(*table, panel->viewSchema(), {"name"})});
    }
    return spec;
}

std::string toToml(const FigureSpec& spec, const std::filesystem::path& folder) {
    std::string text;
    for (const std::filesystem::path& run : spec.runs) {
        text += (text.empty() ? "runs = [" : ", ") +
                toToml(Value(asText(run.lexically_proximate(folder))));
    }
    if (!text.empty()) text += "]\n";
    text += toToml(spec.layout, layoutSchema());
    for (const auto& [name, choice] : spec.arms) {
        text += fmt::format("\n[[arms]]\nname = {}\n{}", toToml(Value(name)),
                            toToml(choice, figureArmSchema()));
    }
    for (const PanelChoice& panel : spec.panels) {
        text += fmt::format("\n[[panel]]\nname = \"{}\"\n{}", panel.name,
                            toToml(panel.view, viewSchemaOf(panel.name)));
    }
    return text;
}

FigureSpec figureOf(const Experiment& experiment) {
    const Settings base = experiment.baseSettings();
    const auto itemsIn = [&](const TextKey& key, QChar separator) {
        std::vector<std::string> items;
        for (const QString& item : qText(base[key]).split(separator)) {
            if (!item.trimmed().isEmpty()) items.push_back(item.trimmed().toStdString());
        }
        return items;
    };
    FigureSpec spec =
        within(kFigure.key, [&] { return FigureSpec().showing(itemsIn(kFigure, ',')); });
    if (spec.panels.empty()) return spec;
    for (const std::string& assignment : itemsIn(kFigureOptions, ';'))
        within(kFigureOptions.key, [&] { spec.set(assignment); });
    return spec;
}

FigureSpec savedFigureOf(const std::string& text, const Recording& recording) {
    FigureSpec spec = parseFigureSpec(text);
    const std::vector<std::string> names = armNamesIn(recording);
    std::erase_if(spec.arms,
                  [&](const auto& arm) { return std::ranges::count(names, arm.first) == 0; });
    return spec;
}

Scene sceneFor(const FigureSpec& spec, const Recording& recording) {
    Scene scene{.recording = &recording, .isStill = true};
    if (spec.layout.has(kLayoutAt)) {
        if (spec.layout[kLayoutAt] > recording.step()) {
            refuseSetting(kLayoutAt,
                          "the run has only reached step {}, so it cannot be shown at {}",
                          withCommas(recording.step()), withCommas(spec.layout[kLayoutAt]));
        }
        scene.cursor = spec.layout[kLayoutAt];
    }
    if (!spec.layout.has(kLayoutArm)) return scene;
    std::vector<std::string> names;
    names.reserve(recording.arms.size());
    for (const ArmRecording& arm : recording.arms) names.push_back(arm.name);
    const std::string& wanted = spec.layout[kLayoutArm];
    auto found = std::ranges::find(names, wanted);
    if (found == names.end()) {
        // Among several runs, the name may leave out the run's label.
        found = std::ranges::find_if(
            names, [&](const std::string& name) { return name.ends_with(": " + wanted); });
    }
    scene.arm = static_cast<int>(found - names.begin());
    if (scene.arm == scene.armCount())
        refuseSetting(kLayoutArm, "there is no arm \"{}\".{}", wanted, suggestion(wanted, names));
    return scene;
}

Sheet composeSheet(const FigureSpec& spec, const Scene& scene) {
    const auto count = static_cast<int>(spec.panels.size());
    if (count == 0) refuse("no panel is chosen");
    const Settings layout = spec.completedLayout();
    Recording chosen;
    const Scene shown = withArmChoices(scene, spec.arms, chosen);
    std::vector<Figure> figures;
    QStringList caption;
    for (const auto& [name, view] : spec.panels) {
        Figure& figure = figures.emplace_back(panelNamed(name).figure(shown, view));
        if (figure.blocks.empty() && shown.armCount() < scene.armCount()) {
            figure.note = "The arms that are shown have nothing for this panel.";
            figure.unmet = "there is nothing to show without the hidden arms";
        }
        if (figure.blocks.empty() || view.has(kNotesOption) || isTable(figure)) continue;
        if (const QString remarks = remarksOf(figure); !remarks.isEmpty())
            caption << plainText(figure.title + (figure.title.endsWith('?') ? " " : ". ") +
                                 remarks);
        Settings bare = view;
        bare.set(kNotesOption, false);
        figure = panelNamed(name).figure(shown, bare);
    }
    const PageStyle page = pageStyleOf(layout[kLayoutStyle], count);

    Sheet sheet{.figures = std::move(figures),
                .columns = std::min(count, layout.find(kLayoutColumns).value_or(page.columns)),
                .titled = layout[kLayoutTitles],
                .lettered = layout[kLayoutLetters] && count > 1,
                .style = layout[kLayoutDark] ? Style::dark() : Style::light(),
                .caption = caption.join('\n'),
                .seeds = describeSeeds(*scene.recording),
                .settings = describeRun(*scene.recording)};
    sheet.style.fontPixels =
        qRound(kUnitsPerPoint * layout.find(kLayoutFont).value_or(page.fontPoints));
    sheet.style.lineWidth = sheet.style.em() / 10.5;
    if (!sheet.style.isDark) {
        // Print wants more contrast than a screen.
        sheet.style.text = Qt::black;
        sheet.style.muted = QColor(0x484848);
        sheet.style.grid = QColor(0xE4E4E4);
    }
    sheet.style.forExport = true;
    sheet.style.typeface = layout[kLayoutTypeface];
    sheet.style.gridLines = layout[kLayoutGrid];
    sheet.style.legendPlace = layout[kLayoutLegend];
    sheet.style.greyscale = layout[kLayoutStyle] == SheetStyle::Greyscale;
    sheet.size = sizeOf(layout, page, sheet);
    return sheet;
}

}  // namespace tempera
