#pragma once

#include <limits>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "record/track.h"

namespace tempera {

inline constexpr Step kLatest = std::numeric_limits<Step>::max();

// New values that take effect once `step` updates are done.
struct Change {
    Step step = 0;
    Settings settings;

    bool operator==(const Change&) const = default;
};

using Series = Track<double>;
using Frames = Track<std::shared_ptr<const Array>>;
using Checkpoints = Track<std::shared_ptr<const State>>;

// Where an arm stands in the grid of a sweep.
struct GridCell {
    std::string arm;                                    // As the experiment names it.
    std::vector<std::pair<std::string, Value>> values;  // Of the swept keys, in the sweep's order.

    std::string name() const;  // "PCD, train.rate=0.01, seed=2"
};

struct ArmRecording {
    std::string name;
    Settings settings;            // Resolved, as they were at the start.
    std::vector<Change> changes;  // In order of step, those still to come included.
    DataSummary data;
    Step step = 0;
    bool diverged = false;
    Step timedEnd = 0;  // Under a budget of time, where it ran out or is expected to; else 0.
    std::optional<GridCell> cell;
    std::string colour;  // A choice of the key `colour`, or in a figure any colour's name.

    Track<Clock> clock;
    std::map<std::string, Series, std::less<>> series;
    std::map<std::string, Frames, std::less<>> frames;
    Checkpoints checkpoints;  // Each is from before any change at its step.

    // The settings for the update that follows this step.
    Settings settingsAfter(Step moment) const;
    Step lastStep() const;
    double secondsAllowed() const;  // 0 if its length is in steps.
    bool hasEnded() const { return diverged || step >= lastStep(); }
    std::string_view status() const;  // finished, stopped or diverged

    const Series* findSeries(std::string_view key) const;
    const Frames* findFrames(const FrameType& frame) const;
    template <class T>
    std::vector<FrameView<T>> allFrames(const Frame<T>& frame, Step upTo = kLatest) const {
        const Frames* all = findFrames(frame);
        std::vector<FrameView<T>> views(all ? all->countUpTo(upTo) : 0);
        for (int index = 0; index < std::ssize(views); ++index)
            views[index] = frame.view((*all)[index].step, *(*all)[index].value);
        return views;
    }
    // The frame of this step, or else the nearest earlier one.
    template <class T>
    std::optional<FrameView<T>> frameAt(const Frame<T>& frame, Step moment) const {
        const Frames* all = findFrames(frame);
        const Frames::Entry* entry = all ? all->at(moment) : nullptr;
        return entry ? std::optional(frame.view(entry->step, *entry->value)) : std::nullopt;
    }
    Clock clockAt(Step moment) const;  // Interpolated between reports.

    void add(Report report);
    ArmRecording upTo(Step moment) const;
    // For an arm that is one of very many. It gives up old pictures and checkpoints, then all its
    // pictures, and only then points of its curves. The newest checkpoint stays.
    void fitInto(double budgetBytes);
    double bytes() const;
};

// Everything that can be drawn, whichever panels are open.
struct Recording {
    std::vector<ArmRecording> arms;

    Step step() const;      // Of the arm that is furthest on.
    Step frontier() const;  // Of the unfinished arm that is furthest behind; without one, step().
    Step lastStep() const;  // Where the longest arm will end.
    bool hasEnded() const;
    double computeSeconds() const;
    bool isGrid() const { return arms.front().cell.has_value(); }
    double armsDone() const;  // An arm that is half way counts a half.

    double bytes() const;
    // Thins the heaviest tracks first, so curves outlast pictures.
    void fitInto(double budgetBytes);
};

}  // namespace tempera
