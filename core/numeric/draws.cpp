#include "numeric/draws.h"

#include <algorithm>
#include <array>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/draws.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

// xoshiro128+ (Blackman and Vigna 2021) on kWidth of a LaneRandom's lanes.
class Xoshiro {
public:
    HWY_INLINE Xoshiro(LaneRandom& stream, int lane)
        : state_(stream.state.data() + lane),
          a_(hn::Load(kWords, word(0))),
          b_(hn::Load(kWords, word(1))),
          c_(hn::Load(kWords, word(2))),
          d_(hn::Load(kWords, word(3))) {}

    HWY_INLINE void store() {
        hn::Store(a_, kWords, word(0));
        hn::Store(b_, kWords, word(1));
        hn::Store(c_, kWords, word(2));
        hn::Store(d_, kWords, word(3));
    }

    // The midpoint of one of 2^23 equal cells of (0, 1), from the output's high bits.
    HWY_INLINE Floats uniform() {
        const Words mantissa = hn::ShiftRight<9>(hn::Add(a_, d_));
        const Words shifted = hn::ShiftLeft<9>(b_);
        c_ = hn::Xor(c_, a_);
        d_ = hn::Xor(d_, b_);
        b_ = hn::Xor(b_, c_);
        a_ = hn::Xor(a_, d_);
        c_ = hn::Xor(c_, shifted);
        d_ = hn::RotateRight<21>(d_);
        const Floats oneToTwo = hn::Or(hn::BitCast(kFloats, mantissa), hn::Set(kFloats, 1.F));
        return hn::Sub(oneToTwo, hn::Set(kFloats, 1.F - 0x1p-24F));
    }

private:
    std::uint32_t* word(std::size_t index) { return state_ + index * kLanes; }

    std::uint32_t* state_;
    Words a_, b_, c_, d_;
};

// The lanes, as the low bits, in which u < 1 / (1 + odds).
HWY_INLINE std::uint64_t lanesBelow(Floats u, Floats odds) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kFloats, hn::Lt(hn::MulAdd(u, odds, u), hn::Set(kFloats, 1.F)), bytes.data());
    return kWidth > 8 ? bytes[0] | (bytes[1] << 8U) : bytes[0];
}

// The units that come on among kWidth. Written into a float's exponent, x / log 2 gives between 1
// and 1.062 times exp(x) (Schraudolph 1999). That settles nearly all draws, and exp the others.
HWY_INLINE std::uint64_t drawVector(Floats minusLogOdds, Xoshiro& generator) {
    constexpr std::int32_t kOne = 127 << 23;
    const Floats u = generator.uniform();
    const auto rough = hn::ShiftLeft<8>(nearestWholes(
        bounded(minusLogOdds), hn::Set(kFloats, 0x1p15F * std::numbers::log2e_v<float>)));
    const std::uint64_t surely =
        lanesBelow(u, hn::BitCast(kFloats, hn::Add(rough, hn::Set(kSigned, kOne + 1000))));
    const std::uint64_t perhaps =
        lanesBelow(u, hn::BitCast(kFloats, hn::Add(rough, hn::Set(kSigned, kOne - 724'000))));
    if (surely == perhaps) [[likely]]
        return surely;
    return lanesBelow(u, boundedExp(minusLogOdds));
}

template <bool kHasBase>
HWY_INLINE void drawRow(std::span<const float> input, float beta, const float* base,
                        LaneRandom& stream, std::uint64_t* out) {
    const int columns = static_cast<int>(input.size());
    const Floats minusBeta = hn::Set(kFloats, -beta);
    const Floats minusRest = hn::Set(kFloats, beta - 1);
    for (int lane = 0; lane < kLanes; lane += kWidth) {
        Xoshiro generator(stream, lane);
        for (int first = 0; first < columns; first += kWordBits) {
            std::uint64_t& word = out[first / kWordBits];
            std::uint64_t on = lane == 0 ? 0 : word;
            const int units = std::min(kWordBits, columns - first);
            for (int place = lane; place - lane < units; place += kLanes) {
                const Floats x = hn::Load(kFloats, input.data() + first + place);
                const Floats minusLogOdds =
                    kHasBase
                        ? hn::MulAdd(minusBeta, x,
                                     hn::Mul(minusRest, hn::Load(kFloats, base + first + place)))
                        : hn::Mul(minusBeta, x);
                on |= drawVector(minusLogOdds, generator) << place;
            }
            word = on & (~std::uint64_t{0} >> (kWordBits - units));
        }
        generator.store();
    }
}

template <class Draw>
HWY_INLINE void fillWith(LaneRandom& stream, std::span<float> values, const Draw& draw) {
    for (int lane = 0; lane < kLanes; lane += kWidth) {
        Xoshiro generator(stream, lane);
        for (std::size_t first = 0; first < values.size(); first += kLanes)
            hn::Store(draw(generator), kFloats, values.data() + first + lane);
        generator.store();
    }
}

}  // namespace

void drawUnits(const Matrix& input, std::span<const float> betas, std::span<LaneRandom> streams,
               UnitMatrix& out, Range rows, std::span<const float> base, int units) {
    for (int r = rows.begin; r < rows.end; ++r) {
        const auto row = input.row(r).first(std::min(units, input.columns()));
        if (base.empty()) {
            drawRow<false>(row, betas[r], row.data(), streams[r], out.row(r).data());
        } else {
            drawRow<true>(row, betas[r], base.data(), streams[r], out.row(r).data());
        }
    }
}

void drawUniforms(LaneRandom& stream, std::span<float> values) {
    fillWith(stream, values, [](Xoshiro& generator) HWY_ATTR { return generator.uniform(); });
}

// Box and Muller (1958). With 23 bits in a uniform draw, the tails end at 5.8.
void drawNormals(LaneRandom& stream, std::span<float> values) {
    fillWith(stream, values, [](Xoshiro& generator) HWY_ATTR {
        const Floats square =
            hn::Mul(hn::Set(kFloats, -2.F), hn::Log(kFloats, generator.uniform()));
        const Floats angle =
            hn::Mul(hn::Set(kFloats, std::numbers::pi_v<float>), generator.uniform());
        return hn::Mul(hn::Sqrt(square), hn::Cos(kFloats, angle));
    });
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tempera::kernels {

HWY_EXPORT(drawUnits);
HWY_EXPORT(drawUniforms);
HWY_EXPORT(drawNormals);

void drawUnits(const Matrix& input, std::span<const float> betas, std::span<LaneRandom> streams,
               UnitMatrix& out, Range rows, std::span<const float> base, int units) {
    HWY_DYNAMIC_DISPATCH(drawUnits)(input, betas, streams, out, rows, base, units);
}

void drawUniforms(LaneRandom& stream, std::span<float> values) {
    HWY_DYNAMIC_DISPATCH(drawUniforms)(stream, values);
}

void drawNormals(LaneRandom& stream, std::span<float> values) {
    HWY_DYNAMIC_DISPATCH(drawNormals)(stream, values);
}

}  // namespace tempera::kernels
#endif
