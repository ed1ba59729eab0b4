#pragma once

#include <limits>
#include <map>
#include <string>

namespace tempera {

// One cell's score. An estimate that errs one way has the truth between it and its other edge.
struct CellScore {
    double value = 0;
    double least = 0;
    double most = 0;
};
using ScoresBySeed = std::map<std::string, CellScore>;

// How far one setting is ahead of another, over the seeds that both have.
struct PairedDifference {
    int seeds = 0;
    double mean = std::numeric_limits<double>::quiet_NaN();
    // Student's 95% interval, widened by the estimates' bands. It needs two seeds.
    double low = std::numeric_limits<double>::quiet_NaN();
    double high = std::numeric_limits<double>::quiet_NaN();

    bool isClear() const { return low > 0; }
};

PairedDifference pairedDifference(const ScoresBySeed& ahead, const ScoresBySeed& behind);

}  // namespace tempera
