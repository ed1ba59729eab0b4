#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "data/file_findings.h"
#include "data/names.h"
#include "numeric/bits.h"

namespace tempera {

struct ImageShape {
    int rows = 1;
    int columns = 1;

    int pixels() const { return rows * columns; }
    bool operator==(const ImageShape&) const = default;
};

struct Examples {
    BitMatrix pixels;
    std::vector<int> labels;  // Empty if there are none.

    int size() const { return pixels.rows(); }
    Examples chosen(std::span<const int> rows) const;
};

// What a panel needs to know of the data. It is recorded, so that a run draws without the data.
struct DataSummary {
    std::string name;
    ImageShape shape;
    int trainingExamples = 0;
    std::uint32_t checksum = 0;
    std::optional<double> ceiling;  // Minus the generator's entropy, in nats.
    std::vector<std::string> modeNames;
    std::string modeRule;                // How a state is assigned to a mode, in words.
    std::vector<std::string> variables;  // What the traces follow.
    int dimensions = 0;  // Of a target; for imported chains, variables times chains.
    int words =
        0;  // In a corpus's vocabulary. Its examples are tokens, and its dimensions documents.
    std::string notes;                  // On how a file was read.
    std::vector<std::string> warnings;  // Why it may not mean what was read.
    Names featureNames;                 // One for each, or none.
    Names encoding;                     // Of a table: one text, for data.encoding.
    Names labelNames;                   // If there are any, labels are indices into them.

    // One blank example that stands in for data, so that a model can be sampled without any.
    static constexpr const char* kPlaceholder = "no data";
    bool isPlaceholder() const { return name == kPlaceholder && trainingExamples == 1; }
    bool operator==(const DataSummary&) const = default;
};

// "500 examples of 28x28 pixels, in 10 classes."
std::string sizeInWords(const DataSummary& data);

struct DataSet {
    DataSummary summary;
    Examples train;
    Examples validation;
    Examples test;
    std::function<int(BitRow)> modeOf;  // An index into modeNames; unset if there are none.

    // Of users' files.
    std::optional<int> labelColumn;
    FileFindings findings;

    // The part that a model is judged on as it learns.
    const char* heldOutName() const {
        if (validation.size() > 0) return "validation";
        return test.size() > 0 ? "test" : "train";
    }
    // train, validation or test
    const Examples& part(std::string_view name) const {
        if (name == "train") return train;
        return name == "test" ? test : validation;
    }
};

// In a random order; all are used once before any is used again.
BitMatrix someExamples(const BitMatrix& examples, int wanted, std::uint64_t seed);

}  // namespace tempera
