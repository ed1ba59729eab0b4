#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "settings/settings.h"

namespace tempera {

enum class SettingType : std::uint8_t { Flag, Integer, Real, Choice, Text, Source, List };

// When a new value can take effect.
enum class Takes : std::uint8_t {
    Restart,
    Live,         // Between two steps; the change is marked on the curves.
    LiveQuietly,  // Likewise, but it cannot alter the samples, so it is not marked.
};

// What a form gives a setting, where its type does not say.
enum class Editor : std::uint8_t { Usual, Wide, Transitions };

struct Choice {
    std::string value;
    std::string label;
};

using Condition = std::function<bool(const Settings&)>;

// What is declared of a setting: see Key. Files, --set, forms and the manual all come from it.
struct Setting {
    std::string key;
    std::string label;
    SettingType type = SettingType::Real;
    std::optional<Value> fallback;  // Without one, `automatic` says what absence means.
    std::optional<Value>
        inOlderRuns;  // If not that, in a run that was saved before the key existed.
    std::string automatic;
    double least = 0;
    double most = std::numeric_limits<double>::max();
    std::vector<Choice> choices;  // For a Source, the built-in names; anything else is a path.
    std::string unit;
    std::string help;
    Takes takes = Takes::Restart;
    bool common = false;       // Shown before the form is expanded.
    bool slider = false;       // A form offers a slider over the whole range.
    bool shared = false;       // One value for all arms.
    bool takesFolder = false;  // A Source that may be a folder.
    std::string replaces;      // The key that says the same in other terms.
    Condition applies;         // Whether it has any effect. Unset: always.
    Editor editor = Editor::Usual;
    // Refuses what the type and the range allow, in words that go on from the key.
    void (*check)(const Value&) = nullptr;
    Condition belongs;  // Whether runs of this kind record it. The experiments' schema sets this.

    bool appliesTo(const Settings& settings) const { return !applies || applies(settings); }
    bool belongsToKindOf(const Settings& settings) const { return !belongs || belongs(settings); }
    const Choice* choice(std::string_view value) const;
    std::string expectation() const;  // "a whole number from 1 to 100"

    // The value in this setting's own type; throws InputError if it is not allowed.
    Value checked(const Value& value) const;
};

using Keys = std::vector<Setting>;

Keys joined(std::initializer_list<Keys> parts);
// The same keys, which then apply only while the condition holds too.
Keys onlyIf(const Condition& condition, Keys keys);
// The same keys, recorded but with no effect.
Keys unused(Keys keys);
Keys without(Keys keys, const Keys& dropped);

// The keys of one kind, method or target, and when that is the chosen one.
struct Alternative {
    Condition isChosen;
    Keys keys;
};

// Each key once, which applies where it does in a chosen alternative. A key that is new goes in
// front of the next one of its own list that is not.
Keys merged(const std::vector<Alternative>& alternatives);

// For a key whose choices come from a list that is made later than the key.
Setting withChoices(Setting setting, std::vector<Choice> choices);

class Schema {
public:
    Schema() = default;
    Schema(std::initializer_list<Keys> parts) : settings_(joined(parts)) {}

    const std::vector<Setting>& all() const { return settings_; }
    const Setting* find(std::string_view key) const;
    const Setting& at(std::string_view key) const;  // Throws InputError, with the nearest key.

    Settings defaults() const;
    // Checks the value and stores it, dropping the key that it replaces.
    void assign(Settings& settings, std::string_view key, const Value& value) const;
    Settings overlaid(Settings base, const Settings& overrides) const;

private:
    std::vector<Setting> settings_;
};

// " Did you mean X?", or nothing if no candidate is close.
std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace tempera
