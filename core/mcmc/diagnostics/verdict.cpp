#include "mcmc/diagnostics/verdict.h"

#include <array>

namespace tempera {
namespace {

bool hasKnownLevel(const TensorView<std::uint8_t>& frame, const FrameSource& /*source*/) {
    return frame.values[0] < Verdict::kLevels;
}

}  // namespace

const Frame<std::uint8_t> frames::kVerdict(
    "verdict", {{"byte"}},
    "The level (0 cannot tell, 1 looks fine, 2 not mixed, 3 stuck, 4 likely biased, 5 diverging), "
    "then the reason as text.",
    hasKnownLevel);
const Frame<std::uint8_t> frames::kDiagnosticFinding("diagnostic_finding", {{"byte"}},
                                                     "The same for what the diagnostics alone see.",
                                                     hasKnownLevel);
const Frame<std::uint8_t> frames::kExactFinding(
    "exact_finding", {{"byte"}}, "The same for what the exact answer says, if there is one.",
    hasKnownLevel);

std::string_view Verdict::words() const {
    constexpr std::array<std::string_view, kLevels> kWords{
        "cannot tell", "looks fine", "not mixed", "stuck", "likely biased", "diverging"};
    return kWords[level];
}

Tensor<std::uint8_t> Verdict::toFrame() const {
    std::vector<std::uint8_t> bytes(1 + reason.size(), level);
    std::ranges::copy(reason, bytes.begin() + 1);
    return flatTensor(std::move(bytes));
}

Verdict Verdict::fromFrame(const TensorView<std::uint8_t>& frame) {
    const auto bytes = frame.values;
    return {static_cast<Level>(bytes[0]), {bytes.begin() + 1, bytes.end()}};
}

}  // namespace tempera
