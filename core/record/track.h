#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <vector>

#include "record/report.h"

namespace tempera {

// Values by step. Copies share their entries, so a snapshot is cheap and never changes.
template <class T>
class Track {
public:
    struct Entry {
        Step step = 0;
        T value;
    };

    // A lasting entry is kept if it is the first, or falls on a multiple of the spacing. Any other
    // entry stays only for as long as it is the newest.
    Track() = default;
    explicit Track(Step spacing) : spacing_(std::max<Step>(1, spacing)) {}

    void add(Step step, T value, bool lasting) {
        if (kept_ > 0 && step <= (*this)[kept_ - 1].step) return;
        newest_.reset();
        Entry entry{step, std::move(value)};
        if (lasting && (kept_ == 0 || step % spacing_ == 0)) {
            keep(std::move(entry));
        } else {
            newest_ = std::move(entry);
        }
    }

    void revise(Step step, const T& value) {
        Track revised(spacing_);
        for (int index = 0; index < size(); ++index) {
            const Entry& entry = (*this)[index];
            revised.add(entry.step, entry.step == step ? value : entry.value, index < kept_);
        }
        *this = std::move(revised);
    }

    // Halves the track, now and from here on. The first and the newest entry stay.
    void thin() {
        Step common = 0;
        for (int index = 1; index < kept_; ++index) common = std::gcd(common, (*this)[index].step);
        Track thinner(std::max(spacing_, 2 * common));
        for (int index = 0; index < size(); ++index) {
            thinner.add((*this)[index].step, (*this)[index].value, index < kept_);
        }
        *this = std::move(thinner);
    }

    // The spacing stays, so that the track does not fill up again at once.
    void keepNewest() {
        newest_ = Entry(back());
        chunks_.clear();
        kept_ = 0;
    }

    Track upTo(Step step) const {
        Track earlier(spacing_);
        for (int index = 0, end = countUpTo(step); index < end; ++index) {
            earlier.add((*this)[index].step, (*this)[index].value, index < kept_);
        }
        return earlier;
    }

    int size() const { return kept_ + (newest_ ? 1 : 0); }
    int kept() const { return kept_; }
    bool empty() const { return size() == 0; }
    const Entry& operator[](int index) const {
        if (newest_ && index == kept_) return *newest_;
        return (*chunks_[index / kChunk])[index % kChunk];
    }
    const Entry& back() const { return (*this)[size() - 1]; }

    // How many entries are at or before this step.
    int countUpTo(Step step) const {
        int low = 0;
        for (int high = size(); low < high;) {
            const int middle = (low + high) / 2;
            if ((*this)[middle].step <= step) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    // The entry at this step or else the nearest earlier one; null if there is none.
    const Entry* at(Step step) const {
        const int count = countUpTo(step);
        return count == 0 ? nullptr : &(*this)[count - 1];
    }

    Step spacing() const { return spacing_; }

private:
    static constexpr int kChunk = 64;
    using Chunk = std::vector<Entry>;

    void keep(Entry entry) {
        if (kept_++ % kChunk == 0) chunks_.push_back(std::make_shared<const Chunk>());
        Chunk longer = *chunks_.back();
        longer.push_back(std::move(entry));
        chunks_.back() = std::make_shared<const Chunk>(std::move(longer));
    }

    std::vector<std::shared_ptr<const Chunk>> chunks_;
    int kept_ = 0;
    std::optional<Entry> newest_;
    Step spacing_ = 1;
};

}  // namespace tempera
