#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>

#include "record/report.h"

namespace tempera {

namespace series {
inline constexpr const char* kMeanStaleness = "mean_staleness";
}  // namespace series

namespace frames {
extern const Frame<double> kStaleness;
}  // namespace frames

// How late reads were, in worker steps. The bins are 0, 1, 2 to 3, 4 to 7 and so on; the last has
// no upper end.
struct Staleness {
    static constexpr int kBins = 15;

    static int leastOf(int bin) { return (1 << bin) / 2; }
    static int mostOf(int bin) { return (1 << bin) - 1; }

    void add(std::int64_t steps) {
        counts[std::min<std::size_t>(kBins - 1,
                                     std::bit_width(static_cast<std::uint64_t>(steps)))] += 1;
        sum += static_cast<double>(steps);
    }
    void absorb(const Staleness& other) {
        std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
        sum += other.sum;
    }
    double count() const { return std::reduce(counts.begin(), counts.end()); }

    void addTo(Report& report) const;  // If any read has been timed.

    // Left out of a state while nothing has been measured.
    void archive(const Archive& archive) {
        if (archive.isRestoring() ? archive.lacks("sum") : count() == 0) return;
        archive.field<double>("counts", counts, {kBins});
        archive.field("sum", sum);
    }

    std::array<double, kBins> counts{};
    double sum = 0;
};

}  // namespace tempera
