#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "record/frame.h"

namespace tempera {

// An exact distribution, as the probabilities of equal cells. The two at the ends reach to
// infinity.
struct Law {
    double low = 0;
    double width = 1;
    std::vector<double> probabilities;

    std::size_t cellOf(double value) const {
        const auto last = static_cast<double>(probabilities.size() - 1);
        return static_cast<std::size_t>(std::fmin(std::fmax((value - low) / width, 0), last));
    }
};

// A function of the state that is traced.
struct Variable {
    std::string name;
    double mean = 0;
    double sd = 0;        // The true one; 0 where it is unknown, or the variable cannot run away.
    bool isMode = false;  // It numbers modes, so a chain that never changes it is stuck.
    Law law;              // Empty where it is unknown.
};

inline std::vector<std::string> namesOf(const std::vector<Variable>& variables) {
    std::vector<std::string> names(variables.size());
    std::ranges::transform(variables, names.begin(), &Variable::name);
    return names;
}

inline FrameAxis variableAxis() {
    return {"variable", +[](const FrameSource& source) -> std::int64_t {
                return source.data.variables.empty() ? FrameAxis::kNone
                                                     : std::ssize(source.data.variables);
            }};
}

}  // namespace tempera
