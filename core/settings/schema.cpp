#include "settings/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>

#include "system/input_error.h"

namespace tempera {
namespace {

constexpr std::size_t kLongestName = 200;

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return lower;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t substituted = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = costs[j];
            costs[j] = std::min({substituted, costs[j] + 1, costs[j - 1] + 1});
        }
    }
    return costs.back();
}

std::string_view lastPart(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

std::optional<double> asNumber(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&value)) return *real;
    return std::nullopt;
}

std::optional<Value> converted(const Setting& setting, const Value& value) {
    const auto inRange = [&](double x) { return x >= setting.least && x <= setting.most; };
    const std::optional<double> number = asNumber(value);
    const auto* text = std::get_if<std::string>(&value);
    const auto* list = std::get_if<std::vector<double>>(&value);
    switch (setting.type) {
        case SettingType::Flag:
            if (std::holds_alternative<bool>(value)) return value;
            break;
        case SettingType::Integer:
            if (number && inRange(*number) && *number == std::floor(*number)) {
                return static_cast<std::int64_t>(*number);
            }
            break;
        case SettingType::Real:
            if (number && inRange(*number)) return *number;
            break;
        case SettingType::Choice:
            if (const Choice* choice = setting.choice(toText(value))) return choice->value;
            break;
        case SettingType::Text:
            if (!list) return toText(value);
            break;
        case SettingType::Source:
            if (!text || text->empty()) break;
            if (const Choice* choice = setting.choice(*text)) return choice->value;
            return value;
        case SettingType::List:
            if (list && std::ranges::all_of(*list, inRange)) return value;
            if (number && inRange(*number)) return std::vector{*number};
            break;
    }
    return std::nullopt;
}

bool looksLikeNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789.,+-eE") == std::string_view::npos;
}

std::string rangeInWords(const Setting& setting) {
    if (setting.most == std::numeric_limits<double>::max()) {
        return setting.least == -setting.most ? "" : fmt::format(" of {} or more", setting.least);
    }
    return fmt::format(" from {:.10g} to {:.10g}", setting.least, setting.most);
}

}  // namespace

const Choice* Setting::choice(std::string_view value) const {
    auto found = std::ranges::find(choices, value, &Choice::value);
    if (found == choices.end())
        found = std::ranges::find(choices, lowerCase(value), &Choice::value);
    return found == choices.end() ? nullptr : &*found;
}

std::string Setting::expectation() const {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const Choice& option : choices) names.push_back(option.value);
    switch (type) {
        case SettingType::Flag:
            return "true or false";
        case SettingType::Integer:
            return "a whole number" + rangeInWords(*this);
        case SettingType::Real:
            return "a number" + rangeInWords(*this);
        case SettingType::Choice:
            return fmt::format("one of {}", fmt::join(names, ", "));
        case SettingType::Source:
            if (names.empty()) return "a path";
            return fmt::format("{} or a path", fmt::join(names, ", "));
        case SettingType::List:
            return "a list of numbers" + rangeInWords(*this);
        case SettingType::Text:
            break;
    }
    return "text";
}

Value Setting::checked(const Value& value) const {
    if (std::optional<Value> result = converted(*this, value)) {
        try {
            if (check) check(*result);
        } catch (const InputError& error) {
            refuseSetting(key, "{} {}", key, error.what());
        }
        return *std::move(result);
    }
    const bool wantsNumber = type == SettingType::Integer || type == SettingType::Real;
    if (const auto* text = std::get_if<std::string>(&value);
        text && wantsNumber && looksLikeNumber(*text)) {
        refuseSetting(key,
                      "{} must be {}, not the text \"{:.200}\"; write it with no quotes or commas, "
                      "as in 2500 or 0.5",
                      key, expectation(), *text);
    }
    const char* quote = std::holds_alternative<std::string>(value) ? "\"" : "";
    refuseSetting(key, "{} must be {}, not {}{:.200}{}", key, expectation(), quote, toText(value),
                  quote);
}

Keys joined(std::initializer_list<Keys> parts) {
    Keys keys;
    for (const Keys& part : parts) keys.insert(keys.end(), part.begin(), part.end());
    return keys;
}

Keys onlyIf(const Condition& condition, Keys keys) {
    for (Setting& setting : keys) {
        setting.applies = [condition, own = setting.applies](const Settings& settings) {
            return condition(settings) && (!own || own(settings));
        };
    }
    return keys;
}

Keys unused(Keys keys) {
    return onlyIf([](const Settings& /*settings*/) { return false; }, std::move(keys));
}

Keys without(Keys keys, const Keys& dropped) {
    std::erase_if(keys, [&](const Setting& each) {
        return std::ranges::count(dropped, each.key, &Setting::key) > 0;
    });
    return keys;
}

Keys merged(const std::vector<Alternative>& alternatives) {
    Keys all;
    for (const auto& [isChosen, keys] : alternatives) {
        Keys fresh;
        for (const Setting& setting : onlyIf(isChosen, keys)) {
            const auto known = std::ranges::find(all, setting.key, &Setting::key);
            if (known == all.end()) {
                fresh.push_back(setting);
                continue;
            }
            known->applies = [earlier = known->applies,
                              own = setting.applies](const Settings& settings) {
                return earlier(settings) || own(settings);
            };
            all.insert(known, fresh.begin(), fresh.end());
            fresh.clear();
        }
        all.insert(all.end(), fresh.begin(), fresh.end());
    }
    return all;
}

Setting withChoices(Setting setting, std::vector<Choice> choices) {
    setting.type = SettingType::Choice;
    setting.choices = std::move(choices);
    return setting;
}

const Setting* Schema::find(std::string_view key) const {
    const auto found = std::ranges::find(settings_, key, &Setting::key);
    return found == settings_.end() ? nullptr : &*found;
}

const Setting& Schema::at(std::string_view key) const {
    if (const Setting* setting = find(key)) return *setting;
    std::vector<std::string> keys;
    keys.reserve(settings_.size());
    for (const Setting& setting : settings_) keys.push_back(setting.key);
    refuseSetting(key, "there is no setting \"{:.200}\".{}", key, suggestion(key, keys));
}

Settings Schema::defaults() const {
    Settings settings;
    for (const Setting& setting : settings_) {
        if (setting.fallback) settings.set(setting.key, setting.checked(*setting.fallback));
    }
    return settings;
}

void Schema::assign(Settings& settings, std::string_view key, const Value& value) const {
    const Setting& setting = at(key);
    settings.set(key, setting.checked(value));
    settings.erase(setting.replaces);
}

Settings Schema::overlaid(Settings base, const Settings& overrides) const {
    for (const auto& [key, value] : overrides) assign(base, key, value);
    return base;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates) {
    const std::string wanted = lowerCase(typed.substr(0, kLongestName));
    const std::string_view wantedName = lastPart(wanted);
    const std::string* best = nullptr;
    std::size_t bestDistance = wanted.size() / 2 + 1;
    for (const std::string& candidate : candidates) {
        const std::string lower = lowerCase(candidate);
        const std::string_view name = lastPart(lower);
        // The right name in the wrong table is a near miss, and so is a longer form of it.
        std::size_t distance =
            std::min(editDistance(wanted, lower), editDistance(wantedName, name) + 1);
        if (name.size() > 3 && wantedName.find(name) != std::string_view::npos) {
            distance = std::min<std::size_t>(distance, 2);
        }
        if (distance < bestDistance) {
            best = &candidate;
            bestDistance = distance;
        }
    }
    return best ? fmt::format(" Did you mean \"{}\"?", *best) : "";
}

}  // namespace tempera
