#include "data/row_stream.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "data/guesses/column_roles.h"
#include "data/guesses/grey_range.h"
#include "data/guesses/image_guess.h"
#include "data/idx_data.h"
#include "data/image_folder.h"
#include "data/reading_checks.h"
#include "data/sources.h"
#include "formats/arrays/array_files.h"
#include "formats/arrays/npy.h"
#include "formats/file_format.h"
#include "formats/tables/alignment.h"
#include "formats/tables/text_numbers.h"
#include "numeric/thread_pool.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

// Columns and the range are guessed from so many rows.
constexpr int kHeadRows = 2000;

using Chunks = std::function<std::optional<NumberTable>()>;

class RowStream {
public:
    RowStream(RowReading reading, FileFindings& found, std::stop_token stop, BeginRows begin,
              std::function<void(const RowBlock&)> take)
        : reading_(std::move(reading)),
          file_(filesOf(reading_.settings)),
          found_(&found),
          stop_(std::move(stop)),
          begin_(std::move(begin)),
          take_(std::move(take)) {}

    void run() {
        if (isAbsent(file_)) refuse("there is no file or folder {}", asText(file_));
        const bool isOneFile = isFile(file_) && !isImageFile(file_);
        const FileFormat format = isOneFile ? fileFormatOf(file_) : FileFormat::Zip;
        if (isOneFile && IdxReader::recognises(file_)) {
            readIdx();
        } else if (format == FileFormat::Other && startsLikeFasta(file_)) {
            readSequences();
        } else if (format == FileFormat::Other ? !readText()
                                               : format != FileFormat::Npy || !readNpy()) {
            readWhole();
        }
        flush();
    }

private:
    void readIdx() {
        IdxReader reader(file_);
        readChunks([&, left = reader.items()]() mutable -> std::optional<NumberTable> {
            const int count = std::min(left, kHeadRows);
            left -= count;
            return count > 0 ? std::optional(readIdxItems(reader, count)) : std::nullopt;
        });
    }

    // An ambiguous letter is a blank where blanks are wanted, and otherwise a gap, as in training.
    void readSequences() {
        std::string blanks;
        if (reading_.encoding.isAlignment) {
            const auto& alphabet = reading_.encoding.categories.at(0).values;
            const auto isKnown = [&](char letter) {
                return std::ranges::count(alphabet, std::string(1, letter)) > 0;
            };
            blanks = ambiguousLetters(isKnown('L'));
            std::erase_if(blanks, isKnown);
            if (!reading_.allowsBlanks && isKnown(kGapLetter))
                gap_ = Encoder(reading_.encoding).codeOf(0, std::string(1, kGapLetter));
        }
        AlignmentReader reader(file_);
        readChunks([&] { return reader.next(kHeadRows, blanks); });
    }

    // False if its rows do not lie one after another.
    bool readNpy() {
        const Unpacked unpacked(file_, stop_);
        FileReader file(unpacked.path());
        std::uint64_t size = file_size(unpacked.path());
        RawArray chunk = within(asText(file_), [&] { return readNpyHeader(size, bytesOf(file)); });
        if (chunk.columnMajor || chunk.shape.size() < 2 || chunk.shape[0] == 0) return false;
        const std::uint64_t rowBytes = size / chunk.shape[0];
        if (chunk.shape.size() > 2 && rowBytes != reading_.encoding.features.size() * chunk.width)
            return false;
        readChunks([&, left = chunk.shape[0]]() mutable -> std::optional<NumberTable> {
            if (left == 0) return std::nullopt;
            left -= chunk.shape[0] = std::min<std::int64_t>(left, kHeadRows);
            chunk.checkSize(ExampleAxis::First);
            std::vector<std::byte> bytes(chunk.shape[0] * rowBytes);
            bytesOf(file)(bytes);
            return chunk.toTable(bytes, ExampleAxis::First, stop_);
        });
        return true;
    }

    void readWhole() {
        Settings settings = reading_.settings;
        settings.set(kDataTest, "none");
        settings.set(kDataEncoding, toToml(reading_.encoding));
        std::optional table =
            std::move(readFileParts(settings, *found_, stop_).at("training").table);
        if (table->columns() == 3 * std::ssize(reading_.encoding.features))
            makeGreyIfColour(*table, settings);
        readChunks([&] { return std::exchange(table, std::nullopt); });
    }

