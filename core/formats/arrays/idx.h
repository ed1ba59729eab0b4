#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "formats/arrays/raw_array.h"
#include "system/files.h"

namespace tempera {

// Reads an IDX file, the format of MNIST, one item at a time. Failures are InputErrors.
class IdxReader {
public:
    static constexpr std::int64_t kMostItems = 10'000'000;
    static constexpr std::int64_t kMostValuesPerItem = 65'536;

    explicit IdxReader(const std::filesystem::path& path);
    static bool recognises(const std::filesystem::path& path);

    int items() const { return items_; }
    const std::vector<int>& itemShape() const { return itemShape_; }  // Empty for labels.
    int valuesPerItem() const { return valuesPerItem_; }
    bool holdsBytes() const { return elements_.kind == 'u'; }

    // The next item's values, valid until the next call.
    std::span<const float> next();

private:
    FileReader file_;
    RawArray elements_;
    int items_ = 0;
    int itemsRead_ = 0;
    std::vector<int> itemShape_;
    int valuesPerItem_ = 1;
    std::vector<std::uint8_t> bytes_;
    std::vector<float> values_;
};

}  // namespace tempera
