#include "kinds/rbm/training/batches.h"

namespace tempera {

Batches::Batches(const UnitMatrix& data, int size, std::uint64_t seed)
    : data_(&data), size_(std::min(size, data.rows())), seed_(seed) {}

const UnitMatrix& Batches::at(Step step) {
    const Step count = perEpoch(data_->rows(), size_);
    if (epoch_ != step / count) {
        epoch_ = step / count;
        order_ = Random({seed_, Purpose::BatchOrder, static_cast<std::uint64_t>(epoch_)})
                     .permutation(data_->rows());
    }
    const int first = static_cast<int>(step % count) * size_;
    batch_.clear(std::min(size_, data_->rows() - first), data_->columns());
    for (int row = 0; row < batch_.rows(); ++row) {
        batch_.setRow(row, data_->row(order_[first + row]));
    }
    return batch_;
}

}  // namespace tempera
