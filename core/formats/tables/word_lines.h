#pragma once

#include <stop_token>
#include <vector>

#include "formats/tables/text_lines.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {

// The lines of a file that are not blank, each split at blanks. Failures are InputErrors.
class WordLines {
public:
    // Lines that start with `comment` are left out too.
    WordLines(const std::filesystem::path& path, char comment, std::stop_token stop = {});

    bool next();
    const std::vector<std::string_view>& words() const { return words_; }

    // Refuses anything else, and says that it is not `what`.
    std::int64_t wholeNumber(std::string_view word, std::int64_t least, std::int64_t most,
                             std::string_view what) const;

    template <class... Args>
    [[noreturn]] void refuseLine(fmt::format_string<Args...> message, Args&&... args) const {
        refuse("{}, line {}: {}", asText(path_), lines_.number(),
               fmt::format(message, std::forward<Args>(args)...));
    }

private:
    std::filesystem::path path_;
    TextLines lines_;
    char comment_;
    std::stop_token stop_;
    std::vector<std::string_view> words_;
};

}  // namespace tempera
