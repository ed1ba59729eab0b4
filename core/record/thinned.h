#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "numeric/range.h"
#include "record/archive.h"

namespace tempera {

// A whole sequence of vectors in bounded room: when it is full, every second entry goes.
template <class T>
class Thinned {
public:
    Thinned(int capacity, int width)
        : capacity_(capacity + capacity % 2), width_(width), values_(capacity_ * width_) {}

    void add(std::span<const T> entry) {
        if (offered_ == capacity_ * stride_) {
            for (std::int64_t kept = 1; kept < capacity_ / 2; ++kept) {
                std::copy_n(&values_[2 * kept * width_], width_, &values_[kept * width_]);
            }
            stride_ *= 2;
        }
        if (offered_ % stride_ == 0)
            std::ranges::copy(entry, &values_[offered_ / stride_ * width_]);
        ++offered_;
    }

    std::int64_t offered() const { return offered_; }
    std::int64_t stride() const { return stride_; }  // Entry i is the one offered at i * stride.
    int size() const { return static_cast<int>(divideRoundingUp(offered_, stride_)); }
    std::span<const T> operator[](int index) const {
        return std::span(values_).subspan(index * width_, width_);
    }

    void archive(const Archive& archive) {
        archive.field("values", values_);
        archive.counter("offered", offered_);
        for (stride_ = 1; offered_ > capacity_ * stride_;) stride_ *= 2;
    }

private:
    std::int64_t capacity_;
    std::int64_t width_;
    std::vector<T> values_;
    std::int64_t offered_ = 0;
    std::int64_t stride_ = 1;
};

}  // namespace tempera
