#include "formats/tables/word_lines.h"

#include <cmath>

#include "formats/tables/text_cells.h"
#include "formats/tables/text_table.h"
#include "numeric/thread_pool.h"
#include "system/words.h"

namespace tempera {

WordLines::WordLines(const std::filesystem::path& path, char comment, std::stop_token stop)
    : path_(path), lines_(path, kMostTableBytes), comment_(comment), stop_(std::move(stop)) {}

bool WordLines::next() {
    constexpr std::string_view kBlanks = " \t\x1A";
    words_.clear();
    while (words_.empty()) {
        if (stop_.stop_requested()) throw Cancelled();
        const std::optional<std::string_view> line = lines_.next();
        if (!line) return false;
        std::size_t start = line->find_first_not_of(kBlanks);
        if (start != std::string_view::npos && (*line)[start] == comment_) continue;
        while (start != std::string_view::npos) {
            const std::size_t end = line->find_first_of(kBlanks, start);
            words_.push_back(line->substr(start, end - start));
            start = line->find_first_not_of(kBlanks, end);
        }
    }
    return true;
}

std::int64_t WordLines::wholeNumber(std::string_view word, std::int64_t least, std::int64_t most,
                                    std::string_view what) const {
    const double number = numberIn(word).value_or(std::nan(""));
    if (number != std::floor(number) || number < static_cast<double>(least) ||
        number > static_cast<double>(most)) {
        refuseLine("\"{:.40}\" is not {}, which is a whole number from {} to {}", word, what,
                   withCommas(least), withCommas(most));
    }
    return static_cast<std::int64_t>(number);
}

}  // namespace tempera
