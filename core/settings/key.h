#pragma once

#include <functional>
#include <type_traits>
#include <vector>

#include "settings/schema.h"
#include "system/input_error.h"

namespace tempera {

// The one declaration of a setting, with the type that it is read in: settings[kHidden] is an int.
// T is bool, an integer, double, std::string, std::vector<double>, or an enum whose values are in
// the order of the choices. Keys are constants, so one's declaration must not read another.
template <class T>
struct Key : Setting {
    explicit Key(Setting declared) : Setting(std::move(declared)) {
        if constexpr (std::is_same_v<T, bool>) {
            type = SettingType::Flag;
        } else if constexpr (std::is_integral_v<T>) {
            type = SettingType::Integer;
        } else if constexpr (std::is_same_v<T, std::vector<double>>) {
            type = SettingType::List;
        } else if constexpr (!std::is_same_v<T, double>) {
            if (type != SettingType::Source)
                type = choices.empty() ? SettingType::Text : SettingType::Choice;
        }
    }

    operator std::string_view() const { return key; }

    Value encoded(const T& value) const {
        if constexpr (std::is_enum_v<T>) {
            return choices[static_cast<std::size_t>(value)].value;
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            return static_cast<std::int64_t>(value);
        } else {
            return value;
        }
    }

    // Numbers come by value, and text and lists by reference.
    decltype(auto) decoded(const Value& value) const {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(choice(std::get<std::string>(value)) - choices.data());
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            return static_cast<T>(std::get<std::int64_t>(value));
        } else if constexpr (std::is_arithmetic_v<T>) {
            return T{std::get<T>(value)};
        } else {
            return std::get<T>(value);
        }
    }
};

using TextKey = Key<std::string>;
using ListKey = Key<std::vector<double>>;

// For a setting's `applies`.
template <class T>
Condition whenIs(const Key<T>& key, const std::type_identity_t<T>& value) {
    return [&key, value](const Settings& settings) { return settings[key] == value; };
}

// Runs `read`, and blames any InputError from it on the key that names the file.
template <class Read>
decltype(auto) blaming(const Setting& key, const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        refuseSetting(key.key, "{}: {}", key.key, error.what());
    }
}

}  // namespace tempera
