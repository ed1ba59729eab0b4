#include "record/archive.h"

#include "system/input_error.h"

namespace tempera {

void Archive::counter(std::string_view name, std::int64_t& count) const {
    field(name, count);
    require(name, count >= 0 && count < std::int64_t{1} << 60U);
}

void Archive::field(std::string_view name, Matrix& matrix) const {
    std::vector<float> packed;
    packed.reserve(static_cast<std::size_t>(matrix.rows()) * matrix.columns());
    for (int row = 0; row < matrix.rows(); ++row) {
        packed.insert(packed.end(), matrix.row(row).begin(), matrix.row(row).end());
    }
    field(name, std::span(packed), {matrix.rows(), matrix.columns()});
    if (!isRestoring()) return;
    for (int row = 0; row < matrix.rows(); ++row) {
        std::copy_n(packed.begin() + std::int64_t{row} * matrix.columns(), matrix.columns(),
                    matrix.row(row).begin());
    }
}

void Archive::field(std::string_view name, UnitMatrix& bits) const {
    field(name, bits.words(), {bits.rows(), divideRoundingUp(bits.bits(), kWordBits)});
    if (bits.reals() > 0)
        field(std::string(name) + "_reals", bits.floats(), {bits.rows(), bits.reals()});
    const int used = bits.bits() % kWordBits;
    for (int row = 0; row < bits.rows() && used != 0; ++row) {
        require(name, bits.row(row).back() >> used == 0);
    }
}

void Archive::field(std::string_view name, std::vector<LaneRandom>& streams) const {
    std::vector<std::uint32_t> words;
    for (const LaneRandom& stream : streams) {
        words.insert(words.end(), stream.state.begin(), stream.state.end());
    }
    field(name, std::span(words), {std::ssize(streams), LaneRandom::kWords, kLanes});
    auto next = words.begin();
    for (LaneRandom& stream : streams) {
        for (std::uint32_t& word : stream.state) word = *next++;
    }
}

void Archive::field(std::string_view name, QuickRandom& stream) const {
    field(name, stream.state(), {std::ssize(stream.state())});
    // An all-zero generator stays at zero.
    require(name, std::ranges::any_of(stream.state(), std::identity()));
}

void Archive::rows(std::string_view name, std::vector<std::vector<double>>& rows) const {
    std::vector<double> packed;
    for (const auto& row : rows) packed.insert(packed.end(), row.begin(), row.end());
    field(name, std::span(packed), {std::ssize(rows), std::ssize(rows.front())});
    for (auto next = packed.begin(); auto& row : rows) {
        std::copy_n(next, row.size(), row.begin());
        next += std::ssize(row);
    }
}

void Archive::lists(std::string_view name, std::vector<std::vector<double>>& lists) const {
    const Archive parts = section(name);
    std::vector<std::int64_t> lengths;
    std::vector<double> packed;
    for (const auto& list : lists) {
        lengths.push_back(std::ssize(list));
        packed.insert(packed.end(), list.begin(), list.end());
    }
    if (isRestoring()) {
        const auto found = source_->find(parts.path("values"));
        require(name, found != source_->end());
        packed.resize(found->second.bytes().size() / sizeof(double));
    }
    parts.field("lengths", lengths);
    parts.field("values", packed);
    auto next = packed.begin();
    for (std::size_t index = 0; index < lists.size() && isRestoring(); ++index) {
        require(name, lengths[index] >= 0 && lengths[index] <= packed.end() - next);
        lists[index].assign(next, next + lengths[index]);
        next += lengths[index];
    }
}

void Archive::require(std::string_view name, bool valid) const {
    if (isRestoring() && !valid) {
        refuse("the saved state is damaged: {} is missing or does not fit the settings",
               path(name));
    }
}

}  // namespace tempera
