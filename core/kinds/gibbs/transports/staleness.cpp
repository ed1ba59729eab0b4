#include "kinds/gibbs/transports/staleness.h"

namespace tempera {

const Frame<double> frames::kStaleness(
    "staleness", {{"bin", Staleness::kBins}},
    "Counts of reads that were late by 0, 1, 2 to 3, 4 to 7 worker steps, and so on.");

void Staleness::addTo(Report& report) const {
    if (count() == 0) return;
    report.values[series::kMeanStaleness] = sum / count();
    report.set(frames::kStaleness, flatTensor(std::vector(counts.begin(), counts.end())));
}

}  // namespace tempera
