#include "kinds/gibbs/transports/copying_chain.h"

namespace tempera {

CopyingChain::CopyingChain(const Start& start)
    : GibbsChain(start, start.options.keepsAll ? start.options.workers : 1),
      held_(start.options.keepsAll ? 0 : start.options.workers) {
    handOut(start.target);
}

void CopyingChain::handOut(const Target& target) {
    for (int worker = 0; Point & copy : held_) {
        copy.clear();
        for (const int block : partition()->subdomainOf(worker++).held) {
            const auto [first, end] = target.coordinates(block);
            copy.insert(copy.end(), state().begin() + first, state().begin() + end);
        }
    }
}

void CopyingChain::takeOwn(const Target& target, int worker) {
    if (options().keepsAll) return;
    const Subdomain& subdomain = partition()->subdomainOf(worker);
    for (const int block : subdomain.own) {
        const Range place = partition()->partOf(worker).coordinates(block);
        put(target, subdomain.held[block],
            std::span(held_[worker]).subspan(place.begin, place.size()), mutableCopy());
    }
}

void CopyingChain::archive(const Archive& archive) {
    GibbsChain::archive(archive);
    if (held_.empty()) return;
    archive.lists("held", held_);
    for (int worker = 0; const Point& copy : held_)
        archive.require("held", std::ssize(copy) == partition()->partOf(worker++).size());
}

}  // namespace tempera
