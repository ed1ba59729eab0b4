#include "numeric/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "numeric/nearest_wholes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, kLanes> kFloats;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
constexpr hn::RebindToSigned<decltype(kFloats)> kSigned;
constexpr int kWidth = static_cast<int>(hn::MaxLanes(kFloats));
using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;

// Held where its exponential is a normal float.
HWY_INLINE Floats bounded(Floats x) {
    return hn::Min(hn::Max(x, hn::Set(kFloats, -40.F)), hn::Set(kFloats, 40.F));
}

HWY_INLINE Floats boundedExp(Floats x) {
    return hn::Exp(kFloats, bounded(x));
}

// exp(x) for |x| up to 40, as 2^n times a Taylor series: within 3e-7 at degree 6, and 6e-5 at 4.
template <int kDegree>
HWY_INLINE Floats seriesExp(Floats x) {
    const auto power = nearestWholes(kFloats, x, hn::Set(kFloats, std::numbers::log2e_v<float>));
    const Floats rest = hn::NegMulAdd(hn::ConvertTo(kFloats, power),
                                      hn::Set(kFloats, std::numbers::ln2_v<float>), x);
    constexpr std::array kTerms{1.F, 1.F, 1.F / 2, 1.F / 6, 1.F / 24, 1.F / 120, 1.F / 720};
    Floats series = hn::Set(kFloats, kTerms[kDegree]);
#pragma GCC unroll 6
    for (int term = kDegree - 1; term >= 0; --term)
        series = hn::MulAdd(series, rest, hn::Set(kFloats, kTerms[term]));
    return hn::BitCast(kFloats, hn::Add(hn::BitCast(kSigned, series), hn::ShiftLeft<23>(power)));
}

// The lanes of the vector at `column` that are not padding.
HWY_INLINE auto realLanes(int column, int columns) {
    return hn::FirstN(kFloats, static_cast<std::size_t>(std::clamp(columns - column, 0, kWidth)));
}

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
        kFloats, bounded(minusLogOdds), hn::Set(kFloats, 0x1p15F * std::numbers::log2e_v<float>)));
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

constexpr int kTile = 4;

HWY_INLINE void transposeTile(const float* in, std::size_t inStride, float* out,
                              std::size_t outStride) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < kTile; ++i) {
        for (std::size_t j = 0; j < kTile; ++j) out[j * outStride + i] = in[i * inStride + j];
    }
#else
    const hn::FixedTag<float, kTile> four;
    const auto r0 = hn::LoadU(four, in);
    const auto r1 = hn::LoadU(four, in + inStride);
    const auto r2 = hn::LoadU(four, in + 2 * inStride);
    const auto r3 = hn::LoadU(four, in + 3 * inStride);
    const auto low02 = hn::InterleaveLower(four, r0, r2);
    const auto low13 = hn::InterleaveLower(four, r1, r3);
    const auto high02 = hn::InterleaveUpper(four, r0, r2);
    const auto high13 = hn::InterleaveUpper(four, r1, r3);
    hn::StoreU(hn::InterleaveLower(four, low02, low13), four, out);
    hn::StoreU(hn::InterleaveUpper(four, low02, low13), four, out + outStride);
    hn::StoreU(hn::InterleaveLower(four, high02, high13), four, out + 2 * outStride);
    hn::StoreU(hn::InterleaveUpper(four, high02, high13), four, out + 3 * outStride);
#endif
}

}  // namespace

const char* instructionSet() {
    return hwy::TargetName(HWY_TARGET);
}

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

void exponentiate(std::span<float> values) {
    for (std::size_t column = 0; column < values.size(); column += kWidth) {
        float* const place = values.data() + column;
        hn::Store(boundedExp(hn::Load(kFloats, place)), kFloats, place);
    }
}

void clamp(std::span<float> values, float bound) {
    for (std::size_t column = 0; column < values.size(); column += kWidth) {
        float* const place = values.data() + column;
        hn::Store(
            hn::Clamp(hn::Load(kFloats, place), hn::Set(kFloats, -bound), hn::Set(kFloats, bound)),
            kFloats, place);
    }
}

void scaledSigmoid(Matrix& values, float scale, Range rows) {
    for (int r = rows.begin; r < rows.end; ++r) {
        float* row = values.row(r).data();
        for (int column = 0; column < values.columns(); column += kWidth) {
            const Floats odds = boundedExp(hn::Neg(hn::Load(kFloats, row + column)));
            const Floats result =
                hn::Div(hn::Set(kFloats, scale), hn::Add(hn::Set(kFloats, 1.F), odds));
            hn::Store(hn::IfThenElseZero(realLanes(column, values.columns()), result), kFloats,
                      row + column);
        }
    }
}

