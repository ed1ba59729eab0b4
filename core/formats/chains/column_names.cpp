#include "formats/chains/column_names.h"

#include <algorithm>

#include "system/text.h"

namespace tempera {
namespace {

constexpr std::string_view kJoiners = "._ :-#";

std::string withoutJoinersAround(const std::string& name) {
    const std::size_t first = name.find_first_not_of(kJoiners);
    if (first == std::string::npos) return {};
    return name.substr(first, name.find_last_not_of(kJoiners) + 1 - first);
}

// ".chain", "Chain ID" and "chain__" become "chain", "chain_id" and "chain". ArviZ's data frames
// have names such as "('sample_stats', 'diverging')".
std::string plainName(std::string name) {
    constexpr std::string_view kStatistics = "('sample_stats', '";
    if (name.starts_with(kStatistics))
        name = name.substr(kStatistics.size(), name.rfind('\'') - kStatistics.size());
    name = inLowerCase(withoutJoinersAround(name));
    std::ranges::replace_if(
        name, [](char c) { return kJoiners.find(c) != std::string::npos; }, '_');
    return name;
}

// With or without an ending such as "_id".
bool numbers(std::string_view name, std::initializer_list<std::string_view> things) {
    return std::ranges::any_of(things, [&](std::string_view thing) {
        if (!name.starts_with(thing)) return false;
        const std::string_view ending = name.substr(thing.size());
        return isAnyOf(ending.substr(ending.starts_with('_') ? 1 : 0),
                       {"", "id", "idx", "index", "no", "nr", "num", "number"});
    });
}

// Of Turing's Hamiltonian samplers, and of ArviZ's sample_stats.
bool isStatisticOfSampler(std::string_view name) {
    return isAnyOf(
        name, {"n_steps", "is_accept", "acceptance_rate", "log_density", "hamiltonian_energy",
               "hamiltonian_energy_error", "max_hamiltonian_energy_error", "tree_depth",
               "step_size", "nom_step_size", "step_size_bar", "energy_error", "max_energy_error"});
}

NamedRole roleOfName(const std::string& given) {
    using enum ColumnRole;
    const std::string name = plainName(given);
    if (numbers(name, {"chain"})) return {Chain, true};
    if (numbers(name, {"walker", "replicate", "rep", "run", "seed"})) return {Chain};
    if (isAnyOf(name, {"draw", "iteration", "iter"})) return {Counter, true};
    // MrBayes counts in Gen, BEAST in state, and BEAST 2 in Sample.
    if (numbers(name, {"gen", "generation", "state", "sample", "step", "sweep", "draw", "iter"}))
        return {Counter};
    if (isAnyOf(name, {"weight", "weights", "multiplicity", "log_weight"})) return {Weight};
    if (isAnyOf(name, {"warmup", "warm_up", "is_warmup", "tune", "burnin", "burn_in", "is_adapt"}))
        return {WarmUp};
    if (isAnyOf(name, {"divergent", "n_divergent", "diverging", "numerical_error"}))
        return {Divergence};
    if (isAnyOf(name, {"parameter", "param", "variable", "name", "term"})) return {Parameter};
    if (isStatisticOfSampler(name) || given.starts_with("('sample_stats'")) return {Internal};
    return {};
}

}  // namespace

std::vector<NamedRole> rolesByName(const std::vector<std::string>& names, bool fromStan) {
    using enum ColumnRole;
    const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
    const bool hasStanNames = has("lp__");
    const bool fromCobaya = has("minuslogpost");
    std::vector<NamedRole> roles;
    for (const std::string& name : names) {
        NamedRole named = roleOfName(name);
        const bool isStans = hasStanNames && name.ends_with("__") && name != "lp__";
        if (fromStan && !isStans) named = {Variable, true};
        if (isStans) named = {named.role == Variable ? Internal : named.role, true};
        if (fromCobaya && name == "weight") named.isSure = true;
        if (plainName(name) == "unnamed__0" || (roles.empty() && name.empty()) ||
            (roles.empty() && name == "index" && !fromStan))
            named = {RowName, true};
        roles.push_back(named);
    }
    // One such name alone may well be a variable's.
    const bool hasStatistics = std::ranges::count(roles, Internal, &NamedRole::role) +
                                   std::ranges::count(roles, Divergence, &NamedRole::role) >
                               1;
    for (NamedRole& named : roles) {
        if (named.role == Internal && !named.isSure)
            named = hasStatistics ? NamedRole{Internal, true} : NamedRole{};
    }
    return roles;
}

std::optional<ChainInName> chainInName(const std::string& name) {
    const std::string lower = inLowerCase(name);
    for (const std::string_view word : {"chain", "walker"}) {
        const std::size_t start = lower.find(word);
        if (start == std::string::npos) continue;
        const std::size_t digits = lower.find_first_not_of(kJoiners, start + word.size());
        const std::size_t end =
            std::min(lower.find_first_not_of("0123456789", digits), name.size());
        if (digits >= end) continue;
        const std::string rest = withoutJoinersAround(name.substr(0, start) + name.substr(end));
        return ChainInName{name.substr(digits, end - digits), rest.empty() ? "value" : rest};
    }
    return std::nullopt;
}

}  // namespace tempera
