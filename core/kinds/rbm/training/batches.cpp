#include "kinds/rbm/training/batches.h"

#include "data/binarize.h"

namespace tempera {

Batches::Batches(const Examples& data, int size, std::uint64_t seed)
    : data_(&data), size_(std::min(size, data.size())), seed_(seed) {}

const UnitMatrix& Batches::at(Step step) {
    const Step count = perEpoch(data_->size(), size_);
    if (epoch_ != step / count) {
        epoch_ = step / count;
        order_ = data_->shuffledByWeight(
            Random({seed_, Purpose::BatchOrder, static_cast<std::uint64_t>(epoch_)}));
    }
    const int first = static_cast<int>(step % count) * size_;
    const UnitMatrix& all = data_->pixels;
    batch_.clear(std::min(size_, all.rows() - first), all.columns(), all.reals());
    if (data_->isRedrawn) {
        QuickRandom random({seed_, Purpose::Pixels, static_cast<std::uint64_t>(step)});
        for (int row = 0; row < batch_.rows(); ++row)
            drawPixels(data_->greyOf(order_[first + row]), random, batch_.row(row));
    } else {
        for (int row = 0; row < batch_.rows(); ++row) batch_.setRow(row, all[order_[first + row]]);
    }
    return batch_;
}

}  // namespace tempera
