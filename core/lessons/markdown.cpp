#include "lessons/markdown.h"

#include "formats/tables/text_cells.h"
#include "settings/schema.h"
#include "system/input_error.h"

namespace tempera {
namespace {

std::size_t leading(std::string_view text, char letter) {
    return std::min(text.size(), text.find_first_not_of(letter));
}

// The backticks or tildes with which this line opens a block; empty if it opens none.
std::string fenceOf(std::string_view line) {
    const std::size_t length = std::max(leading(line, '`'), leading(line, '~'));
    const bool isInlineCode = line.find('`', length) != std::string_view::npos;
    return std::string(length < 3 || isInlineCode ? "" : line.substr(0, length));
}

// Gives the section the block that opens on line `first`, and returns the line after it.
int takeBlock(const std::vector<std::string>& lines, int first, Section& section) {
    const std::string_view opening = withoutSpaceAround(lines[first - 1]);
    const std::string fence = fenceOf(opening);
    const std::string_view info = withoutSpaceAround(opening.substr(fence.size()));
    const std::string kind = inLowerCase(info.substr(0, info.find(' ')));
    SettingsBlock block{kind, std::string(withoutSpaceAround(info.substr(kind.size()))), {}, first};
    int last = first + 1;
    for (; last <= std::ssize(lines); ++last) {
        const std::string_view line = withoutSpaceAround(lines[last - 1]);
        if (line.starts_with(fence) && leading(line, fence[0]) == line.size()) break;
        block.toml += lines[last - 1] + '\n';
    }
    if (last > std::ssize(lines)) refuse("line {}: this block has no closing {}", first, fence);
    block.end = last + 1;

    const std::vector<std::string> kinds{"lesson", "experiment", "step"};
    if (std::ranges::count(kinds, kind) > 0) {
        section.text.append(block.end - first, '\n');
        section.blocks.push_back(block);
    } else if (kind.size() > 3 && kind != "text" && !suggestion(kind, kinds).empty()) {
        refuse("line {}: there is no block \"{}\".{}", first, kind, suggestion(kind, kinds));
    } else {
        section.text += lines[first - 1] + '\n' + block.toml + fence + '\n';
    }
    return block.end;
}

}  // namespace

std::string_view withoutSpaceAround(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\n")));
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

std::vector<std::string> linesOfText(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::vector<Section> outlineOf(std::string_view markdown) {
    const std::vector<std::string> lines = linesOfText(markdown);
    std::vector<Section> sections(1);
    for (int number = 1; number <= std::ssize(lines);) {
        const std::string_view line = withoutSpaceAround(lines[number - 1]);
        const std::size_t level = leading(line, '#');
        if (!fenceOf(line).empty()) {
            number = takeBlock(lines, number, sections.back());
        } else if (level >= 1 && level <= 3 && (level == line.size() || line[level] == ' ')) {
            sections.push_back({.level = static_cast<int>(level),
                                .heading = std::string(withoutSpaceAround(line.substr(level))),
                                .line = number++});
        } else {
            sections.back().text += lines[number++ - 1] + '\n';
        }
        sections.back().end = number;
    }
    return sections;
}

}  // namespace tempera