void roundSigmoids(const Matrix& inputs, int row, float scale, float dither, WholeMatrix& out,
                   Range columns) {
    constexpr hn::Rebind<WholeMatrix::Whole, decltype(kFloats)> kNarrow;
    const float* const values = inputs.row(row).data();
    for (auto [panel, end] = out.panelsIn(columns); panel < end; ++panel) {
        const int first = out.panel(panel).begin;
        const int last = std::min(out.panel(panel).end, inputs.columns());
        WholeMatrix::Whole* const wholes = out.rowIn(panel, row);
        for (int column = first; column < last; column += kWidth) {
            const Floats odds = seriesExp<4>(bounded(hn::Neg(hn::Load(kFloats, values + column))));
            const Floats level =
                hn::Add(hn::Div(hn::Set(kFloats, scale), hn::Add(hn::Set(kFloats, 1.F), odds)),
                        hn::Set(kFloats, dither));
            hn::Store(hn::DemoteTo(kNarrow, nearestWholes(kFloats, level, hn::Set(kFloats, 1.F))),
                      kNarrow, wholes + (column - first));
        }
        std::fill(wholes + (last - first), wholes + out.panel(panel).size(), 0);
    }
}

float sumWhereOn(BitRow bits, std::span<const float> values) {
    const Words laneBits = hn::Shl(hn::Set(kWords, 1), hn::Iota(kWords, 0));
    Floats sum = hn::Zero(kFloats);
    for (std::size_t column = 0; column < values.size(); column += kWidth) {
        const auto on = static_cast<std::uint32_t>(bits[column / kWordBits] >> column % kWordBits);
        const auto mask = hn::RebindMask(kFloats, hn::TestBit(hn::Set(kWords, on), laneBits));
        sum = hn::Add(sum, hn::IfThenElseZero(mask, hn::Load(kFloats, values.data() + column)));
    }
    return hn::GetLane(hn::SumOfLanes(kFloats, sum));
}

double dot(std::span<const float> weights, std::span<const double> values) {
    constexpr hn::ScalableTag<double> kDoubles;
    constexpr hn::Rebind<float, decltype(kDoubles)> kNarrow;
    constexpr std::size_t kStep = hn::MaxLanes(kDoubles);
    const auto add = [&](std::size_t at, auto sum) HWY_ATTR {
        return hn::MulAdd(hn::PromoteTo(kDoubles, hn::LoadU(kNarrow, weights.data() + at)),
                          hn::LoadU(kDoubles, values.data() + at), sum);
    };
    // Two sums hide half the latency of an addition.
    auto even = hn::Zero(kDoubles);
    auto odd = even;
    std::size_t done = 0;
    for (; done + 2 * kStep <= weights.size(); done += 2 * kStep) {
        even = add(done, even);
        odd = add(done + kStep, odd);
    }
    double sum = hn::GetLane(hn::SumOfLanes(kDoubles, hn::Add(even, odd)));
    for (; done < weights.size(); ++done) sum += weights[done] * values[done];
    return sum;
}

float dotRows(std::span<const float> first, std::span<const float> second) {
    Floats sum = hn::Zero(kFloats);
    for (std::size_t column = 0; column < first.size(); column += kWidth) {
        sum = hn::MulAdd(hn::Load(kFloats, first.data() + column),
                         hn::Load(kFloats, second.data() + column), sum);
    }
    return hn::GetLane(hn::SumOfLanes(kFloats, sum));
}

void addScaled(float a, std::span<const float> x, std::span<float> y) {
    for (std::size_t column = 0; column < x.size(); column += kWidth) {
        hn::Store(hn::MulAdd(hn::Set(kFloats, a), hn::Load(kFloats, x.data() + column),
                             hn::Load(kFloats, y.data() + column)),
                  kFloats, y.data() + column);
    }
}

