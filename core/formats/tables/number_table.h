#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tempera {

// The numbers of a data file, a row for each example. They are kept in blocks of rows, as bytes
// wherever they can be. Failures are InputErrors.
class NumberTable {
public:
    static constexpr std::int64_t kMostRows = 10'000'000;
    static constexpr std::int64_t kMostFeatures = 65'536;
    static constexpr std::int64_t kMostColumns = kMostFeatures + 100;  // Room for labels and IDs.
    static constexpr double kMostBytes = 4e9;

    explicit NumberTable(std::int64_t columns);
    // Refuses a size that is past the limits, before anything is allocated.
    static void checkSize(double rows, double columns, double bytesEach);

    int rows() const { return rows_; }
    int columns() const { return columns_; }

    void append(std::span<const std::uint8_t> row);
    void append(std::span<const float> row);
    void readRow(int row, std::span<float> values) const;
    float at(int row, int column) const;
    const std::string& wordFor(int column, float value) const {
        return words.at(column).at(static_cast<std::size_t>(value));
    }
    NumberTable transposed() const;

    // "line 12" of a text file, or else "row 11".
    std::string placeOf(int row) const;

    std::vector<int> itemShape;       // Of each row, if the file gave it more than one axis.
    std::string exampleAxis;          // first or last, if that was open to a guess.
    bool isColumnMajor = false;       // As MATLAB's arrays are.
    bool isAlignment = false;         // Its rows are sequences, and its words their alphabet.
    std::vector<std::string> doubts;  // On how the text was read, a sentence each.
    std::vector<std::string> names;   // One for each column, or none.
    std::vector<int> lines;           // Of each row, in a text file.
    // Columns of words hold indices into these. With too many different words, a list is empty.
    std::map<int, std::vector<std::string>> words;
    std::map<int, std::string> ones;    // A column's word for 1, such as "Yes", if it has one.
    std::map<int, std::string> faults;  // What is first wrong with a column. Such cells hold NaN.

private:
    // Bytes, with a few columns such as an index kept apart; or else floats alone.
    struct Block {
        std::vector<std::uint8_t> bytes;
        std::map<int, std::vector<float>> wideColumns;
        std::vector<float> floats;
        bool holdsFloats = false;
    };

    Block& blockForNewRow();
    void makeRoomFor(std::span<const float> row, Block& block);
    void turnToFloats(Block& block);
    void charge(double bytes);

    int columns_;
    int rowsPerBlock_;
    int rows_ = 0;
    double bytes_ = 0;
    std::vector<Block> blocks_;
};

}  // namespace tempera
