#pragma once

#include <map>
#include <string>
#include <vector>

#include "data/binarize.h"
#include "data/data_set.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kDataEncoding;

// As data.encoding: fit one, but keep the features in the order in which they are stored.
inline constexpr const char* kStoredOrder = "stored";

// How the columns of a table become a model's units. It is fitted to the training set, is kept with
// the model, and is applied as it is to any other table. A feature is a column, counted among those
// that are neither dropped nor labels.
struct Encoding {
    // A binary unit that cuts a column of numbers, or marks one word.
    struct Unit {
        int feature = 0;
        std::string word;  // On for this word; if there is none, above `lastOff`.
        float lastOff = 0;
        bool isBit = false;  // The column held nothing but 0 and 1.

        bool operator==(const Unit&) const = default;
    };

    // A column that takes one of a few values, with a unit for each.
    struct Category {
        int feature = 0;
        std::vector<std::string> values;
        bool areNumbers = false;
        bool isBit = false;  // It has one binary unit instead, which is on for the second value.

        int units() const { return isBit ? 1 : static_cast<int>(values.size()); }
        bool operator==(const Category&) const = default;
    };

    // A column with a Gaussian unit.
    struct Measure {
        int feature = 0;
        UnitLayout::Standardisation by;
        bool isWhole = false;  // The training set has only whole numbers there.

        bool operator==(const Measure&) const = default;
    };

    std::vector<std::string> features;  // Their names; all empty if the table has no header.
    std::map<int, std::string> ones;    // The word for 1, of the features that have one.
    // In the model's order, and so with the categories that are bits before the others.
    std::vector<Unit> units;
    std::vector<Category> categories;
    std::vector<Measure> measures;
    ImageShape shape;
    // If set, it serves all `units`, in place of words and cuts; for measures it is black and
    // white.
    std::optional<GreyScale> scale;
    bool isAlignment = false;  // The features are the sites of sequences.

    bool empty() const { return features.empty(); }
    // Its units say less than the columns did, so they cannot be turned back into them.
    bool hasCuts() const { return !scale && !units.empty(); }
    int unitCount() const;
    UnitLayout layout() const;
    std::string nameOf(int feature) const;
    std::vector<std::string> unitNames() const;  // None for pixels that have no names.

    bool operator==(const Encoding&) const = default;
};

// For a model that came without one: nameless features in the order of the units.
Encoding plainEncoding(ImageShape shape, const UnitLayout& layout);

// Has a file read as a model's training set was. `encoding` is empty if the model came without one.
// Whoever sets the range, the shape or the order asks for an encoding of their own.
void adoptEncoding(Settings& settings, const Names& encoding, const Settings& trained = {});

std::string toToml(const Encoding& encoding);
// These throw InputError.
Encoding parseEncoding(const std::string& text);
std::optional<Encoding> encodingIn(const Settings& settings);

}  // namespace tempera
