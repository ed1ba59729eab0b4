#pragma once

#include "data/decoder.h"
#include "data/row_stream.h"
#include "system/atomic_file.h"

namespace tempera {

// Writes a table a row at a time: CSV with a header, float32 .npy, or sequences as FASTA. Nothing
// is at `path` until commit(). In .npy a word is its index among its column's words.
class RowWriter {
public:
    // csv, npy or fasta, by the ending. Throws InputError.
    static std::string formatOf(const std::filesystem::path& path, bool areSequences);

    // Only CSV takes other columns, whose cells are written as they come.
    RowWriter(const std::filesystem::path& path, std::vector<Decoder::Column> columns,
              bool areSequences = false, std::vector<OtherColumn> others = {});

    // The numbers in `text` take the place of those values.
    void write(std::span<const float> values, const RowText* text = nullptr);
    // The columns must be those of a Decoder.
    void writeLevels(std::span<const float> levels);
    std::int64_t commit();  // Returns the number of rows.

private:
    std::string npyStart() const;
    template <class Own, class Other>
    void addLine(const Own& addOwn, const Other& addOther);

    std::string format_;
    AtomicFile file_;
    std::vector<Decoder::Column> columns_;
    std::vector<OtherColumn> others_;
    std::vector<float> values_;
    std::string pending_;
    std::int64_t rows_ = 0;
};

}  // namespace tempera
