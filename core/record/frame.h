#pragma once

#include "data/data_set.h"
#include "record/tensor.h"
#include "settings/settings.h"

namespace tempera {

// What a frame's shape may depend on: the arm's input, and the settings that made that step.
struct FrameSource {
    const DataSummary& data;
    const Settings& settings;
};

struct FrameAxis {
    // Stand-ins for an extent.
    static constexpr std::int64_t kAny = -1;
    static constexpr std::int64_t kSome = -2;  // At least one.
    static constexpr std::int64_t kNone = -3;  // This arm records no such frame.

    std::string label;
    std::variant<std::int64_t, std::int64_t (*)(const FrameSource&)> extent = kSome;
};

FrameAxis pixelAxis();
FrameAxis modeAxis();

// A frame's declaration, whatever its type: enough to check a file, and to print the manual.
struct FrameType {
    std::string name;  // Part of the run format.
    std::vector<FrameAxis> axes;
    std::string meaning;
    std::string element;  // As NumPy names it.
    std::function<bool(const Array&, const FrameSource&)> isValid;
};
using FrameTypes = std::vector<FrameType>;

FrameTypes joined(std::initializer_list<FrameTypes> parts);
bool hasShape(const Array& array, const std::vector<FrameAxis>& axes, const FrameSource& source);

// A recorded frame. It lives as long as its recording.
template <class T>
struct FrameView : TensorView<T> {
    std::int64_t step = 0;
};

// The one declaration of an array that is recorded at many steps. Reports are written and
// recordings are read through it, and frames from files are checked against it, so that panels can
// index into any frame without looking.
template <class T>
struct Frame : FrameType {
    // For what the shape does not say, such as that the elements are indices.
    using Check = bool (*)(const TensorView<T>&, const FrameSource&);

    Frame(const char* frameName, std::vector<FrameAxis> frameAxes, const char* help,
          Check check = nullptr)
        : FrameType{frameName, std::move(frameAxes), help, elementName(), {}} {
        isValid = [wanted = axes, check](const Array& array, const FrameSource& source) {
            return std::holds_alternative<std::vector<T>>(array.values) &&
                   hasShape(array, wanted, source) &&
                   (!check || check({array.shape, array.as<T>()}, source));
        };
    }

    FrameView<T> view(std::int64_t step, const Array& array) const {
        return {{array.shape, array.as<T>()}, step};
    }

    // The same frame of other chains.
    Frame prefixed(std::string_view prefix) const {
        Frame other = *this;
        other.name.insert(0, prefix);
        return other;
    }

private:
    static std::string elementName() {
        const char* family = std::is_signed_v<T> ? "int" : "uint";
        return (std::is_floating_point_v<T> ? "float" : family) + std::to_string(8 * sizeof(T));
    }
};

// Whether all values are at least zero and below the bound, as indices and counts must be.
template <class T>
bool areBelow(std::span<const T> values, double bound) {
    return std::ranges::all_of(values, [&](T value) {
        return static_cast<double>(value) >= 0 && static_cast<double>(value) < bound;
    });
}

// A Check that keeps sums and differences of counts from overflowing.
inline bool areCounts(const TensorView<std::int64_t>& frame, const FrameSource& /*source*/) {
    return areBelow(frame.values, 0x1p50);
}

}  // namespace tempera
