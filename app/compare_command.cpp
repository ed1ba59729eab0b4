#include "commands.h"
#include "engine/experiment/setting_differences.h"
#include "kinds/source.h"
#include "output.h"
#include "system/input_error.h"

namespace tempera {
namespace {

Experiment experimentIn(const std::string& name) {
    const Source source = loadSource(name);
    if (const auto* run = std::get_if<Run>(&source)) return run->asWritten();
    if (const auto* experiment = std::get_if<Experiment>(&source)) return *experiment;
    refuse("{} is data, and has no settings to compare", name);
}

}  // namespace

int compareCommand(const std::vector<std::string>& sources, bool json) {
    std::vector<std::string> names = sources;
    std::vector<Experiment> experiments(sources.size());
    std::ranges::transform(sources, experiments.begin(), experimentIn);
    if (experiments.size() == 1) {
        experiments = eachArmOf(experiments.front());
        names.clear();
        for (const Experiment& alone : experiments) names.push_back(alone.arms[0].name);
    }
    Json differences = Json::object();
    std::vector<std::vector<std::string>> rows{{"setting"}};
    rows[0].insert(rows[0].end(), names.begin(), names.end());
    for (const auto& [setting, values] : differencesAmong(experiments)) {
        differences[setting->key] = values;
        std::ranges::copy(values, std::back_inserter(rows.emplace_back(1, setting->key)));
    }
    json ? printJson({{"names", names}, {"differences", differences}}) : printTable(rows);
    return kDone;
}

}  // namespace tempera
