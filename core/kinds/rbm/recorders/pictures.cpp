#include "kinds/rbm/recorders/pictures.h"

#include <cstring>

#include "system/files.h"

namespace tempera {
namespace {

constexpr float kGreyLevels = 127;
using RealInPicture = std::array<float, 2>;

Tensor<std::uint8_t> encoded(const DrawnUnits& drawn) {
    const UnitMatrix& states = drawn.states;
    const int width = bytesInPicture(states.columns(), states.reals());
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(states.rows()) * width);
    std::uint8_t* picture = bytes.data();
    for (int row = 0; row < states.rows(); ++row) {
        const std::span<const float> means = drawn.means.row(row);
        std::ranges::transform(means.first(states.bits()), picture, [](float mean) {
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is slow.
            return static_cast<std::uint8_t>(2 * static_cast<int>(kGreyLevels * mean + 0.5F));
        });
        forEachOn(states.row(row), [&](int pixel) { picture[pixel] |= 1U; });
        picture += states.bits();
        for (int unit = states.bits(); unit < states.columns();
             ++unit, picture += sizeof(RealInPicture)) {
            const RealInPicture real{states.value(row, unit), means[unit]};
            std::memcpy(picture, real.data(), sizeof(real));
        }
    }
    return {{states.rows(), width}, std::move(bytes)};
}

}  // namespace

const Key<int> kPictures({.key = "record.pictures",
                          .label = "Pictures kept",
                          .fallback = 100,
                          .least = 1,
                          .most = 2000,
                          .help = "The most chains, and filters, recorded as pictures."});

const Frame<std::uint8_t> frames::kSamples(
    "samples", {{"chain"}, pictureAxis()},
    "The cold chains. `x & 1` is a pixel's state, and `(x "
    ">> 1) / 127` its probability given the hidden state. A Gaussian unit takes eight bytes: its "
    "standardised state and mean as `float32`.");
const Frame<std::uint8_t> frames::kExamples(
    "examples", {{"example"}, pictureAxis()},
    "The first training examples, coded like `samples`; at step 0 only.");
const Frame<float> frames::kFilters("filters", {{"hidden unit"}, pixelAxis()},
                                    "The weights of the first hidden units.");

int bytesInPicture(int units, int reals) {
    return units - reals + reals * static_cast<int>(sizeof(RealInPicture));
}

FrameAxis pictureAxis() {
    return {"pixel", +[](const FrameSource& source) -> std::int64_t {
                return bytesInPicture(source.data.bottomShape().pixels(),
                                      source.data.bottomUnits().reals());
            }};
}

std::vector<float> levelsOfPictures(std::span<const std::uint8_t> pictures, const DataSummary& data,
                                    Pixels pixels) {
    const int units = data.bottomShape().pixels();
    const int reals = data.bottomUnits().reals();
    const bool wantsMeans = pixels == Pixels::Probabilities;
    std::vector<float> levels(pictures.size() / bytesInPicture(units, reals) * units);
    const std::uint8_t* byte = pictures.data();
    for (auto level = levels.begin(); level != levels.end();) {
        for (int unit = reals; unit < units; ++unit, ++byte)
            *level++ = wantsMeans ? static_cast<float>(*byte >> 1U) / kGreyLevels
                                  : static_cast<float>(*byte & 1U);
        for (int unit = 0; unit < reals; ++unit, byte += sizeof(RealInPicture)) {
            RealInPicture real{};
            std::memcpy(real.data(), byte, sizeof(real));
            *level++ = real[wantsMeans ? 1 : 0];
        }
    }
    return levels;
}

Tensor<std::uint8_t> picturesOfChains(const Rbm& model, const Layers& below, const Chains& chains,
                                      int count, int stride) {
    DrawnUnits drawn{chains.visible.blank(count), Matrix(count, model.visible())};
    UnitMatrix hidden(count, model.hidden());
    for (int row = 0; row < count; ++row) {
        drawn.states.setRow(row, chains.visible[row * stride]);
        hidden.setRow(row, chains.hidden[row * stride]);
    }
    // The states choose the stream, so there is none to save.
    if (!below.empty())
        return encoded(descend(below, drawn.states,
                               {checksum(std::as_bytes(hidden.words())), Purpose::Stack}));
    model.quickVisibleInput(hidden, drawn.means, drawn.means.allRows());
    for (int row = 0, chain = 0; row < count; ++row, chain += stride)
        model.layer().findMeans(chains.tempered(model), chains.betas[chain], drawn.means, row);
    return encoded(drawn);
}

Tensor<std::uint8_t> picturesOfData(const UnitMatrix& data, int count) {
    const Examples shown{data.slice({0, std::min(count, data.rows())})};
    return encoded({shown.pixels, levelsOf(shown, shown.pixels.allRows())});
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