double sumSoftplus(std::span<const float> input, float factor, std::span<const float> shift) {
    // softplus(x) = max(x, 0) + log(1 + exp(-|x|)). Each factor under the log is at most 2, so one
    // log serves a product of many.
    constexpr int kBlock = 64 * kWidth;
    const int columns = static_cast<int>(input.size());
    double total = 0;
    for (int first = 0; first < columns; first += kBlock) {
        Floats sum = hn::Zero(kFloats);
        Floats product = hn::Set(kFloats, 1.F);
        for (int column = first; column < std::min(columns, first + kBlock); column += kWidth) {
            const Floats x =
                hn::MulAdd(hn::Set(kFloats, factor), hn::Load(kFloats, shift.data() + column),
                           hn::Load(kFloats, input.data() + column));
            Floats tail = seriesExp<6>(hn::Max(hn::Neg(hn::Abs(x)), hn::Set(kFloats, -40.F)));
            if (column + kWidth > columns)
                tail = hn::IfThenElseZero(realLanes(column, columns), tail);
            sum = hn::Add(sum, hn::ZeroIfNegative(x));
            product = hn::MulAdd(product, tail, product);
        }
        total += hn::GetLane(hn::SumOfLanes(kFloats, hn::Add(sum, hn::Log(kFloats, product))));
    }
    return total;
}

bool combine(float a, const Matrix& x, float b, const Matrix& y, Matrix& out, Range rows) {
    // Sizes that shrink for ever become denormal, and arithmetic on those is very slow.
    const Floats negligible = hn::Set(kFloats, 1e-30F);
    const Floats largest = hn::Set(kFloats, kLargestParameter);
    auto allInRange = hn::FirstN(kFloats, kWidth);
    for (int r = rows.begin; r < rows.end; ++r) {
        const float* xs = x.row(r).data();
        const float* ys = y.row(r).data();
        float* result = out.row(r).data();
        for (int column = 0, end = x.columns(); column < end; column += kWidth) {
            const Floats value =
                hn::MulAdd(hn::Set(kFloats, a), hn::Load(kFloats, xs + column),
                           hn::Mul(hn::Set(kFloats, b), hn::Load(kFloats, ys + column)));
            const Floats size = hn::Abs(value);
            allInRange = hn::And(allInRange, hn::Le(size, largest));
            hn::Store(hn::IfThenZeroElse(hn::Lt(size, negligible), value), kFloats,
                      result + column);
        }
    }
    return hn::AllTrue(kFloats, allInRange);
}

void transpose(const Matrix& in, Matrix& out, Range rows) {
    const int tiledRowsEnd = rows.end - rows.size() % kTile;
    const int tiledColumns = out.columns() - out.columns() % kTile;
    // Squares of one cache line a side, so that every line is used whole, in bands of few pages.
    // The square to the right is fetched meanwhile, as the processor would not foresee it.
    constexpr int kBand = 4 * kLanes;
    for (int top = rows.begin; top < tiledRowsEnd; top += kBand) {
        const int bottom = std::min(tiledRowsEnd, top + kBand);
        for (int left = 0; left < tiledColumns; left += kLanes) {
            const int next = left + kLanes;
            const bool fetches = next + kLanes <= tiledColumns;
            for (int r = top; r < bottom; r += kTile) {
                for (int row = r; fetches && row < r + kTile; ++row) {
                    __builtin_prefetch(out.row(row).data() + next, 1, 2);
                    __builtin_prefetch(in.row(next + row % kLanes).data() + row, 0, 2);
                }
                for (int column = left; column < std::min(tiledColumns, next); column += kTile) {
                    transposeTile(in.row(column).data() + r, in.stride(), &out(r, column),
                                  out.stride());
                }
            }
        }
    }
    for (int r = rows.begin; r < rows.end; ++r) {
        for (int column = r < tiledRowsEnd ? tiledColumns : 0; column < out.columns(); ++column) {
            out(r, column) = in(column, r);
        }
    }
}

