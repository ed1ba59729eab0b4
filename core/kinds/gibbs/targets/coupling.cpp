#include "kinds/gibbs/targets/coupling.h"

#include "kinds/gibbs/transports/shared_memory.h"

namespace tempera {

double couplingTime(const Ising& model, const Delays& delay, StreamKey key, std::int64_t limit,
                    const ThreadPool& pool) {
    SharedMemoryGibbs up({model, {.workers = 1}, {Point(model.size(), 1), key}}, {.delays = delay});
    SharedMemoryGibbs down({model, {.workers = 1}, {Point(model.size(), -1), key}},
                           {.delays = delay});
    WorkerLog unused;
    // Comparing at every update would cost more than the updates, and gain under 0.1%.
    const int stride = std::max(1, model.size() / 100);
    std::int64_t metAt = -1;
    for (std::int64_t done = stride; done <= limit || metAt >= 0; done += stride) {
        pool.throwIfCancelled();
        for (int update = 0; update < stride; ++update) {
            up.advance(model, unused);
            down.advance(model, unused);
        }
        if (up.state() != down.state()) {
            metAt = -1;
        } else if (metAt < 0) {
            metAt = done;
        }
        // From here on, no read reaches back to a time when they differed.
        if (metAt >= 0 && done - metAt >= delay.most) return static_cast<double>(metAt);
    }
    return std::numeric_limits<double>::infinity();
}

double effectiveDelay(int sites, const Delays& delay) {
    double sum = 0;
    for (int steps = delay.least; steps <= delay.most; ++steps) {
        sum += std::expm1(static_cast<double>(steps) / sites);
    }
    return sites * sum / (delay.most - delay.least + 1);
}

double slowingPerDelay(const Ising& model) {
    // degree * tanh(beta) bounds the total influence of a site's neighbours on it.
    return model.degree() * std::tanh(model.beta()) / model.size();
}

}  // namespace tempera
