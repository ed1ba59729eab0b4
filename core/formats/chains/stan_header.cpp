#include "formats/chains/stan_header.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/tables/text_cells.h"
#include "system/input_error.h"
#include "system/text.h"

namespace tempera {

StanHeader stanHeaderIn(const std::vector<std::string>& comments) {
    // They read "thin = 1 (Default)", or in RStan "thin=1".
    std::map<std::string_view, std::string_view> said;
    for (const std::string_view comment : comments) {
        const std::size_t equals = comment.find('=');
        if (equals == std::string_view::npos) continue;
        const std::string_view value = withoutBlanks(comment.substr(equals + 1));
        said.emplace(withoutBlanks(comment.substr(0, equals)),
                     value.substr(0, value.find_first_of(" \t,;")));
    }
    if (!said.contains("stan_version_major") && !said.contains("save_warmup")) return {};
    if (isAnyOf(said["algorithm"], {"meanfield", "fullrank"})) said["method"] = "variational";
    for (const std::string_view method : {"optimize", "variational", "pathfinder", "laplace"}) {
        if (said["method"] == method) {
            refuse("Stan's {} method makes no Markov chain; give the output of its sample method",
                   method);
        }
    }
    const auto count = [&](std::string_view key) -> std::int64_t {
        if (!isWholeNumber(said[key])) return 0;
        return static_cast<std::int64_t>(std::min(*numberIn(said[key]), 1e15));
    };
    const std::int64_t thin = std::max<std::int64_t>(1, count("thin"));
    const auto thinned = [&](std::int64_t steps) { return (steps + thin - 1) / thin; };
    const bool saved = isAnyOf(said["save_warmup"], {"1", "true"}) &&
                       inLowerCase(said["algorithm"]) != "fixed_param";
    return {true, saved ? thinned(std::max(count("num_warmup"), count("warmup"))) : 0,
            thinned(count("num_samples"))};
}

bool namesStanDiagnostics(const std::vector<std::string>& names) {
    const std::set<std::string> all(names.begin(), names.end());
    const auto isParameter = [&](const std::string& name) {
        return all.contains("p_" + name) && all.contains("g_" + name);
    };
    const auto isModels = [](const std::string& name) { return !name.ends_with("__"); };
    const auto parameters = std::ranges::count_if(all, isParameter);
    return all.contains("lp__") && parameters > 0 &&
           3 * parameters == std::ranges::count_if(all, isModels);
}

}  // namespace tempera
