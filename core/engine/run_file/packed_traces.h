#pragma once

#include <vector>

#include "formats/arrays/array.h"

namespace tempera {

// Frames of traces without their repeats: a chain stays where it is, workers agree, and a frame
// of the whole run begins with the one before it. Unpacking gives back every bit.
struct PackedTraces {
    // The frames hold floats, on three axes.
    static PackedTraces of(const std::vector<const Array*>& frames);
    // Throws InputError if the three arrays do not fit each other.
    std::vector<Array> unpacked() const;

    Array shapes;   // A row for each frame.
    Array sources;  // Two values to a byte: where each is found, or that it is new.
    Array values;   // The new ones, with a row for each of their four bytes, so that they deflate.
};

}  // namespace tempera
