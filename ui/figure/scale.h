#pragma once

#include <vector>

#include "figure/figure.h"

namespace tempera {

// Where a value lies along an axis, from 0 at the left or bottom to 1. NaN if it has no place.
double shareAlong(const Axis& axis, double value);
double valueAlong(const Axis& axis, double share);

// At most about this many ticks within the axis's range.
std::vector<Tick> ticksFor(const Axis& axis, int most);

// The nearest of 1, 2 and 5 times a power of ten that is not below `value`.
double roundUp(double value);

// Sets the range to hold these values, with round ends, so that a live axis grows in steps.
void enclose(Axis& axis, double least, double most);

// Four significant digits, or all the digits of a whole number, with a true minus sign.
QString numberText(double value);

}  // namespace tempera
