#pragma once

namespace tempera {

struct Speeds {
    double pcdUpdates = 0;       // A second, with a batch of 100 and 100 chains.
    double temperedUpdates = 0;  // A second, with a batch of 100 and one ladder of 50.
    double chainSweeps = 0;      // A second, summed over 100 chains of a fixed model.
};

// Times the code that training uses, on a 784x500 model after one epoch of thresholded MNIST. Each
// figure is the best of five timings.
Speeds measureSpeeds(int threads);

}  // namespace tempera
