#include <fmt/format.h>

#include "commands.h"
#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "export/figure_spec.h"
#include "kinds/rbm/likelihood/evaluation.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/uses/use_settings.h"
#include "output.h"

namespace tempera {
namespace {

std::string defaultInWords(const Setting& setting) {
    if (!setting.fallback) return setting.automatic;
    const std::string text = toText(*setting.fallback);
    return text.empty() ? "none" : fmt::format("`{}`", text);
}

void printSettings(const char* heading, const char* introduction,
                   const std::vector<Setting>& settings, bool withLive) {
    fmt::print("{}\n\n{}\n\n| key | values | default |{} meaning |\n| --- | --- | --- |{} --- |\n",
               heading, introduction, withLive ? " live |" : "", withLive ? " --- |" : "");
    for (const Setting& setting : settings) {
        const char* live = setting.takes == Takes::Restart ? " |" : " yes |";
        fmt::print("| `{}` | {}{} | {} |{} {} |\n", setting.key, setting.expectation(),
                   setting.unit.empty() ? "" : fmt::format(" ({})", setting.unit),
                   defaultInWords(setting), withLive ? live : "", setting.help);
    }
}

// docs/settings.md is this text; a test keeps them equal.
void printReference() {
    fmt::print("# Settings\n\nEvery key, as `tempera settings` prints them.\n\n");
    printSettings("## Experiments",
                  "See [experiments](experiments.md). A live setting may change during a run.",
                  experimentSchema().all(), true);
    printSettings("\n## Scoring a model",
                  "See [evaluate](evaluate.md). It also takes `seed` and the keys under `data`.",
                  evaluateSettings(), false);
    printSettings(
        "\n## Applying a model",
        "See [using a model](using-a-model.md). It also takes `seed` and the keys under `data`.",
        applySettings(), false);
    printSettings("\n## Drawing samples",
                  "See [using a model](using-a-model.md). It also takes `seed`.", drawSettings(),
                  false);
    printSettings("\n## The page of a figure", "See [export](export.md).", layoutSchema().all(),
                  false);
    printSettings("\n## The arms of a figure", "Set one as `arms.NAME.KEY`.",
                  figureArmSchema().all(), false);
    std::vector<Setting> views = Panel().viewSchema().all();
    for (const Panel& panel : panels()) {
        for (Setting option : panel.options) {
            option.key = panel.name + '.' + option.key;
            views.push_back(option);
        }
    }
    printSettings("\n## The panels of a figure", "Every panel has the keys without a dot.", views,
                  false);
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
