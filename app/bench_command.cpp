#include <fmt/format.h>

#include "commands.h"
#include "kinds/rbm/speed.h"
#include "output.h"
#include "system/words.h"

namespace tempera {

int benchCommand(const SpeedOptions& options, bool json) {
    const Speeds speeds = measureSpeeds(options);
    if (json) {
        printJson({{"threads", options.threads},
                   {"pcd_updates_per_s", speeds.pcdUpdates},
                   {"tempered_updates_per_s", speeds.temperedUpdates},
                   {"chain_sweeps_per_s", speeds.chainSweeps},
                   {"unrounded_sweeps_per_s", speeds.unroundedSweeps},
                   {"toy_updates_per_s", speeds.toyUpdates}});
        return kDone;
    }
    const auto rate = [](double value) { return withCommas(std::llround(value)) + " a second"; };
    fmt::print("{}x{} on {}, {}, {}\n", speeds.visible, options.hidden, options.data,
               counted(options.chains, "chain"), counted(options.threads, "thread"));
    printTable({{"PCD updates, batch 100", rate(speeds.pcdUpdates)},
                {"tempered updates, batch 100, 50 replicas", rate(speeds.temperedUpdates)},
                {"sweeps of one chain, fixed model", rate(speeds.chainSweeps)},
                {"the same, with weights not rounded", rate(speeds.unroundedSweeps)},
                {"tempered updates of four modes, 10 replicas", rate(speeds.toyUpdates)}});
    return kDone;
}

}  // namespace tempera
