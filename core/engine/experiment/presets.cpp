

#include "engine/experiment/presets.h"

#include <fmt/format.h>

#include <set>

#include "engine/experiment/experiment_file.h"
#include "record/run_keys.h"
#include "settings/toml_settings.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

std::string nearestPreset(std::string_view name) {
    std::vector<std::string> names;
    for (const Preset& preset : presets()) names.push_back(preset.name);
    const std::string hint = suggestion(name, names);
    return hint.empty() ? " \"tempera presets\" lists the presets." : hint;
}

constexpr std::size_t kLargestPreset = 100'000;

toml::table galleryFile() {
    return parseToml(readFile(resourceFolder() / "gallery.toml", kLargestPreset));
}

}  // namespace

std::vector<Shelf> shelves() {
    std::vector<Shelf> all;
    const toml::table gallery = galleryFile();
    for (const toml::table* shelf : tablesIn(gallery, "shelf"))
        all.push_back({(*shelf)["name"].value_or(""), (*shelf)["about"].value_or("")});
    return all;
}

std::vector<Preset> presets() {
    const std::filesystem::path folder = resourceFolder() / "presets";
    std::error_code error;
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder, error),
                                                {});
    if (error) {
        throw std::runtime_error(
            fmt::format("cannot read the presets in {}: {}", asText(folder), error.message()));
    }
    const toml::table gallery = galleryFile();
    std::vector<Preset> found;
    for (const auto& file : files) {
        // A number in front of each file's name gives the order.
        const std::string stem = asText(file.stem());
        const std::string name = stem.substr(stem.find('-') + 1);
        const std::string text = readFile(file, kLargestPreset);
        const Settings settings = parseExperiment(text).baseSettings();
        found.push_back({name, settings[kTitle], settings[kDescription], text,
                         resourceFolder() / "thumbnails" / asPath(name + ".png")});
        for (const toml::table* shelf : tablesIn(gallery, "shelf")) {
            if (const auto seconds = (*shelf)["seconds"][name].value<double>())
                std::tie(found.back().shelf, found.back().seconds) =
                    std::pair((*shelf)["name"].value_or(""), *seconds);
        }
    }
    return found;
}

Preset presetNamed(std::string_view name) {
    for (const Preset& preset : presets()) {
        if (preset.name == name) return preset;
    }
    refuse("there is no preset \"{}\".{}", name, nearestPreset(name));
}

Experiment loadExperiment(const std::string& source) {
    for (const Preset& preset : presets()) {
        if (preset.name == source) return parseExperiment(preset.text);
    }
    if (std::error_code error; !std::filesystem::exists(asPath(source), error) && !error) {
        refuse("there is no preset or file \"{}\".{}", source, nearestPreset(source));
    }
    return readExperiment(asPath(source));
}

}  // namespace tempera
