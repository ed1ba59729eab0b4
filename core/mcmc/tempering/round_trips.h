#pragma once

#include <cstdint>
#include <vector>

namespace tempera {

// Counts journeys from the cold end of a ladder to the hot end and back. A particle's first journey
// begins when it first is at the cold end.
struct RoundTrips {
    enum Leg : std::uint8_t { NotStarted, Heating, Cooling };

    explicit RoundTrips(int particles) : legs(particles, NotStarted) {}

    void seenAtColdEnd(int particle);
    void seenAtHotEnd(int particle);

    std::vector<std::uint8_t> legs;
    std::int64_t completed = 0;
};

}  // namespace tempera
