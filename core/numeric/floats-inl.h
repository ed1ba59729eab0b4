// Vectors of floats, and what several kernels do with them. Highway includes this once for each
// instruction set.
#if defined(TEMPERA_FLOATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TEMPERA_FLOATS_INL_H
#undef TEMPERA_FLOATS_INL_H
#else
#define TEMPERA_FLOATS_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "numeric/matrix.h"

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kLanes> kFloats;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kSigned;
inline constexpr int kWidth = static_cast<int>(hn::MaxLanes(kFloats));
using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;

// Held where its exponential is a normal float.
HWY_INLINE Floats bounded(Floats x) {
    return hn::Min(hn::Max(x, hn::Set(kFloats, -40.F)), hn::Set(kFloats, 40.F));
}

HWY_INLINE Floats boundedExp(Floats x) {
    return hn::Exp(kFloats, bounded(x));
}

// The integers nearest to x times y, in two instructions: the last bit of 1.5 * 2^23 is worth 1.
// Past 2^22 in size they are wrong, but no smaller than that.
HWY_INLINE auto nearestWholes(Floats x, Floats y) {
    const Floats shift = hn::Set(kFloats, 0x1.8p23F);
    return hn::Sub(hn::BitCast(kSigned, hn::MulAdd(x, y, shift)), hn::BitCast(kSigned, shift));
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
