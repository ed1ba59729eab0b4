#pragma once

#include <string>
#include <string_view>
#include <vector>

// What cmark finds in the Markdown of a lesson. Lines are numbered from 1, and `end` is the first
// that does not belong.
namespace tempera {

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
    // "- [ ] It falls" or "- [x] It rises".
    struct Checkbox {
        std::string text;
        bool isChecked = false;
        int line = 0;
        int end = 0;
    };
    struct Picture {
        std::string path;
        int line = 0;
    };

    int level = 0;  // The number of #; 0 for what comes before any heading.
    std::string heading;
    std::string text;  // From the line after the heading. A block leaves blank lines in it.
    std::vector<SettingsBlock> blocks;
    std::vector<Checkbox> checkboxes;
    std::vector<Picture> pictures;
    int line = 0;
    int end = 0;
};

// Headings of more than three # are text. Throws InputError, which names the line.
std::vector<Section> sectionsOf(std::string_view markdown);

// With a blank for each `sign` that stands in code between backticks, so that a search passes over
// those.
std::string hiddenInCode(std::string_view markdown, char sign);

}  // namespace tempera
