#pragma once

#include "data/data_files.h"
#include "data/encoder.h"
#include "settings/key.h"

namespace tempera {

extern const TextKey kDataLabel;
extern const TextKey kDataDrop;

// What each column of a table is for. Those in neither list are left out.
struct TableColumns {
    std::vector<int> features;
    std::vector<int> label;  // None, one, or several that are one-hot.
};

// Follows data.drop and data.label, and guesses the rest. Throws InputError where that would be a
// coin toss.
TableColumns tableColumnsOf(const FilePart& part, const Settings& settings, FileFindings& found);

// The columns that a model was trained on: by name if both have names, and otherwise by place.
TableColumns placesFor(const Encoding& encoding, const FilePart& part, const Settings& settings,
                       FileFindings& found);
// Refuses words where it was trained on numbers, and the other way round.
void checkKindsOfColumns(const Encoder& encoder, const NumberTable& table,
                         const TableColumns& columns);

// By its name, or its number from 0. A refusal blames `key`.
int columnCalled(const NumberTable& table, std::string_view name, const TextKey& key);

// None unless `other` has each feature once, under its name.
std::optional<TableColumns> sameColumnsByName(const TableColumns& columns, const NumberTable& table,
                                              const NumberTable& other);

bool isNameOfLabel(std::string_view name);

void offerToDrop(int column, const Settings& settings, FileFindings& found);

// "column 3 (age)", counted from 1.
std::string columnInWords(const NumberTable& table, int column);

// Over evenly spread rows; NaN if either is constant.
double correlationOfColumns(const NumberTable& table, int first, int second);

// The side of a square image of this many pixels, or 0.
int squareSide(std::int64_t pixels);

}  // namespace tempera
