#include "record/frame.h"

namespace tempera {

FrameAxis pixelAxis() {
    return {"pixel",
            +[](const FrameSource& source) { return std::int64_t{source.data.shape.pixels()}; }};
}

FrameAxis modeAxis() {
    return {"mode", +[](const FrameSource& source) -> std::int64_t {
                return std::ssize(source.data.modeNames);
            }};
}

FrameTypes joined(std::initializer_list<FrameTypes> parts) {
    FrameTypes frames;
    for (const FrameTypes& part : parts) frames.insert(frames.end(), part.begin(), part.end());
    return frames;
}

bool hasShape(const Array& array, const std::vector<FrameAxis>& axes, const FrameSource& source) {
    return std::ranges::equal(array.shape, axes, [&](std::int64_t extent, const FrameAxis& axis) {
        const auto* fixed = std::get_if<std::int64_t>(&axis.extent);
        const std::int64_t wanted = fixed ? *fixed : std::get<1>(axis.extent)(source);
        return extent == wanted || wanted == FrameAxis::kAny ||
               (wanted == FrameAxis::kSome && extent > 0);
    });
}

}  // namespace tempera
