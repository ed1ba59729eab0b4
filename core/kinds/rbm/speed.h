#pragma once

#include <string>

namespace tempera {

struct SpeedOptions {
    int threads = 1;
    std::string data = "mnist";
    int hidden = 500;
    int chains = 100;
};

// Each is for one second.
struct Speeds {
    int visible = 0;
    double pcdUpdates = 0;       // With a batch of 100.
    double temperedUpdates = 0;  // With a batch of 100, and one ladder of 50.
    double chainSweeps = 0;      // Summed over the chains of a fixed model.
    double unroundedSweeps = 0;  // The same with its weights as they are.
    double toyUpdates = 0;       // Of four modes, with 10 hidden units and 10 replicas.
};

// Times the code that runs use, after 600 updates. Each figure is the best of five timings.
Speeds measureSpeeds(const SpeedOptions& wanted);

}  // namespace tempera
