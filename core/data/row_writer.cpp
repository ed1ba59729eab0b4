#include "data/row_writer.h"

#include <fmt/compile.h>

#include "formats/arrays/npy.h"
#include "formats/tables/text_cells.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

// Neither a number nor a lone gap is a formula.
std::string cellOfTable(const std::string& text) {
    const bool isPlain = text == "-" || (numberIn(text) && text.find(',') == std::string::npos);
    return isPlain ? text : asCsvCell(text);
}

void appendValue(const Decoder::Column& column, float value, std::string& out) {
    if (column.truths && (value == 0 || value == 1)) {
        out += (*column.truths)[static_cast<std::size_t>(value)];
    } else if (column.words.empty()) {
        std::array<char, 32> digits{};
        out.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value));
    } else {
        out += column.words[static_cast<std::size_t>(value)];
    }
}

}  // namespace

std::string RowWriter::formatOf(const std::filesystem::path& path, bool areSequences) {
    const std::string ending = inLowerCase(asText(path.extension()));
    if (ending == ".csv" || ending == ".npy") return ending.substr(1);
    if (areSequences && isAnyOf(ending, {".fasta", ".fa", ".faa", ".fna"})) return "fasta";
    refuse("this is written as .csv{} .npy, and {} ends otherwise",
           areSequences ? ", .fasta or" : " or", asText(path));
}

// Calls one of the two with the index of each column, in the order of the file that was read.
template <class Own, class Other>
void RowWriter::addLine(const Own& addOwn, const Other& addOther) {
    const bool isCsv = format_ == "csv";
    for (std::size_t own = 0, other = 0; own < columns_.size() || other < others_.size();) {
        if (isCsv && own + other > 0) pending_ += ',';
        if (own == columns_.size() ||
            (other < others_.size() && others_[other].featuresBefore <= columns_[own].feature)) {
            addOther(other++);
        } else {
            addOwn(own++);
        }
    }
    pending_ += isCsv ? "\r\n" : "\n";
}

RowWriter::RowWriter(const std::filesystem::path& path, std::vector<Decoder::Column> columns,
                     bool areSequences, std::vector<OtherColumn> others)
    : format_(formatOf(path, areSequences)),
      file_(path),
      columns_(std::move(columns)),
      others_(std::move(others)),
      values_(columns_.size()) {
    if (format_ == "npy") pending_ = npyStart();
    if (format_ != "csv") return;
    addLine([&](std::size_t own) { pending_ += asCsvCell(columns_[own].name); },
            [&](std::size_t other) { pending_ += asCsvCell(others_[other].name); });
    for (Decoder::Column& column : columns_)
        std::ranges::transform(column.words, column.words.begin(), cellOfTable);
}

// Its length does not depend on the number of rows, so it can be written again at the end.
std::string RowWriter::npyStart() const {
    return npyHeader(Array::of(std::vector<float>()), {rows_, std::ssize(columns_)});
}

void RowWriter::write(std::span<const float> values, const RowText* text) {
    constexpr std::size_t kWrittenAtOnce = 1 << 20;
    ++rows_;
    if (format_ == "npy") {
        pending_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    } else {
        if (format_ == "fasta") pending_ += fmt::format(">{}\n", rows_);
        const auto addOwn = [&](std::size_t own) {
            const Decoder::Column& column = columns_[own];
            if (!text || text->numbers[column.feature].empty() || column.isCut || column.truths)
                return appendValue(column, values[own], pending_);
            pending_ += text->numbers[column.feature];
        };
        addLine(addOwn, [&](std::size_t other) { pending_ += cellOfTable(text->others[other]); });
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
