#pragma once

#include <deque>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "formats/tables/text_cells.h"
#include "formats/tables/text_lines.h"

namespace tempera {

inline constexpr std::uint64_t kMostTableBytes = 2'000'000'000;

enum class Header : std::uint8_t { Auto, Yes, No };

// A table of numbers in a text file, read a row at a time. Its separator and header are worked out
// from its first rows. Failures are InputErrors that name the file and the line.
class TextTable {
public:
    // Stands at the first row, and refuses a file that has none.
    explicit TextTable(std::filesystem::path path, Header header = Header::Auto);
    TextTable(const TextTable&) = delete;
    TextTable& operator=(const TextTable&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::size_t width() const { return width_; }

    // One for each column, or none if there is no header. A column of row names has an empty one.
    const std::vector<std::string>& names() const { return names_; }
    bool hasRowNames() const { return !names_.empty() && names_[0].empty(); }

    // The comments, without their #, and the titles that come before the table.
    const std::vector<std::string>& preamble() const { return preamble_; }

    // The first comments among the rows, as far as they have been read.
    struct Remark {
        std::int64_t line = 0;
        std::string text;
    };
    const std::vector<Remark>& remarks() const { return remarks_; }

    // What the cells so far leave open, a sentence each.
    std::vector<std::string> doubts() const;

    // Moves on a row, if there is one.
    bool next();
    // The same in two steps. Between them, a row of plain whole numbers can be had quickly.
    bool nextLine();
    bool readWholeNumbers(std::span<std::uint8_t> values) const;
    bool readWholeNumbers(std::span<float> values) const;
    void splitRow();

    std::int64_t line() const { return row_.number; }
    bool endsInLineBreak() const { return row_.complete; }
    std::string_view text(std::size_t column) const { return cells_[column].text; }
    std::string word(std::size_t column) const;  // Composed, and with its doubled quotes single.
    double number(std::size_t column);           // NaN for an empty cell, as pandas writes it.

    std::string aboutCell(std::size_t column, std::string_view causeAndRemedy) const;
    [[noreturn]] void refuseRow(std::string_view causeAndRemedy) const;
    [[noreturn]] void refuseCell(std::size_t column, std::string_view causeAndRemedy) const;

private:
    struct Line {
        std::string text;
        std::int64_t number = 0;
        bool complete = true;
    };

    bool readLine(Line& line);
    std::vector<TextCell> cellsAhead(std::size_t index) const;
    void chooseSeparator();
    void skipTitles();
    void readRestOfQuote(Line& line);
    bool firstRowRecurs() const;
    void readHeader(Header header);
    void takeNamesFromComment();

    std::filesystem::path path_;
    TextLines lines_;
    std::deque<Line> ahead_;
    std::vector<std::string> preamble_;
    std::vector<Remark> remarks_;
    std::vector<Remark> hashedLines_;  // The first comments that have no blank after their #.
    std::vector<std::string> names_;
    std::size_t width_ = 0;
    char separator_ = ',';
    char decimalMark_ = 0;  // The first that was met.
    // The first cell such as 1,234, for as long as no other shows the comma to be a decimal mark.
    std::optional<std::string> thousands_ = "";
    Line row_;
    std::vector<TextCell> cells_;
};

}  // namespace tempera
