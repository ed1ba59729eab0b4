#include "record/archive.h"

#include "settings/input_error.h"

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

void Archive::field(std::string_view name, BitMatrix& bits) const {
    field(name, bits.words(), {bits.rows(), divideRoundingUp(bits.columns(), kWordBits)});
    const int used = bits.columns() % kWordBits;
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

void Archive::require(std::string_view name, bool valid) const {
    if (isRestoring() && !valid) {
        refuse("the saved state is damaged: {} is missing or does not fit the settings",
               path(name));
    }
}

}  // namespace tempera
