#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tempera {

using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<double>>;

// As a person would type it: 0.001, pcd, [1, 0.5].
std::string toText(const Value& value);

// Values by dotted key. A Schema has checked them, so asking for the wrong type is a bug.
class Settings {
public:
    using Map = std::map<std::string, Value, std::less<>>;

    Settings() = default;
    Settings(std::initializer_list<Map::value_type> values) : values_(values) {}

    bool has(std::string_view key) const { return values_.contains(key); }
    const Value& at(std::string_view key) const;
    bool flag(std::string_view key) const { return std::get<bool>(at(key)); }
    std::int64_t integer(std::string_view key) const { return std::get<std::int64_t>(at(key)); }
    int count(std::string_view key) const { return static_cast<int>(integer(key)); }
    double real(std::string_view key) const { return std::get<double>(at(key)); }
    const std::string& text(std::string_view key) const { return std::get<std::string>(at(key)); }
    const std::vector<double>& list(std::string_view key) const {
        return std::get<std::vector<double>>(at(key));
    }

    void set(std::string_view key, Value value) { values_[std::string(key)] = std::move(value); }
    void erase(std::string_view key) { values_.erase(std::string(key)); }
    void merge(const Settings& overrides) {
        for (const auto& [key, value] : overrides) set(key, value);
    }

    bool empty() const { return values_.empty(); }
    Map::const_iterator begin() const { return values_.begin(); }
    Map::const_iterator end() const { return values_.end(); }
    bool operator==(const Settings&) const = default;

private:
    Map values_;
};

}  // namespace tempera
