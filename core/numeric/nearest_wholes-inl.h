// Highway includes this once for each instruction set.
#if defined(TEMPERA_NEAREST_WHOLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TEMPERA_NEAREST_WHOLES_INL_H
#undef TEMPERA_NEAREST_WHOLES_INL_H
#else
#define TEMPERA_NEAREST_WHOLES_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tempera::kernels::HWY_NAMESPACE {

// The integers nearest to x times y, in two instructions: the last bit of 1.5 * 2^23 is worth 1.
// Past 2^22 in size they are wrong, but no smaller than that.
template <class Tag, class Floats>
HWY_INLINE auto nearestWholes(Tag /*floats*/, Floats x, Floats y) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr hn::RebindToSigned<Tag> kIntegers;
    const Floats shift = hn::Set(Tag(), 0x1.8p23F);
    return hn::Sub(hn::BitCast(kIntegers, hn::MulAdd(x, y, shift)), hn::BitCast(kIntegers, shift));
}

}  // namespace tempera::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
