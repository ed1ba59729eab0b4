#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "record/archive.h"
#include "record/tensor.h"

namespace tempera {

// The newest entries of a sequence, with no gaps: a thinned trace would show false jumps.
template <class T>
class History {
public:
    History(int capacity, Array::Shape entryShape)
        : capacity_(capacity),
          entryShape_(std::move(entryShape)),
          width_(std::reduce(entryShape_.begin(), entryShape_.end(), std::int64_t{1},
                             std::multiplies())),
          values_(capacity * width_) {}

    // The place for a new entry, taken from the oldest one if need be.
    std::span<T> next() { return std::span(values_).subspan(offset(added_++), width_); }

    // Oldest first.
    Tensor<T> toTensor() const {
        const std::int64_t count = std::min(added_, capacity_);
        std::vector<T> ordered(count * width_);
        const auto oldest = values_.begin() + offset(added_ - count);
        std::rotate_copy(values_.begin(), oldest, values_.begin() + count * width_,
                         ordered.begin());
        Array::Shape shape{count};
        shape.insert(shape.end(), entryShape_.begin(), entryShape_.end());
        return {shape, std::move(ordered)};
    }

    void archive(const Archive& archive) {
        archive.field("values", values_);
        archive.counter("added", added_);
    }

private:
    std::int64_t offset(std::int64_t entry) const { return entry % capacity_ * width_; }

    std::int64_t capacity_;
    Array::Shape entryShape_;
    std::int64_t width_;
    std::vector<T> values_;
    std::int64_t added_ = 0;
};

}  // namespace tempera
