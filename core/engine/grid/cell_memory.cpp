

#include "engine/grid/cell_memory.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/run_data.h"
#include "record/run_keys.h"
#include "system/memory.h"
#include "system/words.h"

namespace tempera {

void makeRoomForCells(Run& run, const std::stop_token& stop) {
    constexpr double kCurveBytes = 120e3;
    constexpr double kSlack = 1.25;
    const std::vector<ArmRecording>& arms = run.recording.arms;
    const ArmRecording& largest = *std::ranges::max_element(arms, {}, [](const ArmRecording& arm) {
        return kindOf(arm.settings).memoryBytes(arm.settings, arm.data);
    });
    Recording probe{{largest}};
    probe.arms[0].add(
        {.state = stateOf(*inputOf(largest, stop).simulate(largest.settings, nullptr))});
    const double megabytes =
        std::ceil(kSlack * (probe.bytes() + kCurveBytes) * static_cast<double>(arms.size()) / 1e6);
    if (megabytes <= largest.settings[kMemoryBudget]) return;

    const std::string need =
        fmt::format("the curves and last states of {} need {}", counted(std::ssize(arms), "cell"),
                    inBytes(1e6 * megabytes));
    if (1e6 * megabytes > usableMemoryBytes() / 2) {
        refuse("too large for memory: {}, over half of this machine's {}. Use fewer cells", need,
               inBytes(usableMemoryBytes()));
    }
    if (run.experiment.base.has(kMemoryBudget)) {
        refuseSetting(kMemoryBudget, "{}; raise record.budget to {}, or use fewer cells", need,
                      megabytes);
    }
    for (ArmRecording& arm : run.recording.arms) arm.settings.set(kMemoryBudget, megabytes);
}

}  // namespace tempera
