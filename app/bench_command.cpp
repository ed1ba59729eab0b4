#include <fmt/core.h>

#include "commands.h"
#include "engine/speed.h"
#include "output.h"
#include "settings/words.h"

namespace tempera {

int benchCommand(int threads, bool json) {
    const Speeds speeds = measureSpeeds(threads);
    if (json) {
        printJson({{"threads", threads},
                   {"pcd_updates_per_s", speeds.pcdUpdates},
                   {"tempered_updates_per_s", speeds.temperedUpdates},
                   {"chain_sweeps_per_s", speeds.chainSweeps}});
        return kDone;
    }
    const auto rate = [](double value) { return withCommas(std::llround(value)) + " a second"; };
    fmt::print("784x500 on MNIST, {}\n", counted(threads, "thread"));
    printTable({{"PCD updates, batch and chains 100", rate(speeds.pcdUpdates)},
                {"tempered updates, batch 100, 50 replicas", rate(speeds.temperedUpdates)},
                {"sweeps of one chain, fixed model", rate(speeds.chainSweeps)}});
    return kDone;
}

}  // namespace tempera
