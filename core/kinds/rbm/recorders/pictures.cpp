#include "kinds/rbm/recorders/pictures.h"

#include "kinds/rbm/rbm_tracks.h"
#include "numeric/kernels.h"

namespace tempera {
namespace {

Array encoded(const BitMatrix& states, const Matrix& greyLevels) {
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(states.rows()) * states.columns());
    std::uint8_t* picture = bytes.data();
    for (int row = 0; row < states.rows(); ++row, picture += states.columns()) {
        std::ranges::transform(greyLevels.row(row), picture, [](float level) {
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is slow.
            return static_cast<std::uint8_t>(2 * static_cast<int>(level + 0.5F));
        });
        forEachOn(states.row(row), [&](int pixel) { picture[pixel] |= 1U; });
    }
    return {{states.rows(), states.columns()}, std::move(bytes)};
}

}  // namespace

Array picturesOfChains(const Rbm& model, const Chains& chains, int count, int stride) {
    BitMatrix visible(count, model.visible());
    BitMatrix hidden(count, model.hidden());
    for (int row = 0; row < count; ++row) {
        visible.setRow(row, chains.visible.row(row * stride));
        hidden.setRow(row, chains.hidden.row(row * stride));
    }
    Matrix levels(count, model.visible());
    model.visibleInput(hidden, levels, levels.allRows());
    for (int row = 0, chain = 0; row < count; ++row, chain += stride) {
        if (const float beta = chains.betas[chain]; beta != 1) chains.temper(levels, row, beta);
    }
    kernels::scaledSigmoid(levels, tracks::kGreyLevels, levels.allRows());
    return encoded(visible, levels);
}

Array picturesOfData(const BitMatrix& data, int count) {
    const BitMatrix shown = data.slice({0, std::min(count, data.rows())});
    Matrix levels(shown.rows(), shown.columns());
    for (int row = 0; row < shown.rows(); ++row) {
        forEachOn(shown.row(row), [&](int pixel) { levels(row, pixel) = tracks::kGreyLevels; });
    }
    return encoded(shown, levels);
}

}  // namespace tempera
