#include "data/patterns.h"
#include "engine/experiment/experiment_file.h"
#include "engine/experiment/presets.h"
#include "engine/kind.h"
#include "harness.h"

// An experiment file, whose first line is also read as --set reads it.
namespace tempera::fuzz {

std::vector<std::string> seeds() {
    std::vector<std::string> all{
        "tempering.betas = [1, 0.5]\n[[arm]]\nname = 'a'\n[[arm]]\nname = 'b'\n"
        "from = { arm = 'a', step = 5 }\n[[change]]\nstep = 2e0\narm = 'a'\ntrain.rate = 0\n",
        "[data]\npatterns = '#./.#; 11 00'\nweights = [2, 1]\nnoise = [0, 0.1]\n"};
    for (const Preset& preset : presets()) all.push_back(preset.text);
    return all;
}

void read(std::string_view bytes) {
    const std::filesystem::path file = fileOf("experiment.toml", bytes);
    const std::string_view line = takeLine(bytes);
    mayRefuse([&] {
        const auto [key, value] = parseAssignment(line, experimentSchema());
        parseValues(experimentSchema().at(key), line.substr(line.find('=') + 1));
    });
    const Experiment experiment = readExperiment(file);
    mayRefuse([&] { drawingIn(experiment.baseSettings()); });
    const std::string written = toToml(experiment);
    std::string again;
    mayRefuse([&] { again = toToml(parseExperiment(written)); });
    require(!again.empty(), "what is written can be read");
}

}  // namespace tempera::fuzz
