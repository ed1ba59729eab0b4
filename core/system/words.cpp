#include "system/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tempera {

std::string withCommas(std::int64_t number) {
    return fmt::format("{}{}", number < 0 ? "-" : "", fmt::group_digits(std::abs(number)));
}

std::string counted(std::int64_t number, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(number), noun, number == 1 ? "" : "s");
}

std::string inBytes(double bytes) {
    for (const char* unit : {"bytes", "kB", "MB", "GB", "TB"}) {
        if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
        bytes /= 1000;
    }
    return fmt::format("{:.3g} PB", bytes);
}

std::string asClock(double seconds) {
    const std::int64_t whole = std::llround(std::clamp(seconds, 0.0, 1e12));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace tempera
