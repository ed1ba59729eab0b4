#pragma once

#include "cluster/ranks.h"
#include "engine/run.h"
#include "record/recording.h"
#include "record/report.h"

namespace tempera {

// The cells of a sweep that other ranks are running, one each. A cell comes back when it has got
// as far as it was asked to; those that have not are called off when this ends.
class RemoteCells {
public:
    explicit RemoteCells(Ranks& ranks) : ranks_(&ranks) {}
    ~RemoteCells();
    RemoteCells(const RemoteCells&) = delete;
    RemoteCells& operator=(const RemoteCells&) = delete;

    bool hasRoom() const { return std::ssize(running_) + 1 < ranks_->size(); }
    bool isIdle() const { return running_.empty(); }
    bool has(std::size_t cell) const;

    void start(std::size_t cell, const Run& alone, Step until, int cells);
    // A cell that has come back, if any. Rethrows its failure.
    std::optional<std::pair<std::size_t, ArmRecording>> collect();

private:
    struct Running {
        std::size_t cell = 0;
        std::optional<GridCell> place;
    };

    Ranks* ranks_;
    std::map<int, Running> running_;  // By rank.
};

// What a rank other than the first does, until that one ends.
void serveFirstRank(Ranks& ranks);

}  // namespace tempera
