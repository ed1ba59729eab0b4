#pragma once

#include "record/frame.h"
#include "settings/key.h"

namespace tempera {

extern const ListKey kTransitions;

namespace series {
inline constexpr const char* kSecondEigenvalue = "second_eigenvalue";
}  // namespace series

namespace frames {
extern const Frame<double> kStateLaws;
}  // namespace frames

struct StateLawRow {
    enum Index : std::uint8_t { Walker, Visits, Now, Stationary, Count };
};

}  // namespace tempera
