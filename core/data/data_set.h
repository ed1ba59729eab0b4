#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "data/file_findings.h"
#include "data/names.h"
#include "data/unit_layout.h"
#include "numeric/random.h"
#include "numeric/unit_matrix.h"

namespace tempera {

struct ImageShape {
    int rows = 1;
    int columns = 1;

    int pixels() const { return rows * columns; }
    bool operator==(const ImageShape&) const = default;
};

// For a model of which only the width is known.
ImageShape squareOrRow(int pixels);

struct Examples {
    UnitMatrix pixels;
    std::vector<int> labels;     // Empty if there are none.
    std::vector<float> weights;  // Empty if all count alike.
    // If the bits were drawn by chance, each one's probability in 255ths, row by row.
    std::vector<std::uint8_t> grey;
    bool isRedrawn = false;  // Training draws them afresh each time.
    // For the hidden states of a layer below: what turns their log-likelihood into the bound on
    // that of the data.
    double boundOffset = 0;

    int size() const { return pixels.rows(); }
    double weightOf(int row) const { return weights.empty() ? 1 : weights[row]; }
    std::span<const std::uint8_t> greyOf(int row) const {
        return std::span(grey).subspan(std::size_t{1} * row * pixels.bits(), pixels.bits());
    }
    // Each unit's value, or its probability where it was drawn by chance.
    void readLevels(int row, std::span<float> levels) const;
    Examples chosen(std::span<const int> rows) const;

    // As many rows as there are, in a random order, each as often as its weight calls for.
    std::vector<int> shuffledByWeight(Random random) const;
    // The first of such an order, which is the same for all seeds.
    UnitMatrix typical(int most) const;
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
    UnitLayout units;
    // The examples may be the hidden states of a stack of layers. The encoding is then that of the
    // data at its bottom.
    struct Below {
        int layers = 0;
        ImageShape shape;
        UnitLayout units;

        bool operator==(const Below&) const = default;
    } below;

    // The data in its own terms, whatever stands on it.
    ImageShape bottomShape() const { return below.layers > 0 ? below.shape : shape; }
    const UnitLayout& bottomUnits() const { return below.layers > 0 ? below.units : units; }

    // One blank example that stands in for data, so that a model can be sampled without any.
    static constexpr const char* kPlaceholder = "no data";
    bool isPlaceholder() const { return name == kPlaceholder && trainingExamples == 1; }
    bool operator==(const DataSummary&) const = default;
};

// "500 examples of 28x28 pixels, in 10 classes."
std::string sizeInWords(const DataSummary& data);
// "3 binary, 2 categorical and 4 Gaussian columns"
std::string typesInWords(int units, const UnitLayout& layout);

struct DataSet {
    DataSummary summary;
    Examples train;
    Examples validation;
    Examples test;
    std::function<int(const UnitRow&)> modeOf;  // An index into modeNames; unset if there are none.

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
UnitMatrix someExamples(const UnitMatrix& examples, int wanted, std::uint64_t seed);

}  // namespace tempera
