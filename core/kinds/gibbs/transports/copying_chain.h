#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "kinds/gibbs/targets/target.h"
#include "record/archive.h"

namespace tempera {

// A chain whose workers each have a copy of their own. Where those hold only what is needed, there
// is no whole copy to look at, and state() has each block as its owner has it.
class CopyingChain : public GibbsChain {
public:
    void archive(const Archive& archive) override;

protected:
    explicit CopyingChain(const Start& start);

    Point& heldBy(int worker) { return options().keepsAll ? mutableCopy(worker) : held_[worker]; }
    void handOut(const Target& target);              // From state() to every worker.
    void takeOwn(const Target& target, int worker);  // From one worker to state().

private:
    std::vector<Point> held_;
};

}  // namespace tempera
