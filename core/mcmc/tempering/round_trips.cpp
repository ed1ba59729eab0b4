#include "mcmc/tempering/round_trips.h"

namespace tempera {

void RoundTrips::seenAtColdEnd(int particle) {
    if (legs[particle] == Cooling) ++completed;
    legs[particle] = Heating;
}

void RoundTrips::seenAtHotEnd(int particle) {
    if (legs[particle] == Heating) legs[particle] = Cooling;
}

}  // namespace tempera
