#include "simulations/truth_settings.h"

#include "simulations/kind.h"
#include "simulations/rbm_keys.h"

namespace tempera {

TruthOptions::TruthOptions(const Settings& settings, const DataSummary& data)
    : features(settings.text("measure.features") == "always"
                   ? !data.isPlaceholder()
                   : settings.text("measure.features") == "tables" && isTabular(data)) {}

std::vector<Setting> truthSettings() {
    using enum SettingType;
    std::vector<Setting> settings{
        {.key = "measure.features",
         .label = "Compare features",
         .type = Choice,
         .fallback = "tables",
         .choices = {{"tables", "For tables"}, {"always", "Always"}, {"never", "Never"}},
         .help = "Whether the means and correlations of the model's samples are compared with the "
                 "data's. A table is data that is not images."},
    };
    return onlyFor({"rbm", "sample"}, std::move(settings));
}

}  // namespace tempera
