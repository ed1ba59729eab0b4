#pragma once

#include "panels/common/common.h"

// Series of all arms against the progress of the run.
namespace tempera {

Setting progressOption();

// Turns steps into the unit that the view's "against" option names.
class Progress {
public:
    Progress(const Scene& scene, const Settings& view);

    double of(const ArmRecording& arm, Step step) const;
    // Holds the whole run, or, while little of it is done, the part that can be seen.
    Axis axis() const;

    // A rule for each change of the arm's settings up to the cursor, and for its divergence.
    std::vector<Rule> events(int arm) const;

private:
    Scene scene_;
    double Clock::* hand_ = nullptr;  // Null for updates.
    QString title_;
};

struct CurveChoice {
    std::string series;
    QString axisTitle;
    bool heldOut = false;  // Also draw the series of a held-out set, dashed.
    bool training = true;
    bool fromZero = false;       // The y axis starts at zero.
    bool withReference = false;  // Also draw the series of the reference chains, dashed.
};

// A figure with no blocks if no arm has the series. In a sweep, it is that of the shown groups.
Figure curvesFigure(const Scene& scene, const Settings& view, const CurveChoice& choice);

// For each group the mean over its seeds, in a band from the least to the most.
Figure groupCurvesFigure(const GridView& grid, const std::vector<int>& groups, const Settings& view,
                         const CurveChoice& choice);

}  // namespace tempera
