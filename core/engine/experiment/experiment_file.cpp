
#include "engine/experiment/experiment_file.h"

#include <fmt/format.h>

#include "engine/kind.h"
#include "formats/tables/text_lines.h"
#include "record/run_keys.h"
#include "settings/toml_settings.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

Value anchored(const Setting& setting, const Value& value, const fs::path& folder) {
    if (setting.type != SettingType::Source || setting.choice(toText(value))) return value;
    std::error_code ignored;
    return asText(fs::absolute(folder / asPath(toText(value)), ignored).lexically_normal());
}

Settings experimentSettingsIn(const toml::table& table, const fs::path& folder,
                              std::initializer_list<std::string_view> others) {
    Settings settings;
    for (const auto& [key, value] : settingsIn(table, experimentSchema(), others)) {
        settings.set(key, anchored(experimentSchema().at(key), value, folder));
    }
    return settings;
}

Step stepIn(const toml::table& table) {
    static const Setting kStep{.key = "step", .type = SettingType::Integer, .most = 1e12};
    const toml::node* step = table.get("step");
    if (!step) refuse("a step is missing, such as step = 1000");
    return std::get<Step>(kStep.checked(valueOf(*step, "step")));
}

std::string textIn(const toml::table& table, std::string_view key) {
    const auto text = table[key].value<std::string>();
    if (!text) refuse("{0} must be given as text, such as {0} = \"PCD\"", key);
    return *text;
}

void readArm(const toml::table& table, const fs::path& folder, Experiment& experiment) {
    const Settings overrides = experimentSettingsIn(table, folder, {"name", "from"});
    atLineOf(table, [&] {
        if (table.contains("from")) {
            const toml::table* from = table["from"].as_table();
            if (!from || from->size() != 2)
                refuse("write a branch as from = {{ arm = \"PCD\", step = 1000 }}");
            experiment.addBranch(experiment.indexOf(textIn(*from, "arm")), textIn(table, "name"),
                                 {stepIn(*from), overrides});
            return;
        }
        experiment.addArm({textIn(table, "name"), {}, {}});
        for (const auto& [key, value] : overrides) {
            experiment.setForArm(experiment.arms.size() - 1, key, value);
        }
    });
}

// Gives the arm the changes that name it or no arm.
void readChanges(const std::vector<const toml::table*>& tables, Arm& arm) {
    for (const toml::table* table : tables) {
        if ((*table)["arm"].value_or(arm.name) != arm.name) continue;
        const Settings settings = settingsIn(*table, experimentSchema(), {"step", "arm"});
        atLineOf(*table, [&] { addChange(arm.changes, {stepIn(*table), settings}); });
    }
}

using SweptList = std::pair<std::string, const toml::node*>;

void collectLists(const toml::table& table, const std::string& prefix,
                  std::vector<SweptList>& lists) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + std::string(name.str());
        if (node.is_table() && !experimentSchema().find(key)) {
            collectLists(*node.as_table(), key + '.', lists);
        } else {
            lists.emplace_back(key, &node);
        }
    }
}

void readGrid(const toml::node& grid, const fs::path& folder, Experiment& experiment) {
    if (!grid.is_table())
        atLineOf(grid, [] { refuse("write a sweep as [sweep], with lines like seed = [1, 2]"); });
    std::vector<SweptList> lists;
    collectLists(*grid.as_table(), "", lists);
    // The parser sorts keys by name, but the order in which they were written shapes the grid.
    std::ranges::sort(lists, [](const SweptList& first, const SweptList& second) {
        return first.second->source().begin < second.second->source().begin;
    });
    for (const SweptList& list : lists) {
        atLineOf(*list.second, [&] {
            const Setting& setting = experimentSchema().at(list.first);
            const toml::array* array = list.second->as_array();
            if (!array || array->empty())
                refuse("the sweep of {} needs a list of values in brackets", setting.key);
            std::vector<Value> values;
            for (const toml::node& node : *array)
                values.push_back(
                    anchored(setting, setting.checked(valueOf(node, setting.key)), folder));
            experiment.vary(setting.key, std::move(values));
        });
    }
}

// Splits at the commas that are outside brackets and quotes.
std::vector<std::string_view> itemsOf(std::string_view list) {
    std::vector<std::string_view> items;
    int depth = 0;
    char quote = 0;
    std::size_t start = 0;
    for (std::size_t index = 0; index < list.size(); ++index) {
        const char letter = list[index];
        if (quote != 0) {
            if (letter == quote) quote = 0;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else if (letter == '[' || letter == ']') {
            depth += letter == '[' ? 1 : -1;
        } else if (letter == ',' && depth == 0) {
            items.push_back(list.substr(start, index - start));
            start = index + 1;
        }
    }
    if (!withoutSpaceAround(list.substr(start)).empty()) items.push_back(list.substr(start));
    return items;
}

}  // namespace

