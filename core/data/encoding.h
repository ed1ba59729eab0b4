#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/binarize.h"
#include "data/data_set.h"
#include "formats/tables/number_table.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kDataEncoding;

// As data.encoding: fit one, but keep the features in the order in which they are stored.
inline constexpr const char* kStoredOrder = "stored";

// How the columns of a table become a model's units. It is fitted to the training set, is kept with
// the model, and is applied as it is to any other table.
struct Encoding {
    struct Unit {
        int feature = 0;   // The column, counted among those that are neither dropped nor labels.
        std::string word;  // On for this word; if there is none, above `lastOff`.
        float lastOff = 0;

        bool operator==(const Unit&) const = default;
    };

    std::vector<std::string> features;  // Their names; all empty if the table has no header.
    std::vector<Unit> units;            // In the model's order.
    ImageShape shape;
    std::optional<GreyScale> scale;  // If set, it serves all units, in place of words and cuts.

    // Gives each unit its level, from 0 to 1. `columns` are the places of the features in `table`.
    void read(const NumberTable& table, std::span<const int> columns, std::span<const float> row,
              std::span<float> levels) const;

    bool operator==(const Encoding&) const = default;
};

// Has a file read as a model's training set was. `encoding` is empty if the model came without one.
// Whoever sets the range, the shape or the order asks for an encoding of their own.
void adoptEncoding(Settings& settings, const Names& encoding, const Settings& trained = {});

std::string toToml(const Encoding& encoding);
std::optional<Encoding> encodingIn(const Settings& settings);  // Throws InputError.

}  // namespace tempera
