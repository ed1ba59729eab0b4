#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the names of a table's columns suggest, by the conventions of samplers.
namespace tempera {

enum class ColumnRole : std::uint8_t {
    Variable,
    Chain,
    Counter,
    RowName,
    Weight,
    WarmUp,
    Divergence,
    Internal,   // A sampler's own statistic, such as its step size.
    Parameter,  // In a long table, the variable whose value the row holds.
    Words
};

struct NamedRole {
    ColumnRole role = ColumnRole::Variable;
    bool isSure = false;  // Otherwise a variable may have that name, and the values must decide.
};

// In the sampler's own file, Stan's names all end in two underscores; the others are the model's.
std::vector<NamedRole> rolesByName(const std::vector<std::string>& names, bool fromStan);

// "chain2.mu" or "mu.walker_2", in a table that has its chains side by side.
struct ChainInName {
    std::string chain;
    std::string variable;
};
std::optional<ChainInName> chainInName(const std::string& name);

}  // namespace tempera
