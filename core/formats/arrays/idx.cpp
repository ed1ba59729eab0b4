#include "formats/arrays/idx.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

std::optional<RawArray> elementsOfType(std::uint8_t code) {
    static const std::map<int, std::pair<char, int>> kKindAndWidth{
        {0x08, {'u', 1}}, {0x09, {'i', 1}}, {0x0B, {'i', 2}},
        {0x0C, {'i', 4}}, {0x0D, {'f', 4}}, {0x0E, {'f', 8}}};
    if (!kKindAndWidth.contains(code)) return std::nullopt;
    const auto [kind, width] = kKindAndWidth.at(code);
    return RawArray{.kind = kind, .width = width, .bigEndian = true};
}

// Two zeros, the element type and the number of dimensions.
using Magic = std::array<std::uint8_t, 4>;

bool readMagic(FileReader& file, Magic& magic) {
    return file.read(magic) == magic.size() && magic[0] == 0 && magic[1] == 0 &&
           elementsOfType(magic[2]) && magic[3] > 0;
}

}  // namespace

bool IdxReader::recognises(const std::filesystem::path& path) {
    FileReader file(path);
    Magic magic{};
    return readMagic(file, magic);
}

IdxReader::IdxReader(const std::filesystem::path& path) : file_(path) {
    const std::string name = asText(path);
    Magic magic{};
    if (!readMagic(file_, magic)) {
        refuse("{} is not an IDX file: it does not begin with two zero bytes and a type code",
               name);
    }
    elements_ = *elementsOfType(magic[2]);
    const RawArray sizes{.kind = 'u', .width = 4, .bigEndian = true};
    for (int dimension = 0; std::cmp_less(dimension, magic[3]); ++dimension) {
        std::array<std::uint8_t, 4> bytes{};
        if (file_.read(bytes) != bytes.size()) refuse("{} is cut short inside its header", name);
        const auto size =
            static_cast<std::int64_t>(sizes.elementAt(std::as_bytes(std::span(bytes)).data()));
        if (size == 0) refuse("{} holds no data: its header gives a size of 0", name);
        if (dimension == 0) {
            if (size > kMostItems) {
                refuse("{} declares {}; the limit is {}", name, counted(size, "item"),
                       withCommas(kMostItems));
            }
            items_ = static_cast<int>(size);
        } else if (size * valuesPerItem_ > kMostValuesPerItem) {
            refuse("{} declares items of more than {} values, which is the limit", name,
                   withCommas(kMostValuesPerItem));
        } else {
            itemShape_.push_back(static_cast<int>(size));
            valuesPerItem_ *= itemShape_.back();
        }
    }
    values_.resize(valuesPerItem_);
    bytes_.resize(values_.size() * elements_.width);
}

std::span<const float> IdxReader::next() {
    if (file_.read(bytes_) != bytes_.size()) {
        refuse("{} is cut short: its header promises {} but it holds {}", asText(file_.path()),
               counted(items_, "item"), withCommas(itemsRead_));
    }
    if (holdsBytes()) {
        std::ranges::copy(bytes_, values_.begin());
    } else {
        const std::span bytes = std::as_bytes(std::span(bytes_));
        for (std::size_t at = 0; at < values_.size(); ++at)
            values_[at] = static_cast<float>(elements_.elementAt(&bytes[at * elements_.width]));
    }
    // Reading past the end also makes zlib verify its checksum.
    if (std::array<std::uint8_t, 1> extra{}; ++itemsRead_ == items_ && file_.read(extra) != 0) {
        refuse("{} holds more data than the {} that its header declares", asText(file_.path()),
               counted(items_, "item"));
    }
    return values_;
}

}  // namespace tempera
