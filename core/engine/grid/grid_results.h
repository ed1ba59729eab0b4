#pragma once

#include <span>

#include "engine/grid/paired_difference.h"
#include "engine/run.h"
#include "settings/settings.h"

// What the cells of a sweep add up to. Settings are ranked on the kind's score, which for a model
// is that of validation data, and nothing else.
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
    std::map<std::string, int> faults;  // Of finished cells that have no score, such as "stuck".
    ScoresBySeed scores;
    Spread validation;  // Of those.

    // Scores on different data cannot be compared, so each data set has a best group of its own:
    // the one with the highest mean, among those whose seeds have all finished.
    struct Standing {
        bool isBest = false;
        bool isFinal = false;  // Its rivals have all ended.
        bool isClear = false;  // It is clearly ahead of each of them that has scores.
    };
    Standing inArm;       // Among its arm's groups.
    Standing overall;     // Among those of all arms.
    bool isTied = false;  // It is, or cannot be told from, a best group that is not clear.

    int unfinished() const { return static_cast<int>(cells.size()) - finished - diverged; }
    std::string status() const;  // "3 finished", "1 diverged, 2 unfinished"
    // "winner", "best of its arm", "leads so far" and so on, but only where that is clear.
    std::string mark() const;
};

struct GroupDifference : PairedDifference {
    int best = 0;  // Among the groups.
    int other = 0;
};

struct GridResults {
    std::vector<std::string> keys;  // That are swept, in order, without the seeds.
    std::vector<GridGroup> groups;
    bool severalArms = false;
    std::vector<std::string> chosenOn;         // The ranking series that the cells have.
    std::string scoreWords;                    // "validation log-likelihood"
    std::string whyNoWinner;                   // A sentence, if no group is even the best so far.
    std::vector<GroupDifference> differences;  // Of each best group from its rivals.

    bool hasOneSeed() const;
    // What the numbers allow to be said, in a sentence or two.
    std::string conclusion() const;

    std::string label(const GridGroup& group) const;  // "PCD, learning rate 0.01"
};

// An arm that is no cell, as of a run that is drawn beside a sweep, is a group of its own.
GridResults gridResults(const Recording& recording);

// The experiment as a sweep with more seeds, which holds data out if it needs to.
Experiment withMoreSeeds(const Run& run);

Spread spreadOf(const Recording& recording, std::span<const int> cells, std::string_view metric);

// The metrics that any cell has, the most telling first.
std::vector<std::string> gridMetrics(const Recording& recording);

}  // namespace tempera
