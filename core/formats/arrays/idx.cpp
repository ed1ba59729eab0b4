#include "formats/arrays/idx.h"

#include <algorithm>
#include <array>
#include <bit>

#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

template <class Bits>
Bits bigEndian(const std::uint8_t* bytes) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < sizeof(Bits); ++i) bits = (bits << 8U) | bytes[i];
    return static_cast<Bits>(bits);
}

template <class Stored, class Bits>
void decode(std::span<const std::uint8_t> bytes, std::span<float> values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] =
            static_cast<float>(std::bit_cast<Stored>(bigEndian<Bits>(&bytes[i * sizeof(Bits)])));
    }
}

struct IdxType {
    std::uint8_t code;
    std::size_t size;
    void (*decode)(std::span<const std::uint8_t>, std::span<float>);
};

constexpr std::array<IdxType, 6> kIdxTypes{{
    {0x08, 1, decode<std::uint8_t, std::uint8_t>},
    {0x09, 1, decode<std::int8_t, std::uint8_t>},
    {0x0B, 2, decode<std::int16_t, std::uint16_t>},
    {0x0C, 4, decode<std::int32_t, std::uint32_t>},
    {0x0D, 4, decode<float, std::uint32_t>},
    {0x0E, 8, decode<double, std::uint64_t>},
}};

const IdxType* idxType(std::uint8_t code) {
    const auto* found = std::ranges::find(kIdxTypes, code, &IdxType::code);
    return found == kIdxTypes.end() ? nullptr : found;
}

// Two zeros, the element type and the number of dimensions.
using Magic = std::array<std::uint8_t, 4>;

bool readMagic(FileReader& file, Magic& magic) {
    return file.read(magic) == magic.size() && magic[0] == 0 && magic[1] == 0 &&
           idxType(magic[2]) != nullptr && magic[3] > 0;
}

}  // namespace

bool IdxReader::recognises(const std::filesystem::path& path) {
    FileReader file(path);
    Magic magic{};
    return readMagic(file, magic);
}

IdxReader::IdxReader(const std::filesystem::path& path) : file_(path) {
    const std::string name = path.string();
    Magic magic{};
    if (!readMagic(file_, magic)) {
        refuse("{} is not an IDX file: it does not begin with two zero bytes and a type code",
               name);
    }
    type_ = magic[2];
    for (int dimension = 0; std::cmp_less(dimension, magic[3]); ++dimension) {
        std::array<std::uint8_t, 4> bytes{};
        if (file_.read(bytes) != bytes.size()) refuse("{} is cut short inside its header", name);
        const std::int64_t size = bigEndian<std::uint32_t>(bytes.data());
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
    bytes_.resize(values_.size() * idxType(type_)->size);
}

std::span<const float> IdxReader::next() {
    if (file_.read(bytes_) != bytes_.size()) {
        refuse("{} is cut short: its header promises {} but it holds {}", file_.path().string(),
               counted(items_, "item"), withCommas(itemsRead_));
    }
    idxType(type_)->decode(bytes_, values_);
    // Reading past the end also makes zlib verify its checksum.
    if (std::array<std::uint8_t, 1> extra{}; ++itemsRead_ == items_ && file_.read(extra) != 0) {
        refuse("{} holds more data than the {} that its header declares", file_.path().string(),
               counted(items_, "item"));
    }
    return values_;
}

}  // namespace tempera