Experiment parseExperiment(std::string_view text, const fs::path& folder) {
    const toml::table root = parseToml(text);
    Experiment experiment;
    experiment.base = experimentSettingsIn(root, folder, {"arm", "change", "sweep"});
    const auto arms = tablesIn(root, "arm");
    const auto changes = tablesIn(root, "change");
    if (arms.empty()) {
        readChanges(changes, experiment.arms.front());
    } else {
        experiment.arms.clear();
    }
    // Arm by arm, so that a branch inherits its parent's changes.
    for (const toml::table* table : arms) {
        readArm(*table, folder, experiment);
        readChanges(changes, experiment.arms.back());
    }
    for (const toml::table* table : changes) {
        if (table->contains("arm"))
            atLineOf(*table, [&] { experiment.indexOf(textIn(*table, "arm")); });
    }
    if (const toml::node* grid = root.get("sweep")) readGrid(*grid, folder, experiment);
    return experiment;
}

Experiment readExperiment(const fs::path& file) {
    constexpr std::size_t kLargest = 1'000'000;
    std::string text;
    for (TextLines lines(file, kLargest); const auto line = lines.next();)
        text.append(*line) += '\n';
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        refuse("{} is empty; \"tempera presets four-modes\" prints an experiment to start from",
               asText(file));
    }
    Experiment experiment =
        within(asText(file), [&] { return parseExperiment(text, file.parent_path()); });
    if (!experiment.base.has(kTitle)) experiment.set(kTitle, asText(file.stem()));
    return experiment;
}

std::string toToml(const Experiment& experiment) {
    const Schema& schema = experimentSchema();
    std::string text = toToml(experiment.base, schema);
    if (!experiment.grid.empty()) text += "\n[sweep]\n";
    for (const GridAxis& axis : experiment.grid)
        text += fmt::format("{} = [{}]\n", axis.key, valuesAsText(axis.values));
    for (const Arm& arm : experiment.arms) {
        text += fmt::format("\n[[arm]]\nname = {}\n{}", toToml(Value(arm.name)),
                            toToml(arm.overrides, schema));
    }
    for (const Arm& arm : experiment.arms) {
        for (const Change& change : arm.changes) {
            text += fmt::format("\n[[change]]\narm = {}\nstep = {}\n{}", toToml(Value(arm.name)),
                                change.step, toToml(change.settings, schema));
        }
    }
    return text;
}

Value parseValue(const Setting& setting, std::string_view typed) {
    std::string text(withoutSpaceAround(typed));
    Value value = text;
    const bool isWords = setting.type == SettingType::Text || setting.type == SettingType::Source;
    if (setting.type == SettingType::List && !text.starts_with('[')) {
        std::ranges::replace(text, 'x', ',');  // As shapes are written: 28x28.
        text = '[' + text + ']';
    }
    if (text.starts_with('.') && !isWords) text = '0' + text;
    if (!isWords || text.starts_with('"') || text.starts_with('\'')) {
        try {
            value = valueOf(*toml::parse("value = " + text).get("value"), setting.key);
        } catch (const toml::parse_error&) {  // NOLINT(bugprone-empty-catch): it is a string.
        }
    }
    return anchored(setting, setting.checked(value), {});
}

std::vector<Value> parseValues(const Setting& setting, std::string_view typed) {
    std::string_view list = withoutSpaceAround(typed);
    // "[0, 0], [1, 2]" starts and ends with brackets too, but they are not a pair.
    if (list.starts_with('[') && list.ends_with(']') && itemsOf(list).size() == 1) {
        const std::string_view inner = list.substr(1, list.size() - 2);
        if (setting.type != SettingType::List || withoutSpaceAround(inner).empty() ||
            withoutSpaceAround(inner).starts_with('['))
            list = inner;
    }
    std::vector<Value> values;
    for (const std::string_view item : itemsOf(list)) values.push_back(parseValue(setting, item));
    return values;
}

std::string valuesAsText(const std::vector<Value>& values) {
    std::string text;
    for (const Value& value : values) text += (text.empty() ? "" : ", ") + toToml(value);
    return text;
}

std::pair<std::string, Value> parseAssignment(std::string_view text, const Schema& schema) {
    const auto equals = text.find('=');
    if (equals == std::string_view::npos) {
        refuse("\"{}\" has no value; write it as KEY=VALUE", text);
    }
    const Setting& setting = schema.at(withoutSpaceAround(text.substr(0, equals)));
    return {setting.key, parseValue(setting, text.substr(equals + 1))};
}

}  // namespace tempera
