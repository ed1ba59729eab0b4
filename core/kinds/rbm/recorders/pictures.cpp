#include "kinds/rbm/recorders/pictures.h"

#include "numeric/kernels.h"

namespace tempera {
namespace {

Tensor<std::uint8_t> encoded(const UnitMatrix& states, const Matrix& greyLevels) {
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

const Key<int> kPictures({.key = "record.pictures",
                          .label = "Pictures kept",
                          .fallback = 100,
                          .least = 1,
                          .most = 2000,
                          .help = "The most chains, and filters, recorded as pictures."});

const Frame<std::uint8_t> frames::kSamples("samples", {{"chain"}, pixelAxis()},
                                           "The cold chains. `x & 1` is a pixel's state, and `(x "
                                           ">> 1) / 127` its probability given the hidden state.");
const Frame<std::uint8_t> frames::kExamples(
    "examples", {{"example"}, pixelAxis()},
    "The first training examples, coded like `samples`; at step 0 only.");
const Frame<float> frames::kFilters("filters", {{"hidden unit"}, pixelAxis()},
                                    "The weights of the first hidden units.");

Tensor<std::uint8_t> picturesOfChains(const Rbm& model, const Chains& chains, int count,
                                      int stride) {
    UnitMatrix visible(count, model.visible());
    UnitMatrix hidden(count, model.hidden());
    for (int row = 0; row < count; ++row) {
        visible.setRow(row, chains.visible.row(row * stride));
        hidden.setRow(row, chains.hidden.row(row * stride));
    }
    Matrix levels(count, model.visible());
    model.visibleInput(hidden, levels, levels.allRows());
    for (int row = 0, chain = 0; row < count; ++row, chain += stride) {
        if (const float beta = chains.betas[chain]; beta != 1) chains.temper(levels, row, beta);
    }
    kernels::scaledSigmoid(levels, kGreyLevels, levels.allRows());
    return encoded(visible, levels);
}

Tensor<std::uint8_t> picturesOfData(const UnitMatrix& data, int count) {
    const UnitMatrix shown = data.slice({0, std::min(count, data.rows())});
    Matrix levels(shown.rows(), shown.columns());
    for (int row = 0; row < shown.rows(); ++row) {
        forEachOn(shown.row(row), [&](int pixel) { levels(row, pixel) = kGreyLevels; });
    }
    return encoded(shown, levels);
}

Tensor<float> picturesOfFilters(const Rbm& model, int most) {
    Tensor<float> filters{{std::min(most, model.hidden()), model.visible()}, {}};
    for (int unit = 0; unit < filters.extent(0); ++unit) {
        const auto weights = model.weightsByHiddenUnit().row(unit);
        filters.values.insert(filters.values.end(), weights.begin(), weights.end());
    }
    return filters;
}

}  // namespace tempera
