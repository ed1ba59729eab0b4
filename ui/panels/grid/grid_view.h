#pragma once

#include "engine/grid/grid_results.h"
#include "panels/panel.h"

namespace tempera {

// A sweep has too many arms to draw each. This picks the groups that are drawn, at most one for
// each colour: all if they are few, or else the winners, those under way, and the group of the
// followed cell.
struct GridView {
    explicit GridView(const Scene& scene);
    GridView(const GridView&) = delete;
    GridView& operator=(const GridView&) = delete;
    ~GridView() = default;

    Scene wholeScene() const {
        return {whole.recording, whole.cursor, whole.arm, this, {}, whole.isStill, whole.asNumbers};
    }
    // For panels that know nothing of sweeps: an arm for each shown group, which is its cell
    // with the seed of the followed one.
    Scene sampleScene() const;

    // A mean over seeds that come and go would jump. So these are the finished cells or, until
    // there is one, those that have begun.
    std::vector<int> cellsDrawn(const GridGroup& group) const;
    // What is left out, and what a band means; empty if there is nothing to say.
    QString remarkOn(const std::vector<int>& groups) const;

    Scene whole;
    GridResults results;
    std::vector<int> shown;  // Groups. The place in this list is the colour.

private:
    mutable Recording sample_;
};

// The options and words that the panels of a sweep share.
extern const TextKey kMetricOption;
std::vector<Choice> metricChoices(const Scene& scene);
// The view's metric, or the default; a name that the run lacks is told in the figure.
std::string chosenMetric(const Scene& scene, const Settings& view, Figure& figure);
QString metricTitle(const Scene& scene, std::string_view metric);

// What the comparison shows, and how many cells diverged or are unfinished.
QString winnerNote(const GridView& grid);

// With enough digits to tell these values apart, and the same decimals for all.
class NumberFormat {
public:
    explicit NumberFormat(const std::vector<Spread>& spreads);
    QString operator()(double value) const;

private:
    int decimals_ = 0;
};

}  // namespace tempera