    void readChunks(const Chunks& next) {
        while (std::optional<NumberTable> chunk = next()) {
            const FilePart part{asText(file_), *std::move(chunk), {}};
            if (!encoder_) {
                start(part);
                within(part.origin, [&] { checkKindsOfColumns(*encoder_, part.table, columns_); });
            }
            EncodedTable table(*encoder_, part.table, columns_.features);
            for (int row = 0; row < part.table.rows(); ++row) {
                try {
                    table.read(row, block_.levels.row(filled_));
                    std::ranges::copy(table.values(), block_.values.row(filled_).begin());
                    checkRow(part.table);
                } catch (const InputError& error) {
                    throw error.within(part.origin + ", " +
                                       (part.table.lines.empty()
                                            ? fmt::format("row {}", block_.first + filled_ + 1)
                                            : part.table.placeOf(row)));
                }
                endRow();
            }
        }
    }

    // The encoding says which cells are words, so no cell changes how another is read. False for
    // lines of bare 0s and 1s.
    bool readText() {
        const Header header = reading_.settings[kDataHeader];
        const FilePart head{asText(file_), readTextNumbers(file_, stop_, header, kHeadRows), {}};
        TextTable text(file_, header);
        if (std::cmp_not_equal(text.width(), head.table.columns())) return false;
        start(head, reading_.keepsText);
        bool hasWords = reading_.keepsText;
        for (int feature = 0; feature < std::ssize(columns_.features); ++feature)
            hasWords = hasWords || encoder_->wantsWords(feature);
        std::vector<float> cells(text.width());
        do {
            const std::span<float> values = block_.values.row(filled_);
            const bool isPlain = !hasWords && text.readWholeNumbers(cells);
            if (!isPlain) text.splitRow();
            for (int feature = 0; const int column : columns_.features) {
                values[feature] = isPlain ? cells[column] : valueOfCell(text, column, feature);
                ++feature;
            }
            if (const auto unknown = encoder_->encode(values, block_.levels.row(filled_))) {
                text.splitRow();
                text.refuseCell(columns_.features[*unknown], encoder_->aboutUnknown(*unknown));
            }
            try {
                checkRow(head.table);
            } catch (const InputError& error) {
                text.refuseRow(error.what());
            }
            if (reading_.keepsText) block_.texts.push_back(textOfRow(text));
            endRow();
        } while (text.nextLine());
        for (const std::string& doubt : text.doubts())
            found_->warn("", doubt.substr(0, doubt.size() - 1));
        return true;
    }

    RowText textOfRow(TextTable& text) const {
        RowText row{std::vector<std::string>(otherColumns_.size()),
                    std::vector<std::string>(columns_.features.size())};
        std::ranges::transform(otherColumns_, row.others.begin(),
                               [&](int column) { return text.word(column); });
        for (int feature = 0; feature < std::ssize(row.numbers) && reading_.allowsBlanks;
             ++feature) {
            const int column = columns_.features[feature];
            if (encoder_->wantsWords(feature) || !truthLettersOf(text.text(column)).empty())
                continue;
            if (const double number = text.number(column); !std::isnan(number))
                row.numbers[feature] = fmt::to_string(number);
        }
        return row;
    }

    std::vector<OtherColumn> findOtherColumns(const NumberTable& table) {
        std::vector<bool> isFeature(table.columns());
        for (const int column : columns_.features) isFeature[column] = true;
        std::vector<OtherColumn> others;
        for (int column = 0; column < table.columns(); ++column) {
            if (isFeature[column]) continue;
            others.push_back({table.names.empty() ? "" : table.names[column],
                              column - static_cast<int>(others.size())});
            otherColumns_.push_back(column);
        }
        return others;
    }

    float valueOfCell(TextTable& text, int column, int feature) const {
        const std::string_view cell = text.text(column);
        if (!encoder_->wantsWords(feature)) {
            const std::string_view letters = truthLettersOf(cell);
            return letters.empty() ? static_cast<float>(text.number(column))
                                   : static_cast<float>(cell[0] == letters[1]);
        }
        const std::optional<double> number = numberIn(cell);
        if (cell.empty() || std::isnan(number.value_or(0))) return NAN;
        const float code = encoder_->codeOf(feature, text.word(column));
        if (code != Encoder::kUnknown || !isAnyOf(cell, {"yes", "no", "true", "false"}))
            return code;
        return encoder_->codeOf(feature, number == 1 ? "yes" : "no");
    }

