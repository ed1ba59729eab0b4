#pragma once

#include <algorithm>
#include <memory>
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

    // Of the lasting entries that are offered, every stride-th is kept. Any other entry stays only
    // for as long as it is the newest.
    struct Sieve {
        std::int64_t stride = 1;
        std::int64_t offered = 0;
    };

    void add(Step step, T value, bool lasting) {
        if (kept_ > 0 && step <= (*this)[kept_ - 1].step) return;
        newest_.reset();
        Entry entry{step, std::move(value)};
        if (lasting && sieve_.offered++ % sieve_.stride == 0) {
            keep(std::move(entry));
        } else {
            newest_ = std::move(entry);
        }
    }

    // Halves the track, now and from here on. The first and the newest entry stay.
    void thin() {
        Track thinner;
        for (int index = 0; index < kept_; index += 2) thinner.keep((*this)[index]);
        if (newest_ || kept_ % 2 == 0) thinner.newest_ = back();
        thinner.sieve_ = {sieve_.stride * 2, sieve_.offered};
        *this = std::move(thinner);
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

    Sieve sieve() const { return sieve_; }
    void setSieve(Sieve sieve) { sieve_ = sieve; }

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
    Sieve sieve_;
};

}  // namespace tempera
