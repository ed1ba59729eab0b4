#pragma once

#include "panels/grid/grid_view.h"
#include "settings/settings.h"

// Series of all arms against the progress of the run.
namespace tempera {

enum class ProgressUnit : std::uint8_t { Steps, Epochs, Sweeps, Seconds };
extern const Key<ProgressUnit> kProgressOption;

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
    double Clock::* unit_ = nullptr;  // Null for steps.
    QString title_;
};

// Tells apart two curves of one arm.
struct CurveRole {
    QString name;    // Follows the arm's name.
    QString legend;  // Explains the stroke.
};

struct CurveChoice {
    struct Companion {
        std::string series;
        CurveRole role;
    };

    std::string series;  // Without one, the companion is drawn alone.
    QString axisTitle;
    bool fromZero = false;  // The y axis starts at zero.
    CurveRole role;
    std::vector<Companion> companions;  // The first that an arm has is drawn too, dashed.
};

// A figure with no blocks if no arm has the series. In a sweep, it is that of the shown groups.
Figure curvesFigure(const Scene& scene, const Settings& view, const CurveChoice& choice);

// For each group the mean over its seeds, in a band from the least to the most.
Figure groupCurvesFigure(const GridView& grid, const std::vector<int>& groups, const Settings& view,
                         const CurveChoice& choice);

}  // namespace tempera
