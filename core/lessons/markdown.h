#pragma once

#include <string>
#include <string_view>
#include <vector>

// The headings and the blocks of settings in a Markdown text. The rest is left to whoever draws it.
namespace tempera {

// Lines are numbered from 1, and `end` is the first that does not belong.
struct SettingsBlock {
    std::string kind;      // lesson, experiment or step
    std::string argument;  // What follows the kind on the opening line.
    std::string toml;
    int line = 0;
    int end = 0;

    // With blank lines in front, so that the TOML parser counts lines as the file does.
    std::string placed() const { return std::string(line, '\n') + toml; }
};

struct Section {
    int level = 0;  // The number of #; 0 for what comes before any heading.
    std::string heading;
    std::string text;  // From the line after the heading. A block leaves blank lines in it.
    std::vector<SettingsBlock> blocks;
    int line = 0;
    int end = 0;
};

// Headings of more than three # are text. Throws InputError, which names the line.
std::vector<Section> outlineOf(std::string_view markdown);

std::vector<std::string> linesOfText(std::string_view text);
std::string_view withoutSpaceAround(std::string_view text);

}  // namespace tempera
