#include "data/sequence_weights.h"

#include <cmath>
#include <numeric>
#include <set>

#include "numeric/thread_pool.h"
#include "system/reading_watch.h"
#include "system/words.h"

namespace tempera {

const Key<double> kDataIdentity(
    {.key = "data.identity",
     .label = "Near copies from",
     .fallback = 0.8,
     .most = 1,
     .help =
         "In an alignment, exact copies are left out, and sequences that agree on this share of "
         "the sites share one weight. With 0, all are kept and count alike."});

namespace {

// Of a fixed length, so that the compiler compares one at a stroke.
using SiteBlock = std::array<std::uint8_t, 32>;

std::vector<SiteBlock> packedSequence(const NumberTable& alignment, int row) {
    constexpr int kSites = sizeof(SiteBlock);
    std::vector<SiteBlock> blocks(divideRoundingUp(alignment.columns(), kSites));
    for (int site = 0; site < alignment.columns(); ++site)
        blocks[site / kSites][site % kSites] = static_cast<std::uint8_t>(alignment.at(row, site));
    return blocks;
}

bool differAtMost(std::span<const SiteBlock> first, std::span<const SiteBlock> second, int most) {
    for (std::size_t block = 0; block < first.size() && most >= 0; ++block) {
        std::uint8_t differences = 0;
        for (std::size_t site = 0; site < sizeof(SiteBlock); ++site)
            differences = static_cast<std::uint8_t>(differences +
                                                    (first[block][site] != second[block][site]));
        most -= differences;
    }
    return most >= 0;
}

}  // namespace

void dropCopies(const NumberTable& alignment, std::vector<int>& rows) {
    std::set<std::vector<SiteBlock>> seen;
    std::erase_if(rows,
                  [&](int row) { return !seen.insert(packedSequence(alignment, row)).second; });
}

std::vector<float> sequenceWeights(const NumberTable& alignment, std::span<const int> rows,
                                   double identity, const std::stop_token& stop) {
    constexpr double kMostComparisons = 2e12;
    if (std::pow(rows.size(), 2) * std::max(64, alignment.columns()) > kMostComparisons) {
        refuseSetting(kDataIdentity,
                      "weighing {} of {} would take minutes; keep fewer, or set data.identity = 0",
                      counted(std::ssize(rows), "sequence"), counted(alignment.columns(), "site"));
    }
    std::vector<SiteBlock> packed;
    for (const int row : rows)
        std::ranges::copy(packedSequence(alignment, row), std::back_inserter(packed));
    const std::size_t blocks = packed.size() / rows.size();
    const auto sequence = [&](std::size_t index) {
        return std::span(packed).subspan(index * blocks, blocks);
    };
    const auto most = static_cast<int>((1 - identity) * alignment.columns() + 1e-9);
    std::vector neighbours(rows.size(), 1.F);
    for (std::size_t second = 1; second < rows.size(); ++second) {
        if (stop.stop_requested()) throw Cancelled();
        if (second % 2000 == 0)
            ReadingWatch::report(
                {static_cast<std::int64_t>(second), std::ssize(rows), "sequence", "Weighing"});
        for (std::size_t first = 0; first < second; ++first) {
            if (!differAtMost(sequence(first), sequence(second), most)) continue;
            ++neighbours[first];
            ++neighbours[second];
        }
    }
    std::vector<float> weights(alignment.rows());
    for (std::size_t index = 0; index < rows.size(); ++index)
        weights[rows[index]] = 1 / neighbours[index];
    return weights;
}

}  // namespace tempera