// Tiles of four rows by two vectors, from a packed copy of those columns of `right`.
void product(std::span<const double> left, std::span<const double> right, std::size_t columns,
             std::span<double> out) {
    constexpr hn::CappedTag<double, kLanes / 2> kDoubles;
    constexpr std::size_t kHalf = hn::MaxLanes(kDoubles);
    constexpr std::size_t kTileRows = 4;
    const std::size_t inner = right.size() / columns;
    const std::size_t rows = left.size() / inner;
    std::vector<double, LineAllocator<double>> panel(inner * 2 * kHalf);
    for (std::size_t column = 0; column < columns; column += 2 * kHalf) {
        const std::size_t width = std::min(2 * kHalf, columns - column);
        for (std::size_t k = 0; k < inner; ++k)
            std::copy_n(&right[k * columns + column], width, &panel[k * 2 * kHalf]);
        for (std::size_t row = 0; row < rows; row += kTileRows) {
            std::array<const double*, kTileRows> factors{};
            for (std::size_t r = 0; r < kTileRows; ++r)
                factors[r] = &left[std::min(row + r, rows - 1) * inner];
            std::array<hn::Vec<decltype(kDoubles)>, 2 * kTileRows> sums{};
            for (std::size_t k = 0; k < inner; ++k) {
                const auto first = hn::Load(kDoubles, &panel[k * 2 * kHalf]);
                const auto second = hn::Load(kDoubles, &panel[k * 2 * kHalf + kHalf]);
#pragma GCC unroll 4
                for (std::size_t r = 0; r < kTileRows; ++r) {
                    const auto factor = hn::Set(kDoubles, factors[r][k]);
                    sums[2 * r] = hn::MulAdd(factor, first, sums[2 * r]);
                    sums[2 * r + 1] = hn::MulAdd(factor, second, sums[2 * r + 1]);
                }
            }
            std::array<double, 2 * kHalf * kTileRows> tile{};
#pragma GCC unroll 8
            for (std::size_t part = 0; part < sums.size(); ++part)
                hn::StoreU(sums[part], kDoubles, &tile[part * kHalf]);
            for (std::size_t r = 0; r < std::min(kTileRows, rows - row); ++r)
                std::copy_n(&tile[r * 2 * kHalf], width, &out[(row + r) * columns + column]);
        }
    }
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tempera::kernels {

HWY_EXPORT(instructionSet);
HWY_EXPORT(drawUnits);
HWY_EXPORT(drawUniforms);
HWY_EXPORT(drawNormals);
HWY_EXPORT(exponentiate);
HWY_EXPORT(clamp);
HWY_EXPORT(scaledSigmoid);
HWY_EXPORT(roundSigmoids);
HWY_EXPORT(sumWhereOn);
HWY_EXPORT(dot);
HWY_EXPORT(dotRows);
HWY_EXPORT(addScaled);
HWY_EXPORT(sumSoftplus);
HWY_EXPORT(combine);
HWY_EXPORT(transpose);
HWY_EXPORT(product);

const char* instructionSet() {
    return HWY_DYNAMIC_DISPATCH(instructionSet)();
}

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

void exponentiate(std::span<float> values) {
    HWY_DYNAMIC_DISPATCH(exponentiate)(values);
}

void clamp(std::span<float> values, float bound) {
    HWY_DYNAMIC_DISPATCH(clamp)(values, bound);
}

void scaledSigmoid(Matrix& values, float scale, Range rows) {
    HWY_DYNAMIC_DISPATCH(scaledSigmoid)(values, scale, rows);
}

void roundSigmoids(const Matrix& inputs, int row, float scale, float dither, WholeMatrix& out,
                   Range columns) {
    HWY_DYNAMIC_DISPATCH(roundSigmoids)(inputs, row, scale, dither, out, columns);
}

float sumWhereOn(BitRow bits, std::span<const float> values) {
    return HWY_DYNAMIC_DISPATCH(sumWhereOn)(bits, values);
}

double dot(std::span<const float> weights, std::span<const double> values) {
    return HWY_DYNAMIC_DISPATCH(dot)(weights, values);
}

float dotRows(std::span<const float> first, std::span<const float> second) {
    return HWY_DYNAMIC_DISPATCH(dotRows)(first, second);
}

void addScaled(float a, std::span<const float> x, std::span<float> y) {
    HWY_DYNAMIC_DISPATCH(addScaled)(a, x, y);
}

double sumSoftplus(std::span<const float> input, float factor, std::span<const float> shift) {
    return HWY_DYNAMIC_DISPATCH(sumSoftplus)(input, factor, shift);
}

bool combine(float a, const Matrix& x, float b, const Matrix& y, Matrix& out, Range rows) {
    return HWY_DYNAMIC_DISPATCH(combine)(a, x, b, y, out, rows);
}

void transpose(const Matrix& in, Matrix& out, Range rows) {
    HWY_DYNAMIC_DISPATCH(transpose)(in, out, rows);
}

std::vector<double> product(std::span<const double> left, std::span<const double> right,
                            int columns) {
    std::vector<double> out(left.size() / (right.size() / columns) * columns);
    HWY_DYNAMIC_DISPATCH(product)(left, right, columns, out);
    return out;
}

}  // namespace tempera::kernels
#endif
