#include <fmt/format.h>

#include <cmath>

#include "commands.h"
#include "formats/chains/chain_files.h"
#include "mcmc/diagnostics/convergence.h"
#include "numeric/thread_pool.h"
#include "output.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

void printDiagnosesAsJson(const ChainSet& set, const std::vector<Diagnosis>& diagnoses) {
    Json variables = Json::array();
    for (std::size_t i = 0; i < diagnoses.size(); ++i) {
        const Diagnosis& found = diagnoses[i];
        variables.push_back({{"name", set.variables[i].name},
                             {"chains", found.chains},
                             {"draws", found.draws},
                             {"mean", found.mean},
                             {"sd", found.sd},
                             {"rhat", found.rhat},
                             {"ess_bulk", found.essBulk},
                             {"ess_tail", found.essTail},
                             {"mcse_mean", found.mcseMean},
                             {"verdict", nameOf(found.verdict)},
                             {"reason", found.reason}});
    }
    printJson(
        {{"variables", std::move(variables)}, {"notes", set.notes}, {"warnings", set.warnings}});
}

void printDiagnosesAsTable(const ChainSet& set, const std::vector<Diagnosis>& diagnoses) {
    const auto cell = [](fmt::format_string<double&> format, double value) {
        return std::isnan(value) ? "-" : fmt::format(format, value);
    };
    const auto sizeOf = [](const Diagnosis& found) {
        return fmt::format("{} of {}", counted(found.chains, "chain"),
                           counted(found.draws, "draw"));
    };
    std::vector<std::vector<std::string>> rows{
        {"variable", "mean", "sd", "MCSE", "R-hat", "bulk ESS", "tail ESS", "verdict"}};
    for (std::size_t i = 0; i < diagnoses.size(); ++i) {
        const Diagnosis& found = diagnoses[i];
        std::string verdict(nameOf(found.verdict));
        if (found.verdict != ChainVerdict::Ok || found.chains == 1) verdict += ": " + found.reason;
        // CODA may monitor a variable for longer than the others.
        if (found.draws != diagnoses[0].draws) verdict += fmt::format(" ({})", sizeOf(found));
        rows.push_back({set.variables[i].name, cell("{:.4g}", found.mean), cell("{:.4g}", found.sd),
                        cell("{:.2g}", found.mcseMean), cell("{:.3f}", found.rhat),
                        cell("{:.0f}", std::floor(found.essBulk)),
                        cell("{:.0f}", std::floor(found.essTail)), verdict});
    }
    fmt::print("{}\n", sizeOf(diagnoses[0]));
    printTable(rows);
}

}  // namespace

int diagnoseCommand(const DiagnoseArguments& arguments) {
    std::vector<std::filesystem::path> files(arguments.files.size());
    std::ranges::transform(arguments.files, files.begin(), asPath);
    const ChainSet set = readChains(files, arguments.reading);
    std::ranges::for_each(set.notes, note);
    std::ranges::for_each(set.warnings, warn);
    std::vector<Diagnosis> diagnoses(set.variables.size());
    ThreadPool(arguments.threads).forEach(static_cast<int>(diagnoses.size()), [&](int i) {
        diagnoses[i] = diagnose(set.variables[i].chains);
    });
    if (arguments.json) {
        printDiagnosesAsJson(set, diagnoses);
    } else {
        printDiagnosesAsTable(set, diagnoses);
    }
    return kDone;
}

}  // namespace tempera
