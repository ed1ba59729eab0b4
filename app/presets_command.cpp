#include <fmt/format.h>

#include "commands.h"
#include "engine/experiment/presets.h"
#include "output.h"

namespace tempera {
namespace {

Json presetAsJson(const Preset& preset) {
    return {{"name", preset.name},
            {"title", preset.title},
            {"description", preset.description},
            {"shelf", preset.shelf},
            {"seconds", preset.seconds}};
}

void printPreset(const Preset& preset, bool json) {
    if (!json) {
        fmt::print("{}", preset.text);
        return;
    }
    Json whole = presetAsJson(preset);
    whole["toml"] = preset.text;
    printJson(whole);
}

}  // namespace

int presetsCommand(const std::string& name, bool json) {
    if (!name.empty()) {
        printPreset(presetNamed(name), json);
        return kDone;
    }
    Json list = Json::array();
    for (const Preset& preset : presets()) list.push_back(presetAsJson(preset));
    printNamedList(list, json);
    return kDone;
}

}  // namespace tempera
