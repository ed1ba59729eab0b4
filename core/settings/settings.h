#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace tempera {

using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<double>>;

// As a person would type it: 0.001, pcd, [1, 0.5].
std::string toText(const Value& value);

template <class T>
struct Key;

// Values by dotted key, which a Schema has checked.
class Settings {
public:
    using Map = std::map<std::string, Value, std::less<>>;

    struct Entry {
        Entry(std::string_view name, Value given) : key(name), value(std::move(given)) {}
        template <class T>
        Entry(const Key<T>& typed, const std::type_identity_t<T>& given)
            : key(typed.key), value(typed.encoded(given)) {}

        std::string key;
        Value value;
    };

    Settings() = default;
    Settings(std::initializer_list<Entry> entries) {
        for (const Entry& entry : entries) set(entry.key, entry.value);
    }

    // The key must be set, as all with a default are.
    template <class T>
    decltype(auto) operator[](const Key<T>& key) const {
        return key.decoded(at(key.key));
    }
    template <class T>
    std::optional<T> find(const Key<T>& key) const {
        return has(key.key) ? std::optional<T>((*this)[key]) : std::nullopt;
    }
    template <class T>
    void set(const Key<T>& key, const std::type_identity_t<T>& value) {
        set(key.key, key.encoded(value));
    }
    // Sets a key that was left to be automatic.
    template <class T>
    void fill(const Key<T>& key, const std::type_identity_t<T>& value) {
        if (!has(key.key)) set(key, value);
    }

    bool has(std::string_view key) const { return values_.contains(key); }
    const Value& at(std::string_view key) const;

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
