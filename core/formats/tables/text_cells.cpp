#include "formats/tables/text_cells.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "system/text.h"

namespace tempera {
namespace {

bool isBlankByte(char byte) {
    return byte == ' ' || byte == '\t';
}

// The place after the quote that closes the one at `open`, or npos. A doubled quote closes nothing.
std::size_t afterQuotes(std::string_view line, std::size_t open) {
    const char quote = line[open];
    std::size_t close = line.find(quote, open + 1);
    while (close < line.size() - 1 && line[close + 1] == quote) close = line.find(quote, close + 2);
    return close == std::string_view::npos ? close : close + 1;
}

std::size_t endOfCell(std::string_view line, std::size_t at, char separator) {
    const char other = separator == ' ' ? '\t' : separator;
    for (; at < line.size() && line[at] != separator && line[at] != other; ++at) {
        if (line[at] == '[' || line[at] == '(') {
            const std::size_t close = line.find_first_of(line[at] == '[' ? "[]" : "()", at + 1);
            if (close != std::string_view::npos && line[close] != line[at]) at = close;
        } else if (line[at] == '#' && at > 0 && line[at - 1] == ' ' &&
                   startsComment(line.substr(at))) {
            break;
        }
    }
    return at;
}

std::optional<double> plainNumberIn(std::string_view text) {
    double value = 0;
    const auto [stop, error] =
        fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (stop != text.data() + text.size() || error == std::errc::invalid_argument)
        return std::nullopt;
    return value;  // Zero or infinite, if it is out of range.
}

}  // namespace

void splitCells(std::string_view line, char separator, std::vector<TextCell>& cells) {
    cells.clear();
    for (std::size_t at = 0; at <= line.size(); ++at) {
        while (at < line.size() && (line[at] == ' ' || (line[at] == '\t' && separator != '\t')))
            ++at;
        if (at == line.size() && separator == ' ') return;
        const bool opens = at < line.size() && (line[at] == '"' || line[at] == '\'');
        const std::size_t closed = opens ? afterQuotes(line, at) : std::string_view::npos;
        const std::size_t end = endOfCell(line, closed <= line.size() ? closed : at, separator);
        const std::string_view text = withoutBlanks(line.substr(at, end - at));
        const bool quoted = at + text.size() == closed;
        const bool comment = end < line.size() && line[end] == '#';
        if (comment && text.empty()) return;
        cells.push_back({quoted ? withoutBlanks(text.substr(1, text.size() - 2)) : text, quoted});
        if (comment) return;
        at = end;
    }
}

bool startsComment(std::string_view text) {
    constexpr std::array<std::string_view, 7> kErrors{"#N/A",  "#DIV/0!", "#NUM!", "#VALUE!",
                                                      "#REF!", "#NAME?",  "#NULL!"};
    return text.starts_with('#') && std::ranges::none_of(kErrors, [&](std::string_view error) {
               return text.starts_with(error);
           });
}

std::optional<double> numberIn(std::string_view text) {
    if (const auto plain = plainNumberIn(text)) return plain;
    if (isAnyOf(text, {"true", "yes"})) return 1;
    if (isAnyOf(text, {"false", "no"})) return 0;
    if (isAnyOf(text, {"?", "na", "n/a", "#n/a", "<na>", "null", "missing"})) return NAN;
    std::string respelled(text);
    if (respelled.starts_with('+') && !respelled.starts_with("+-")) respelled.erase(0, 1);
    if (respelled.starts_with("\u2212")) respelled.replace(0, 3, "-");
    for (char& sign : respelled) {
        if (sign == ',') sign = '.';
        if (sign == 'd' || sign == 'D') sign = 'e';  // Fortran's exponent.
    }
    return plainNumberIn(respelled);
}

bool isWholeNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool groupsThousands(std::string_view text) {
    constexpr std::string_view kDigits = "0123456789";
    const std::size_t first = text.find_first_of(kDigits);
    const std::size_t mark = text.find_first_not_of(kDigits, first);
    if (first > 4 || mark == std::string_view::npos || mark - first > 3 || text[first] == '0')
        return false;
    const std::size_t end = std::min(text.size(), text.find_first_not_of(kDigits, mark + 1));
    return std::string_view(",.' ").find(text[mark]) != std::string_view::npos && end - mark == 4;
}

std::string_view truthLettersOf(std::string_view text) {
    for (const std::string_view pair : {"ny", "NY", "ft", "FT"}) {
        if (text.size() == 1 && pair.find(text) != std::string_view::npos) return pair;
    }
    return {};
}

std::optional<TruthWords> truthWordsOf(std::string_view text) {
    static const std::vector<TruthWords> kPairs{
        {"no", "yes"},     {"No", "Yes"}, {"NO", "YES"}, {"false", "true"}, {"False", "True"},
        {"FALSE", "TRUE"}, {"n", "y"},    {"N", "Y"},    {"f", "t"},        {"F", "T"}};
    const auto pair = std::ranges::find_if(
        kPairs, [&](const TruthWords& words) { return text == words[0] || text == words[1]; });
    return pair == kPairs.end() ? std::nullopt : std::optional(*pair);
}

std::string asCsvCell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of(",;\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string_view withoutBlanks(std::string_view text) {
    constexpr std::string_view kNoBreakSpace = "\u00A0";
    while (!text.empty() && isBlankByte(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlankByte(text.back())) text.remove_suffix(1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
    return text;
}

}  // namespace tempera
