#pragma once

#include "data/encoding.h"
#include "data/reading_checks.h"

// Which type of visible unit each column of a table gets.
namespace tempera {

enum class VisibleUnits : std::uint8_t { Auto, Binary, Categorical, Gaussian, ByColumn };
extern const Key<VisibleUnits> kVisibleUnits;
extern const TextKey kDataTypes;

// Whether binary units are ruled out, by model.visible or by the encoding of a model.
bool asksForOtherUnits(const Settings& settings);

// Gives the encoding, whose features have their names, units of the types that `choice` and
// data.types say. The first table is the training set. The others only add their words, so that
// each has a unit. Throws InputError.
void fitColumnTypes(std::span<const TableInUse> sets, VisibleUnits choice, const Settings& settings,
                    Encoding& encoding, FileFindings& found);

// Whether a column holds more than two values, which binary units would merge.
bool hasManyValues(const TableInUse& training);

}  // namespace tempera
