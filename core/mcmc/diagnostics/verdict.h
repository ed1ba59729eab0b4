#pragma once

#include <string>

#include "record/frame.h"

namespace tempera {

// Diagnostics can show that chains have not converged, but never that they have.
struct Verdict {
    // The values are stored in run files: add to the end, never renumber.
    enum Level : std::uint8_t { CannotTell, LooksFine, NotMixed, Stuck, LikelyBiased, Diverging };
    static constexpr int kLevels = Diverging + 1;

    Level level = CannotTell;
    std::string reason;

    bool isAlarm() const { return level > LooksFine; }
    std::string_view words() const;  // looks fine, not mixed and so on
    Tensor<std::uint8_t> toFrame() const;
    static Verdict fromFrame(const TensorView<std::uint8_t>& frame);

    bool operator==(const Verdict&) const = default;
};

namespace frames {
extern const Frame<std::uint8_t> kVerdict;
extern const Frame<std::uint8_t> kDiagnosticFinding;
extern const Frame<std::uint8_t> kExactFinding;
}  // namespace frames

}  // namespace tempera
