#pragma once

#include "formats/arrays/array.h"

namespace tempera {

// Numbers of one type with a shape, last index fastest.
template <class Store>
struct Shaped {
    using Element = std::remove_const_t<typename Store::value_type>;

    Array::Shape shape;
    Store values;

    // Any of them can be looked at without a copy.
    operator Shaped<std::span<const Element>>() const
        requires(!std::is_same_v<Store, std::span<const Element>>)
    {
        return {shape, values};
    }

    int extent(std::size_t axis) const { return static_cast<int>(shape.at(axis)); }

    // The elements under one value of the first index.
    std::span<const Element> row(std::size_t index) const {
        const std::size_t width = values.size() / shape[0];
        return std::span<const Element>(values).subspan(index * width, width);
    }
    // Likewise, under values of the first two.
    std::span<const Element> row(std::size_t first, std::size_t second) const {
        const std::size_t width = row(first).size() / shape[1];
        return row(first).subspan(second * width, width);
    }
};

template <class T>
using Tensor = Shaped<std::vector<T>>;
template <class T>
using TensorView = Shaped<std::span<const T>>;

template <class T>
Tensor<T> flatTensor(std::vector<T> values) {
    return {{std::ssize(values)}, std::move(values)};
}

}  // namespace tempera
