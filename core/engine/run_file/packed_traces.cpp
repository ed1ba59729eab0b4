#include "engine/run_file/packed_traces.h"

#include <bit>
#include <cmath>
#include <optional>
#include <span>

#include "system/input_error.h"

namespace tempera {
namespace {

// The numbers are part of the format.
enum TraceSource : std::uint8_t { NewValue, DrawBefore, FrameBefore, LineAbove, EvenStep };

// What is known before the value at `place`, in the order of the elements.
struct KnownTraces {
    std::optional<std::uint32_t> bitsFrom(int source, std::size_t place) const {
        const std::size_t draw = place % draws;
        const std::size_t earlier = place / draws * drawsBefore + draw;
        std::optional<float> value;
        if (source == DrawBefore && draw > 0) value = frame[place - 1];
        if (source == FrameBefore && draw < drawsBefore && earlier < before.size())
            value = before[earlier];
        if (source == LineAbove && place >= draws) value = frame[place - draws];
        // Ages fall evenly. Processors differ in their NaNs.
        if (source == EvenStep && draw > 1) {
            const float next = frame[place - 1] + (frame[place - 1] - frame[place - 2]);
            if (!std::isnan(next)) value = next;
        }
        return value ? std::optional(std::bit_cast<std::uint32_t>(*value)) : std::nullopt;
    }

    void turnTo(std::span<const float> next, std::int64_t nextDraws) {
        before = std::exchange(frame, next);
        drawsBefore = std::exchange(draws, static_cast<std::size_t>(nextDraws));
    }

    std::span<const float> frame;
    std::span<const float> before;
    std::size_t draws = 0;
    std::size_t drawsBefore = 0;
};

void requireTraces(bool holds) {
    if (!holds) refuse("it is damaged: its packed traces do not fit each other");
}

}  // namespace

PackedTraces PackedTraces::of(const std::vector<const Array*>& frames) {
    std::vector<std::int64_t> shapes;
    std::vector<std::uint8_t> sources;
    std::vector<std::uint32_t> fresh;
    KnownTraces known;
    std::size_t count = 0;
    for (const Array* frame : frames) {
        shapes.insert(shapes.end(), frame->shape.begin(), frame->shape.end());
        known.turnTo(frame->as<float>(), frame->shape[2]);
        for (std::size_t place = 0; place < known.frame.size(); ++place) {
            const auto bits = std::bit_cast<std::uint32_t>(known.frame[place]);
            int source = NewValue;
            // Those that hold for long stretches come first.
            for (const int tried : {FrameBefore, DrawBefore, LineAbove, EvenStep}) {
                if (source == NewValue && known.bitsFrom(tried, place) == bits) source = tried;
            }
            if (source == NewValue) fresh.push_back(bits);
            if (count % 2 == 0) sources.push_back(0);
            sources.back() |= static_cast<std::uint8_t>(source << 4 * (count++ % 2));
        }
    }
    std::vector<std::uint8_t> bytes(4 * fresh.size());
    for (std::size_t place = 0; place < bytes.size(); ++place)
        bytes[place] =
            static_cast<std::uint8_t>(fresh[place % fresh.size()] >> 8 * (place / fresh.size()));
    return {{{std::ssize(frames), 3}, std::move(shapes)},
            Array::of(std::move(sources)),
            {{4, std::ssize(fresh)}, std::move(bytes)}};
}

std::vector<Array> PackedTraces::unpacked() const {
    using Bytes = std::vector<std::uint8_t>;
    requireTraces(std::holds_alternative<std::vector<std::int64_t>>(shapes.values) &&
                  shapes.shape.size() == 2 && shapes.shape[1] == 3 &&
                  std::holds_alternative<Bytes>(sources.values) &&
                  std::holds_alternative<Bytes>(values.values));
    const auto codes = sources.as<std::uint8_t>();
    const auto bytes = values.as<std::uint8_t>();
    const std::size_t fresh = bytes.size() / 4;
    std::size_t count = 0;
    std::size_t taken = 0;
    const auto nextNew = [&] {
        requireTraces(taken++ < fresh);
        std::uint32_t bits = 0;
        for (std::size_t byte = 0; byte < 4; ++byte)
            bits |= std::uint32_t{bytes[byte * fresh + taken - 1]} << 8 * byte;
        return bits;
    };
    std::vector<Array> frames;
    frames.reserve(shapes.shape[0]);
    KnownTraces known;
    for (std::int64_t index = 0; index < shapes.shape[0]; ++index) {
        const auto shape = shapes.row<std::int64_t>(index);
        double size = 1;
        for (const std::int64_t extent : shape) {
            requireTraces(extent >= 0 && extent <= 1'000'000'000);
            size *= static_cast<double>(extent);
        }
        requireTraces(size <= static_cast<double>(2 * codes.size() - count));
        std::vector<float> frame(static_cast<std::size_t>(size));
        known.turnTo(frame, shape[2]);
        for (std::size_t place = 0; place < frame.size(); ++place, ++count) {
            const int source = codes[count / 2] >> 4 * (count % 2) & 15;
            const std::optional<std::uint32_t> bits =
                source == NewValue ? nextNew() : known.bitsFrom(source, place);
            requireTraces(bits.has_value());
            frame[place] = std::bit_cast<float>(bits.value_or(0));
        }
        // The elements stay where they are, so the next frame can still look at them.
        frames.push_back({{shape.begin(), shape.end()}, std::move(frame)});
    }
    return frames;
}

}  // namespace tempera
