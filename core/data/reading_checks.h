#pragma once

#include <span>

#include "data/data_files.h"
#include "data/encoding.h"

// A look at what a reading has given, for signs that the file meant something else.
namespace tempera {

struct TableInUse {
    const NumberTable* table = nullptr;
    std::span<const int> columns;
    std::span<const int> rows;
};

// A first or last row that is unlike all others: a header of numbers, or totals.
void checkOuterRows(const TableInUse& training, FileFindings& found);

// Columns that varied and are now constant, and values that have become one.
void checkOneRange(const TableInUse& training, const std::vector<GreyScale>& spans,
                   const Encoding& encoding, const Settings& settings, FileFindings& found);

// A column's own cut that sets a few rows apart, and merges the common values.
void checkCuts(const TableInUse& training, const Encoding& encoding, FileFindings& found);

// Values unlike those that the encoding was fitted to. `name` says whose they are.
void checkFitOf(const Encoding& encoding, const TableInUse& other, const std::string& name,
                const Settings& settings, FileFindings& found);

// Sets that are the same, and classes whose names differ only in case.
void checkSets(const DataSet& data, FileFindings& found);

}  // namespace tempera
