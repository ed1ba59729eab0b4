#pragma once

#include "engine/loader.h"
#include "kinds/gibbs/targets/problem.h"
#include "numeric/thread_pool.h"
#include "settings/key.h"

namespace tempera {

// What a target has read from its file, if it has one, and how to set it up from there.
struct TargetInput {
    // It is called again after a live change. Throws InputError.
    std::function<std::shared_ptr<const Problem>(const Settings&)> problem;
    std::string name;  // Of the file.
    std::uint32_t checksum = 0;
    std::string notes;
};

// Work beside the chains, which starts afresh when they do.
class SideMeasurement {
public:
    SideMeasurement() = default;
    SideMeasurement(const SideMeasurement&) = delete;
    SideMeasurement& operator=(const SideMeasurement&) = delete;
    virtual ~SideMeasurement() = default;

    virtual void afterRound(Step round, const ThreadPool& pool) = 0;
    virtual void addTo(Report& report) const = 0;
    virtual void archive(const Archive& archive) = 0;
};

// One choice of target.name.
struct TargetType {
    Choice choice;
    Keys keys;
    FrameTypes frames;                                              // That its problem records.
    TargetInput (*load)(const Settings&, const Loader&) = nullptr;  // Throws InputError.

    // All that follows may be left out.

    const TextKey* (*sourceKey)(const Settings&) = nullptr;  // The key that names its file.
    int (*blockSize)(const Settings&) = nullptr;  // Coordinates that are drawn together; else 1.
    bool hasBandedBlocks = false;                 // Otherwise each block may need a dense factor.
    bool isFullyLinked = false;  // A coordinate reads so many others that copies keep all.
    // Null where these settings call for none. The problem outlives it.
    std::unique_ptr<SideMeasurement> (*sideMeasurement)(const Settings&, const Problem&) = nullptr;
};

// The `load` of a target that reads no file.
template <std::shared_ptr<const Problem> (*make)(const Settings&)>
TargetInput builtIn(const Settings& /*settings*/, const Loader& /*loader*/) {
    return {make};
}

// kinds/kinds.cpp defines this, as other kinds bring targets too.
std::span<const TargetType> targetTypes();
const TargetType& targetTypeOf(const Settings& settings);

extern const TextKey kTargetName;
extern const Key<int> kBlockSize;

// All keys under [target].
Keys targetKeys();

int blockSizeOf(const Settings& settings);
int blocksIn(const Settings& settings, const DataSummary& target);

}  // namespace tempera
