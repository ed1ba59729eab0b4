#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <variant>
#include <vector>

namespace tempera {

// Plain numbers with a shape, last index fastest: what is recorded, saved and exchanged.
struct Array {
    using Shape = std::vector<std::int64_t>;
    using Values = std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>,
                                std::vector<std::uint32_t>, std::vector<std::uint64_t>,
                                std::vector<std::int64_t>, std::vector<float>, std::vector<double>>;

    Shape shape;
    Values values;

    template <class T>
    static Array of(std::vector<T> elements) {
        const auto count = static_cast<std::int64_t>(elements.size());
        return {{count}, std::move(elements)};
    }

    template <class T>
    std::span<const T> as() const {
        return std::get<std::vector<T>>(values);
    }

    // The elements under one value of the first index.
    template <class T>
    std::span<const T> row(std::size_t index) const {
        const std::size_t width = as<T>().size() / shape[0];
        return as<T>().subspan(index * width, width);
    }

    // Likewise, as an array with one axis fewer.
    Array part(std::size_t index) const {
        const auto copyOfRow = [&]<class T>(const std::vector<T>& /*all*/) -> Values {
            return std::vector<T>(row<T>(index).begin(), row<T>(index).end());
        };
        return {{shape.begin() + 1, shape.end()}, std::visit(copyOfRow, values)};
    }

    int extent(std::size_t axis) const { return static_cast<int>(shape.at(axis)); }

    std::span<const std::byte> bytes() const {
        return std::visit([](const auto& held) { return std::as_bytes(std::span(held)); }, values);
    }

    bool operator==(const Array&) const = default;
};

}  // namespace tempera