    void start(const FilePart& head, bool keepsOthers = false) {
        Encoding& encoding = reading_.encoding;
        columns_ = within(head.origin,
                          [&] { return placesFor(encoding, head, reading_.settings, *found_); });
        std::vector<int> rows(std::min(kHeadRows, head.table.rows()));
        std::iota(rows.begin(), rows.end(), 0);
        if (const std::vector<double>& range = reading_.settings[kDataRange];
            encoding.scale && !range.empty()) {
            encoding.scale = rangeFor(head, {}, {}, true, reading_.settings, *found_);
            reading_.guessesRange = false;
        } else if (reading_.guessesRange) {
            const auto spans = spansOf(head.table, columns_.features, rows);
            encoding.scale = GreyScale::covering(std::ranges::min(spans, {}, &GreyScale::off).off,
                                                 std::ranges::max(spans, {}, &GreyScale::on).on);
        } else {
            checkFitOf(encoding, {&head.table, columns_.features, rows}, fileNameOf(file_),
                       reading_.settings, *found_);
        }
        encoder_.emplace(encoding);
        block_ = {Matrix(RowBlock::kMostRows, static_cast<int>(encoding.features.size())),
                  Matrix(RowBlock::kMostRows, encoding.unitCount())};
        begin_(encoding, keepsOthers ? findOtherColumns(head.table) : std::vector<OtherColumn>());
    }

    void checkRow(const NumberTable& head) {
        const std::span<float> values = block_.values.row(filled_);
        constexpr float kLargest = std::numeric_limits<float>::max();
        const GreyScale range =
            reading_.guessesRange ? *reading_.encoding.scale : GreyScale{-kLargest, kLargest};
        bool hasGaps = false;
        for (float& value : values) {
            if (value >= range.off && value <= range.on) continue;
            const auto column = [&] {
                return columnInWords(head, columns_.features[&value - values.data()]);
            };
            if (std::isinf(value)) refuse("the value in {} is infinite", column());
            if (!std::isnan(value)) {
                refuse(
                    "{} holds {}, but the first rows ran from {} to {}; set data.range to the "
                    "values for off and on",
                    column(), value, range.off, range.on);
            }
            if (!reading_.allowsBlanks && !gap_)
                refuse(
                    "the value in {} is missing or ambiguous; apply the model to fill in blanks "
                    "first (--what fill)",
                    column());
            value = gap_.value_or(NAN);
            hasGaps = gap_.has_value();
        }
        if (!hasGaps) return;
        encoder_->encode(values, block_.levels.row(filled_));
        if (!std::exchange(hasToldOfGaps_, true))
            found_->warn("", "Ambiguous letters are read as gaps");
    }

    void endRow() {
        if (++filled_ == RowBlock::kMostRows) flush();
    }

    void flush() {
        if (stop_.stop_requested()) throw Cancelled();
        if (filled_ == 0) return;
        block_.values.reshape(filled_, block_.values.columns());
        block_.levels.reshape(filled_, block_.levels.columns());
        take_(block_);
        block_.texts.clear();
        block_.first += std::exchange(filled_, 0);
    }

    RowReading reading_;
    std::filesystem::path file_;
    FileFindings* found_;
    std::stop_token stop_;
    BeginRows begin_;
    std::function<void(const RowBlock&)> take_;
    std::optional<Encoder> encoder_;
    TableColumns columns_;
    std::vector<int> otherColumns_;
    std::optional<float> gap_;  // The code that takes the place of a blank.
    bool hasToldOfGaps_ = false;
    RowBlock block_;
    int filled_ = 0;
};

}  // namespace

void streamRows(RowReading reading, FileFindings& found, const std::stop_token& stop,
                const BeginRows& begin, const std::function<void(const RowBlock&)>& take) {
    RowStream(std::move(reading), found, stop, begin, take).run();
}

}  // namespace tempera
