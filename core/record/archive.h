#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/arrays/array.h"
#include "numeric/matrix.h"
#include "numeric/quick_random.h"
#include "numeric/unit_matrix.h"

namespace tempera {

inline constexpr std::int64_t kMostSteps = 1'000'000'000'000;

// Everything that a simulation needs to go on, as named arrays.
using State = std::map<std::string, Array, std::less<>>;

// Copies fields into a State, or back out of one. A class lists its fields once, for both
// directions. Restoring needs an object of the right sizes, and throws InputError if the State does
// not fit it.
class Archive {
public:
    static Archive saving(State& state) { return {&state, nullptr, ""}; }
    static Archive restoring(const State& state) { return {nullptr, &state, ""}; }

    bool isRestoring() const { return source_ != nullptr; }
    // Whether a state that is being restored is from before this field was kept.
    bool lacks(std::string_view name) const {
        return isRestoring() && !source_->contains(path(name));
    }
    Archive section(std::string_view name) const { return {target_, source_, path(name) + '/'}; }

    template <class T>
    void field(std::string_view name, std::span<T> values, const Array::Shape& shape) const {
        if (!isRestoring()) {
            (*target_)[path(name)] = {shape, std::vector<T>(values.begin(), values.end())};
            return;
        }
        const auto found = source_->find(path(name));
        require(name, found != source_->end() && found->second.shape == shape &&
                          std::holds_alternative<std::vector<T>>(found->second.values));
        std::ranges::copy(found->second.template as<T>(), values.begin());
    }

    template <class T>
    void field(std::string_view name, std::vector<T>& values) const {
        field(name, std::span(values), {static_cast<std::int64_t>(values.size())});
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    void field(std::string_view name, T& value) const {
        field(name, std::span(&value, 1), {});
    }

    // A count of events. Its bounds keep a damaged state from making an index or a sum overflow.
    void counter(std::string_view name, std::int64_t& count) const;
    void field(std::string_view name, Matrix& matrix) const;
    void field(std::string_view name, UnitMatrix& bits) const;
    void field(std::string_view name, std::vector<LaneRandom>& streams) const;
    void field(std::string_view name, QuickRandom& stream) const;

    // Vectors of one fixed length, and vectors whose lengths are part of the state.
    void rows(std::string_view name, std::vector<std::vector<double>>& rows) const;
    void lists(std::string_view name, std::vector<std::vector<double>>& lists) const;

    void require(std::string_view name, bool valid) const;

private:
    Archive(State* target, const State* source, std::string prefix)
        : target_(target), source_(source), prefix_(std::move(prefix)) {}
    std::string path(std::string_view name) const { return prefix_ + std::string(name); }

    State* target_;
    const State* source_;
    std::string prefix_;
};

template <class Archived>
State stateOf(Archived& object) {
    State state;
    object.archive(Archive::saving(state));
    return state;
}

}  // namespace tempera
