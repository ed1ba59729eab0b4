#pragma once

#include <stop_token>

#include "formats/tables/number_table.h"
#include "formats/tables/text_lines.h"

// Aligned sequences in FASTA, as a table with a column for each site. Failures are InputErrors.
namespace tempera {

inline constexpr char kGapLetter = '-';

bool startsLikeFasta(const std::filesystem::path& path);

// A few sequences at a time. Letters are made upper case and dots become gaps; but if the file has
// both cases, lower-case letters are insertions, as in A2M and A3M, wherever the rest line up.
class AlignmentReader {
public:
    explicit AlignmentReader(std::filesystem::path path);

    // Null after the last. A question mark is a blank, and so are the letters in `blanks`.
    std::optional<NumberTable> next(int most, std::string_view blanks);

private:
    struct Sequence {
        std::string name;
        std::string letters;
        int line = 0;
    };

    std::optional<Sequence> readSequence();
    std::string sitesOf(const Sequence& sequence) const;

    std::filesystem::path path_;
    TextLines lines_;
    std::optional<Sequence> begun_;
    std::optional<bool> hasInsertions_;
    std::size_t sites_ = 0;
};

// The letters that stand for any of several, in an alphabet of proteins or of nucleotides.
std::string_view ambiguousLetters(bool ofProteins);

// The whole file, with the 20 amino acids or the 4 bases as its words, and the gap if it has any.
// Ambiguous letters become gaps, which its doubts tell. Other alphabets are taken as they are.
NumberTable readAlignment(const std::filesystem::path& path, const std::stop_token& stop);

}  // namespace tempera
