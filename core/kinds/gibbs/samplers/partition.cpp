

#include "kinds/gibbs/samplers/partition.h"

#include <numeric>
#include <utility>

#include "cluster/ranks.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "system/input_error.h"

namespace tempera {
namespace {

constexpr double kMostHeldCoordinates = 5e7;
constexpr int kNotHeld = -1;

// Its own blocks, those that they read, and those that these read in turn. `numberHere` comes and
// goes with kNotHeld for every block that is not held.
void chooseHeld(const Target& target, Subdomain& subdomain, std::vector<int>& numberHere) {
    std::vector<int>& held = subdomain.held = subdomain.own;
    for (const int block : held) numberHere[block] = Subdomain::Own;
    std::size_t start = 0;
    for (const Subdomain::Role role : {Subdomain::Read, Subdomain::Context}) {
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
        subdomain.roles.push_back(
            static_cast<Subdomain::Role>(std::exchange(numberHere[block], place++)));
    for (int& block : subdomain.own) block = numberHere[block];
}

std::unique_ptr<PlainTarget> partHeld(const Target& target, const Subdomain& subdomain,
                                      const std::vector<int>& numberHere) {
    const int width = target.blockSize();
    PlainTarget::Tables tables{.blockSize = width, .bound = target.bound()};
    Conditional conditional;
    const int blocks =
        subdomain.keepsAll() ? target.blocks() : static_cast<int>(subdomain.held.size());
    for (int block = 0; block < blocks; ++block) {
        conditional.links.clear();
        target.describe(subdomain.numberInTarget(block), conditional);
        if (!subdomain.keepsAll()) {
            if (subdomain.roles[block] != Subdomain::Own) conditional.factor.clear();
            if (subdomain.roles[block] == Subdomain::Context) conditional.links.clear();
            for (Conditional::Link& link : conditional.links)
                link.column = numberHere[link.column / width] * width + link.column % width;
        }
        tables.add(conditional);
    }
    return std::make_unique<PlainTarget>(std::move(tables));
}

void listReaders(const Target& target, std::vector<Subdomain>& subdomains) {
    const auto workers = static_cast<int>(subdomains.size());
    std::vector<std::vector<std::pair<int, int>>> wanted(workers);  // By owner: block and reader.
    for (int reader = 0; reader < workers; ++reader) {
        for (const int block : subdomains[reader].held) {
            if (const int owner = target.owner(block, workers); owner != reader)
                wanted[owner].emplace_back(subdomains[owner].numberHere(block), reader);
        }
    }
    for (int owner = 0; owner < workers; ++owner) {
        Subdomain& subdomain = subdomains[owner];
        std::ranges::sort(wanted[owner]);
        subdomain.firstReader.assign(subdomain.held.size() + 1, 0);
        for (const auto& [block, reader] : wanted[owner]) {
            ++subdomain.firstReader[block + 1];
            subdomain.readers.push_back(reader);
        }
        std::partial_sum(subdomain.firstReader.begin(), subdomain.firstReader.end(),
                         subdomain.firstReader.begin());
    }
}

}  // namespace

Partition::Partition(const Target& target, const GibbsOptions& options)
    : subdomains_(options.workers), id_(Ranks::newSetupId()) {
    for (int block = 0; block < target.blocks(); ++block)
        subdomains_[target.owner(block, options.workers)].own.push_back(block);
    if (options.keepsAll) {
        if (options.isReal()) parts_.push_back(partHeld(target, subdomains_[0], {}));
        return;
    }
    std::vector<int> numberHere(target.blocks(), kNotHeld);
    double coordinates = 0;
    for (Subdomain& subdomain : subdomains_) {
        chooseHeld(target, subdomain, numberHere);
        coordinates += static_cast<double>(subdomain.held.size()) * target.blockSize();
        if (coordinates > kMostHeldCoordinates) {
            refuseSetting(
                kWorkers,
                "too large for memory: each worker needs much of this target, and together "
                "over 50 million coordinates. Use fewer workers, or shared memory");
        }
        parts_.push_back(partHeld(target, subdomain, numberHere));
        for (const int block : subdomain.held) numberHere[block] = kNotHeld;
    }
    listReaders(target, subdomains_);
}

}  // namespace tempera
