#pragma once

#include <set>

#include "engine/run.h"

namespace tempera {

// The panels of a run's default pages that have nothing to show. One that has shown something
// stays until the run is restarted, so that pages do not flicker.
class IdlePanels {
public:
    const std::set<std::string>& names() const { return idle_; }

    // True if they have changed. Until a run rests, it looks only now and then.
    bool update(const Run& run, bool isResting);
    void restart() { *this = IdlePanels(std::move(idle_)); }

    IdlePanels() = default;

private:
    explicit IdlePanels(std::set<std::string> idle) : idle_(std::move(idle)) {}

    std::set<std::string> idle_;
    std::set<std::string> filled_;
    double lookedAt_ = 0;
};

}  // namespace tempera
