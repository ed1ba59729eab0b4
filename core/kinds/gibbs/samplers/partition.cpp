#include "kinds/gibbs/samplers/partition.h"

#include <numeric>
#include <utility>

#include "cluster/ranks.h"
#include "system/input_error.h"

namespace tempera {
namespace {

constexpr double kMostHeldCoordinates = 5e7;
constexpr int kNotHeld = -1;

// Its own blocks, those that they read, and those that these read in turn. `numberHere` comes and
// goes with kNotHeld for every block that is not held.
void chooseHeld(const Target& target, Holding& holding, std::vector<int>& numberHere) {
    std::vector<int>& held = holding.held = holding.own;
    for (const int block : held) numberHere[block] = Holding::Own;
    std::size_t start = 0;
    for (const Holding::Role role : {Holding::Read, Holding::Context}) {
        for (const std::size_t end = held.size(); start < end; ++start) {
            for (const int input : target.inputs(held[start])) {
                if (numberHere[input] != kNotHeld) continue;
                numberHere[input] = role;
                held.push_back(input);
            }
        }
    }
    std::ranges::sort(held);
    for (int place = 0; const int block : held)
        holding.roles.push_back(
            static_cast<Holding::Role>(std::exchange(numberHere[block], place++)));
    for (int& block : holding.own) block = numberHere[block];
}

std::unique_ptr<PlainTarget> partHeld(const Target& target, const Holding& holding,
                                      const std::vector<int>& numberHere) {
    const int width = target.blockSize();
    PlainTarget::Tables tables{.blockSize = width, .bound = target.bound()};
    Conditional conditional;
    const int blocks = holding.keepsAll() ? target.blocks() : static_cast<int>(holding.held.size());
    for (int block = 0; block < blocks; ++block) {
        conditional.links.clear();
        target.describe(holding.numberInTarget(block), conditional);
        if (!holding.keepsAll()) {
            if (holding.roles[block] != Holding::Own) conditional.factor.clear();
            if (holding.roles[block] == Holding::Context) conditional.links.clear();
            for (Conditional::Link& link : conditional.links)
                link.column = numberHere[link.column / width] * width + link.column % width;
        }
        tables.add(conditional);
    }
    return std::make_unique<PlainTarget>(std::move(tables));
}

void listReaders(const Target& target, std::vector<Holding>& holdings) {
    const auto workers = static_cast<int>(holdings.size());
    std::vector<std::vector<std::pair<int, int>>> wanted(workers);  // By owner: block and reader.
    for (int reader = 0; reader < workers; ++reader) {
        for (const int block : holdings[reader].held) {
            if (const int owner = target.owner(block, workers); owner != reader)
                wanted[owner].emplace_back(holdings[owner].numberHere(block), reader);
        }
    }
    for (int owner = 0; owner < workers; ++owner) {
        Holding& holding = holdings[owner];
        std::ranges::sort(wanted[owner]);
        holding.firstReader.assign(holding.held.size() + 1, 0);
        for (const auto& [block, reader] : wanted[owner]) {
            ++holding.firstReader[block + 1];
            holding.readers.push_back(reader);
        }
        std::partial_sum(holding.firstReader.begin(), holding.firstReader.end(),
                         holding.firstReader.begin());
    }
}

}  // namespace

Partition::Partition(const Target& target, const GibbsOptions& options)
    : holdings_(options.workers), id_(Ranks::newSetupId()) {
    for (int block = 0; block < target.blocks(); ++block)
        holdings_[target.owner(block, options.workers)].own.push_back(block);
    if (options.keepsAll) {
        if (options.isReal()) parts_.push_back(partHeld(target, holdings_[0], {}));
        return;
    }
    std::vector<int> numberHere(target.blocks(), kNotHeld);
    double coordinates = 0;
    for (Holding& holding : holdings_) {
        chooseHeld(target, holding, numberHere);
        coordinates += static_cast<double>(holding.held.size()) * target.blockSize();
        if (coordinates > kMostHeldCoordinates) {
            refuseSetting(
                "sampler.workers",
                "too large for memory: each worker needs much of this target, and together "
                "over 50 million coordinates. Use fewer workers, or shared memory");
        }
        parts_.push_back(partHeld(target, holding, numberHere));
        for (const int block : holding.held) numberHere[block] = kNotHeld;
    }
    listReaders(target, holdings_);
}

}  // namespace tempera
