#include <fmt/core.h>

#include "commands.h"
#include "engine/experiment.h"
#include "output.h"

namespace tempera {
namespace {

std::string defaultInWords(const Setting& setting) {
    if (!setting.fallback) return setting.automatic;
    const std::string text = toText(*setting.fallback);
    return text.empty() ? "none" : fmt::format("`{}`", text);
}

// docs/settings.md is this text; a test keeps them equal.
void printReference() {
    fmt::print(
        "# Settings\n\n"
        "Every key of an [experiment](experiments.md), as `tempera settings` prints them. A live "
        "setting may\nchange during a run.\n\n"
        "| key | values | default | live | meaning |\n| --- | --- | --- | --- | --- |\n");
    for (const Setting& setting : experimentSchema().all()) {
        fmt::print("| `{}` | {}{} | {} | {} | {} |\n", setting.key, setting.expectation(),
                   setting.unit.empty() ? "" : fmt::format(" ({})", setting.unit),
                   defaultInWords(setting), setting.takes == Takes::Restart ? "" : "yes",
                   setting.help);
    }
}

}  // namespace

int settingsCommand(bool json) {
    if (!json) {
        printReference();
        return kDone;
    }
    Json list = Json::array();
    for (const Setting& setting : experimentSchema().all()) {
        list.push_back({{"key", setting.key},
                        {"values", setting.expectation()},
                        {"default", setting.fallback ? toJson(*setting.fallback) : Json()},
                        {"unit", setting.unit},
                        {"live", setting.takes != Takes::Restart},
                        {"help", setting.help}});
    }
    printJson(list);
    return kDone;
}

}  // namespace tempera
