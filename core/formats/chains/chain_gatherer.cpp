#include "formats/chains/chain_gatherer.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

[[noreturn]] void refuseMismatch(const std::filesystem::path& lacks, std::string_view name,
                                 const std::filesystem::path& has) {
    refuse("{} has no variable \"{}\", which {} has; give the chains of one model at a time",
           asText(lacks), name, asText(has));
}

}  // namespace

void ChainGatherer::add(ChainSet more, const std::filesystem::path& file) {
    for (const std::string& text : more.notes) note(text);
    for (const std::string& text : more.warnings) {
        if (std::ranges::count(set_.warnings, text) == 0) set_.warnings.push_back(text);
    }
    set_.divergences += more.divergences;
    if (set_.variables.empty()) {
        set_.variables = std::move(more.variables);
        firstFile_ = file;
        return;
    }
    std::map<std::string_view, ChainVariable*> unmatched;
    for (ChainVariable& variable : more.variables) unmatched[variable.name] = &variable;
    for (ChainVariable& variable : set_.variables) {
        const auto match = unmatched.extract(variable.name);
        if (!match) refuseMismatch(file, variable.name, firstFile_);
        std::ranges::move(match.mapped()->chains, std::back_inserter(variable.chains));
    }
    if (!unmatched.empty()) refuseMismatch(firstFile_, unmatched.begin()->first, file);
}

void ChainGatherer::note(const std::string& text) {
    if (std::ranges::count(set_.notes, text) == 0) set_.notes.push_back(text);
}

ChainSet ChainGatherer::finish(double warmUp) {
    dropCopies();
    if (warmUp > 0) dropWarmUp(warmUp);
    const auto [least, most] =
        std::ranges::minmax_element(set_.variables[0].chains, {}, std::ranges::size);
    if (least->size() < most->size()) {
        note(fmt::format(
            "The chains differ in length, from {} to {} draws, and are judged on the shortest.",
            withCommas(std::ssize(*least)), withCommas(std::ssize(*most))));
    }
    if (set_.divergences > 0) {
        note(
            fmt::format("The sampler reports {}, so the draws may be biased, whatever their R-hat.",
                        counted(set_.divergences, "divergent transition")));
    }
    return std::move(set_);
}

// Runs with one seed agree perfectly. Chains that take few values might do so by chance.
void ChainGatherer::dropCopies() {
    constexpr std::size_t kCompared = 12;
    const auto areSame = [&](std::size_t one, std::size_t other) {
        return std::ranges::all_of(set_.variables, [&](const ChainVariable& variable) {
            const auto& [first, second] = std::tie(variable.chains[one], variable.chains[other]);
            return std::memcmp(first.data(), second.data(),
                               sizeof(double) * std::min(first.size(), second.size())) == 0;
        });
    };
    std::map<std::set<double>, std::size_t> firstWith;
    std::vector<std::size_t> copies;
    for (std::size_t chain = 0; chain < set_.variables[0].chains.size(); ++chain) {
        std::set<double> values;
        for (const ChainVariable& variable : set_.variables) {
            for (const double draw : variable.chains[chain]) {
                if (values.size() == kCompared) break;
                if (std::isfinite(draw)) values.insert(draw);
            }
        }
        if (values.size() < kCompared) continue;
        const auto [first, isNew] = firstWith.try_emplace(std::move(values), chain);
        if (!isNew && areSame(first->second, chain)) copies.push_back(chain);
    }
    if (copies.empty()) return;
    set_.warnings.push_back(fmt::format(
        "Left out {} with the same draws as another, which add nothing; run each chain with a "
        "seed of its own.",
        counted(std::ssize(copies), "chain")));
    std::ranges::reverse(copies);
    for (ChainVariable& variable : set_.variables) {
        for (const std::size_t copy : copies) variable.chains.erase(variable.chains.begin() + copy);
    }
}

void ChainGatherer::dropWarmUp(double warmUp) {
    for (ChainVariable& variable : set_.variables) {
        for (std::vector<double>& chain : variable.chains) {
            const auto draws = static_cast<double>(chain.size());
            const double count = warmUp < 1 ? warmUp * draws : warmUp;
            if (count >= draws) {
                refuse("--warmup (chains.warmup) is {}, which leaves nothing of a chain of {}",
                       warmUp, counted(std::ssize(chain), "draw"));
            }
            chain.erase(chain.begin(), chain.begin() + static_cast<std::ptrdiff_t>(count));
        }
    }
    note(fmt::format("Left out the first {} of each chain as warm-up.",
                     warmUp < 1 ? fmt::format("{:g}%", 100 * warmUp)
                                : counted(static_cast<std::int64_t>(warmUp), "draw")));
}

}  // namespace tempera
