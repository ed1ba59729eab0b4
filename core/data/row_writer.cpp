#include "data/row_writer.h"

#include <fmt/compile.h>

#include "formats/arrays/npy.h"
#include "formats/tables/text_cells.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {

std::string RowWriter::formatOf(const std::filesystem::path& path, bool areSequences) {
    const std::string ending = inLowerCase(asText(path.extension()));
    if (ending == ".csv" || ending == ".npy") return ending.substr(1);
    if (areSequences && isAnyOf(ending, {".fasta", ".fa", ".faa", ".fna"})) return "fasta";
    refuse("this is written as .csv{} .npy, and {} ends otherwise",
           areSequences ? ", .fasta or" : " or", asText(path));
}

RowWriter::RowWriter(const std::filesystem::path& path, std::vector<Decoder::Column> columns,
                     bool areSequences)
    : format_(formatOf(path, areSequences)),
      file_(path),
      columns_(std::move(columns)),
      values_(columns_.size()) {
    if (format_ == "npy") pending_ = npyStart();
    if (format_ != "csv") return;
    for (Decoder::Column& column : columns_) {
        pending_ += asCsvCell(column.name) + (&column == &columns_.back() ? "\r\n" : ",");
        // A lone gap is no formula.
        for (std::string& word : column.words) word = word == "-" ? word : asCsvCell(word);
    }
}

// Its length does not depend on the number of rows, so it can be written again at the end.
std::string RowWriter::npyStart() const {
    return npyHeader(Array::of(std::vector<float>()), {rows_, std::ssize(columns_)});
}

void RowWriter::write(std::span<const float> values) {
    constexpr std::size_t kWrittenAtOnce = 1 << 20;
    ++rows_;
    if (format_ == "npy") {
        pending_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    } else {
        const bool isCsv = format_ == "csv";
        if (!isCsv) pending_ += fmt::format(">{}\n", rows_);
        std::array<char, 32> digits{};
        for (auto value = values.begin(); const Decoder::Column& column : columns_) {
            if (column.truths && (*value == 0 || *value == 1)) {
                pending_ += (*column.truths)[static_cast<std::size_t>(*value++)];
            } else if (column.words.empty()) {
                pending_.append(digits.data(),
                                fmt::format_to(digits.data(), FMT_COMPILE("{}"), *value++));
            } else {
                pending_ += column.words[static_cast<std::size_t>(*value++)];
            }
            if (isCsv) pending_ += &column == &columns_.back() ? '\r' : ',';
        }
        pending_ += '\n';
    }
    if (pending_.size() < kWrittenAtOnce) return;
    file_.write(pending_);
    pending_.clear();
}

void RowWriter::writeLevels(std::span<const float> levels) {
    std::ranges::transform(columns_, values_.begin(),
                           [&](const auto& column) { return Decoder::valueOf(column, levels); });
    write(values_);
}

std::int64_t RowWriter::commit() {
    file_.write(pending_);
    if (format_ == "npy") {
        file_.seek(0);
        file_.write(npyStart());
    }
    file_.commit();
    return rows_;
}

}  // namespace tempera
