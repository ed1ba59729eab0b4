#pragma once

#include <span>

#include "record/recording.h"
#include "settings/settings.h"

// What the cells of a sweep add up to. Winners are chosen on validation data, and on nothing else.
namespace tempera {

// The metric that is no series: how far a cell came.
inline constexpr const char* kStepsMetric = "steps";

// Of the last values of finished cells.
struct Spread {
    int count = 0;
    double mean = std::numeric_limits<double>::quiet_NaN();
    double sd = std::numeric_limits<double>::quiet_NaN();  // Needs two.
    double least = std::numeric_limits<double>::quiet_NaN();
    double most = std::numeric_limits<double>::quiet_NaN();
};

// The cells that differ only in their seeds.
struct GridGroup {
    std::string arm;
    Settings values;         // Of the swept keys that are not seeds.
    std::vector<int> cells;  // Among the recording's arms.
    int finished = 0;
    int diverged = 0;
    Spread validation;

    // Likelihoods of different data cannot be compared, so each data set has winners of its own.
    // Only a group whose seeds have all finished can lead, and a lead is a win once its rivals have
    // all ended.
    enum Rank : std::uint8_t { Behind, Leads, Wins };
    Rank inArm = Behind;    // Among its arm's groups.
    Rank overall = Behind;  // Among those of all arms.
    bool hasRivalsInArm = false;

    int unfinished() const { return static_cast<int>(cells.size()) - finished - diverged; }
    std::string status() const;   // "3 finished", "1 diverged, 2 unfinished"
    std::string verdict() const;  // "winner", "best of its arm", "leads so far" or nothing
};

struct GridResults {
    std::vector<std::string> keys;  // That are swept, in order, without the seeds.
    std::vector<GridGroup> groups;
    bool severalArms = false;
    std::vector<std::string> chosenOn;  // The validation series that the cells have.
    std::string whyNoWinner;            // A sentence, if there is not even a leader.

    std::string label(const GridGroup& group) const;  // "PCD, learning rate 0.01"
};

// An arm that is no cell, as of a run that is drawn beside a sweep, is a group of its own.
GridResults gridResults(const Recording& recording);

Spread spreadOf(const Recording& recording, std::span<const int> cells, std::string_view metric);

// The metrics that any cell has, the most telling first.
std::vector<std::string> gridMetrics(const Recording& recording);

}  // namespace tempera
