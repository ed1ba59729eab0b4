#pragma once

#include "kinds/rbm/model/layer_input.h"
#include "numeric/random.h"

namespace tempera {

// Visible states on a path from independent units, at beta = 0, to the model. With their log-odds
// a, bits have f(v) = exp((1 - beta) a'v + beta c'v) times the product of 1 + exp(beta (b + Wv)).
class AnnealedChains {
public:
    // Row r draws from the stream `key` with its index raised by r. They start at beta = 0.
    AnnealedChains(const Rbm& model, const Parameters& independent, int rows, StreamKey key);

    // The model must stay as it is until the next call.
    void startAt(const Rbm& model, const UnitMatrix& states);
    void setHotEnd(const Parameters& independent) { base_ = Rbm(independent); }
    // h given v, then v given h, at each row's beta. It is reversible for f.
    void sweep(Range rows);
    void sweep() { sweep(visible_.allRows()); }
    double logRatio(int row, float from, float to) const;  // log f_to(v) - log f_from(v)
    // The path ends at the rounded weights, if the model has any. This is the step from there to
    // its own.
    double logRatioToUnrounded(int row) const;
    double baseLogPartition() const;
    const UnitMatrix& states() const { return visible_; }

    void archive(const Archive& archive) { archive.field("streams", streams_); }

    std::vector<float> betas;

private:
    const Rbm* model_;
    Rbm base_;
    Matrix zeros_;
    std::vector<LaneRandom> streams_;
    UnitMatrix visible_;
    UnitMatrix hidden_;
    LayerInput hiddenInput_;  // Always that of visible_.
    LayerInput visibleInput_;
};

}  // namespace tempera
