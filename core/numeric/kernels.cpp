#include "numeric/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "numeric/floats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {
namespace {

// exp(x) for |x| up to 40, as 2^n times a Taylor series: within 3e-7 at degree 6, and 6e-5 at 4.
template <int kDegree>
HWY_INLINE Floats seriesExp(Floats x) {
    const auto power = nearestWholes(x, hn::Set(kFloats, std::numbers::log2e_v<float>));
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
            hn::Store(hn::DemoteTo(kNarrow, nearestWholes(level, hn::Set(kFloats, 1.F))), kNarrow,
                      wholes + (column - first));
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
