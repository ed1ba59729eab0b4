#pragma once

#include <memory>

#include "kinds/gibbs/samplers/gibbs_options.h"
#include "kinds/gibbs/targets/plain_target.h"

namespace tempera {

// The blocks that one worker keeps. They are numbered by their places in its own copy.
struct Subdomain {
    enum Role : std::uint8_t {
        Own,
        Read,     // Its own blocks depend on it.
        Context,  // It is kept only to judge a draw of a block that is read.
    };

    std::vector<int> own;
    // The rest is empty if it keeps all, and then it sends every draw to every worker.
    std::vector<int> held;  // The target's numbers, rising.
    std::vector<Role> roles;
    std::vector<int> firstReader;
    std::vector<int> readers;  // The other workers that keep each block that it owns.

    bool keepsAll() const { return held.empty(); }
    int numberInTarget(int block) const { return keepsAll() ? block : held[block]; }
    int numberHere(int block) const {
        return keepsAll() ? block
                          : static_cast<int>(std::ranges::lower_bound(held, block) - held.begin());
    }
    bool holds(int blockInTarget) const {
        return keepsAll() || std::ranges::binary_search(held, blockInTarget);
    }
    bool knowsConditionalOf(int block) const { return keepsAll() || roles[block] != Context; }

    template <class Visit>
    void forEachReader(int block, int workers, const Visit& visit) const {
        const Range all =
            keepsAll() ? Range{0, workers} : Range{firstReader[block], firstReader[block + 1]};
        for (int index = all.begin; index < all.end; ++index)
            visit(keepsAll() ? index : readers[index]);
    }

    static auto tied(auto& self) {
        return std::tie(self.own, self.held, self.roles, self.firstReader, self.readers);
    }
};

// How a target is shared out among workers. Throws InputError if that takes too much memory.
class Partition {
public:
    Partition(const Target& target, const GibbsOptions& options);

    const Subdomain& subdomainOf(int worker) const { return subdomains_[worker]; }
    // What a worker knows of the target. Simulated workers that keep all use the target itself.
    const PlainTarget& partOf(int worker) const { return *parts_[parts_.size() == 1 ? 0 : worker]; }
    std::uint64_t id() const { return id_; }

private:
    std::vector<Subdomain> subdomains_;
    std::vector<std::unique_ptr<PlainTarget>> parts_;
    std::uint64_t id_;
};

}  // namespace tempera
