#pragma once

#include <algorithm>
#include <cstdint>

#include "record/report.h"

namespace tempera {

struct RateSchedule {
    enum class Shape : std::uint8_t { Constant, Linear, InverseTime };

    double rate = 0;
    Shape shape = Shape::Constant;
    Step end = 1;       // From here on the rate holds its value.
    Step halfLife = 1;  // Where 1/t has halved it.

    // The rate of the update that follows this step.
    double after(Step step) const {
        const auto t = static_cast<double>(std::min(step, end));
        switch (shape) {
            case Shape::Linear:
                return rate * (1 - t / static_cast<double>(end));
            case Shape::InverseTime:
                return rate / (1 + t / static_cast<double>(halfLife));
            case Shape::Constant:
                break;
        }
        return rate;
    }
};

}  // namespace tempera
