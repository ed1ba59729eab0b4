#pragma once

#include <algorithm>
#include <span>

#include "settings/key.h"

// For a list of samplers, targets or the like, each of which has a `choice` and its own `keys`.
namespace tempera {

template <class Type>
const Type& chosenType(const std::string& name, std::span<const Type> types) {
    return *std::ranges::find_if(types,
                                 [&](const Type& type) { return type.choice.value == name; });
}

// The key that chooses among them; and their own keys, each of which applies while its owner is
// chosen.
template <class Type>
std::pair<Setting, Keys> choicesAndKeys(const TextKey& key, std::span<const Type> types) {
    std::vector<Choice> choices;
    std::vector<Alternative> alternatives;
    for (const Type& type : types) {
        choices.push_back(type.choice);
        alternatives.push_back({whenIs(key, type.choice.value), type.keys});
    }
    return {withChoices(key, std::move(choices)), merged(alternatives)};
}

}  // namespace tempera
