#pragma once

#include <memory>
#include <vector>

#include "kinds/rbm/model/layer_input.h"
#include "numeric/random.h"

namespace tempera {

class Chains;

// Looks on while chains move, and changes nothing.
class ChainObserver {
public:
    ChainObserver() = default;
    ChainObserver(const ChainObserver&) = delete;
    ChainObserver& operator=(const ChainObserver&) = delete;
    virtual ~ChainObserver() = default;

    virtual void drewHidden(const Chains& chains, const Rbm& model) = 0;
    virtual void drewVisible(const Chains& chains, const Rbm& model) = 0;
    virtual void triedSwap(const Chains& chains, int cold, int hot, double chance,
                           bool accepted) = 0;
};

// Gibbs chains on one RBM, a row each, with their own temperatures and random streams. They use
// its rounded weights, if it has any.
class Chains {
public:
    // Starts every unit from noise. Row r draws from the stream `key` with index r.
    Chains(const Rbm& model, std::vector<float> rowBetas, StreamKey key);

    int size() const { return visible.rows(); }

    Range all() const { return {0, size()}; }

    void drawHiddenGivenVisible(const Rbm& model, Range rows, ThreadPool& pool);
    void drawVisibleGivenHidden(const Rbm& model, Range rows, ThreadPool& pool);
    void sweep(const Rbm& model, Range rows, ThreadPool& pool) {
        drawHiddenGivenVisible(model, rows, pool);
        drawVisibleGivenHidden(model, rows, pool);
    }
    // The same halves on this thread alone.
    void drawHidden(const Rbm& model, Range rows);
    void drawVisible(const Rbm& model, Range rows);
    // What each layer was last drawn from, at beta = 1.
    const Matrix& hiddenInput() const { return hiddenInput_.values(); }
    const Matrix& visibleInput() const { return visibleInput_.values(); }

    // Without this, the hot end is uniform noise, and standard normal for real values.
    void setHotEnd(const Parameters& independent);
    TemperedRbm tempered(const Rbm& model) const { return {model, hotEnd_.get()}; }

    // What beta multiplies: E - E_0. Valid from a row's last sweep until it or the model changes.
    double energy(const Rbm& model, int row) const;

    // Temperatures and streams stay with their rows.
    void swapStates(int first, int second);
    void copyState(int row, const Chains& source, int sourceRow);

    void archive(const Archive& archive);

    UnitMatrix visible;
    UnitMatrix hidden;
    std::vector<float> betas;
    ChainObserver* observer = nullptr;

private:
    // From the inputs that were found last.
    void drawHiddenFromInput(Range rows);
    void drawVisibleFromInput(const Rbm& model, Range rows);

    std::vector<LaneRandom> streams_;
    LayerInput hiddenInput_;
    LayerInput visibleInput_;
    std::shared_ptr<const Rbm> hotEnd_;
};

// Chains at beta = 1 that have been cooled evenly from noise over so many sweeps.
Chains cooledChains(const Rbm& model, int count, int sweeps, StreamKey key, ThreadPool& pool);

}  // namespace tempera
