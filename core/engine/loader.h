#pragma once

#include <filesystem>
#include <stop_token>
#include <utility>

#include "data/data_set.h"
#include "record/recording.h"
#include "record/report.h"
#include "settings/settings.h"

namespace tempera {

// Names a model: in a file of its own, or an arm's in a saved run, an experiment file or a preset.
struct ModelReference {
    std::string source;
    std::optional<std::string> arm;  // The first, unless it is given.
    Step step = kLatest;
    std::string experiment;  // As the text of its file, in place of a source.
};

struct FoundModel {
    State state;     // Its section "model".
    Settings data;   // The keys under [data] of what it has learned.
    Names encoding;  // Of that data, if it was a table.
    // If it was trained just now, what its data then was: see fingerprintOfData().
    std::string fingerprint;
};

// Finds the data and the models that settings refer to, for a Kind. Throws InputError, or
// Cancelled.
class Loader {
public:
    explicit Loader(std::stop_token stop = {}) : stop_(std::move(stop)) {}

    const std::stop_token& stop() const { return stop_; }

    // It stays loaded for as long as the loader lives.
    std::shared_ptr<const DataSet> data(const Settings& settings) const;

    // An experiment is trained first. The last few models are kept, as all arms want one and a
    // restart should not train it again. `readFile` is for a file of arrays.
    std::shared_ptr<const FoundModel> model(
        const ModelReference& reference,
        FoundModel (*readFile)(const std::filesystem::path&)) const;

    // Lets a saved arm that holds this model be restarted, although its file is gone or it would
    // have to be trained again.
    static void remember(const ModelReference& reference, const ArmRecording& holder);

private:
    std::stop_token stop_;
    mutable std::shared_ptr<const DataSet> data_;
};

// An arm's model after this many updates, or after its last. Updates since the checkpoint before
// that are repeated, and an arm that has not begun is trained. Throws InputError.
FoundModel modelOfArm(const ArmRecording& arm, Step moment, const std::stop_token& stop);

// The keys under [data] of an arm, such that another seed gives the same data.
Settings dataSettingsOf(const Settings& resolved);

}  // namespace tempera
