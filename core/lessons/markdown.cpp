#include "lessons/markdown.h"

#include <cmark-gfm.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <ranges>

#include "settings/schema.h"
#include "system/input_error.h"
#include "system/text.h"

namespace tempera {
namespace {

// In a lesson, indentation means nothing and there is no HTML, so cmark is shown neither.
std::shared_ptr<cmark_node> parseMarkdown(std::string_view markdown) {
    std::string plain;
    for (const std::string& line : splitAt(markdown, '\n')) {
        const std::string_view bare = withoutSpaceAround(line);
        plain += fmt::format("{}{}\n", bare.starts_with('<') ? "\\" : "", bare);
    }
    std::ranges::replace(plain, '\r', ' ');  // To cmark it would end a line.
    return {cmark_parse_document(plain.data(), plain.size(), CMARK_OPT_SOURCEPOS), cmark_node_free};
}

std::vector<cmark_node*> nodesUnder(cmark_node* root) {
    const std::shared_ptr<cmark_iter> walk(cmark_iter_new(root), cmark_iter_free);
    std::vector<cmark_node*> nodes;
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        if (cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER)
            nodes.push_back(cmark_iter_get_node(walk.get()));
    }
    return nodes;
}

// cmark says where things are, and their words are taken from the lines as they were written.
class SectionReader {
public:
    explicit SectionReader(std::string_view markdown)
        : markdown_(markdown), lines_(splitAt(markdown, '\n')) {}

    std::vector<Section> read() {
        const std::shared_ptr<cmark_node> document = parseMarkdown(markdown_);
        for (cmark_node* node = cmark_node_first_child(document.get()); node;
             node = cmark_node_next(node)) {
            const int line = cmark_node_get_start_line(node);
            const int level = cmark_node_get_heading_level(node);
            // A heading that is underlined takes more than one line, and is text.
            if (level >= 1 && level <= 3 && cmark_node_get_end_line(node) == line) {
                endSection(line);
                sections_.push_back(
                    {.level = level,
                     .heading = std::string(withoutSpaceAround(textOf(line).substr(level))),
                     .line = line});
            } else if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK) {
                takeBlock(node, line);
            } else {
                for (cmark_node* part : nodesUnder(node)) {
                    if (cmark_node_get_type(part) == CMARK_NODE_IMAGE) takePicture(part);
                    if (cmark_node_get_type(part) == CMARK_NODE_ITEM &&
                        cmark_node_parent(part) == node)
                        takeCheckbox(cmark_node_get_start_line(part));
                }
            }
        }
        endSection(static_cast<int>(lines_.size()) + 1);
        return std::move(sections_);
    }

private:
    std::string_view textOf(int line) const { return withoutSpaceAround(lines_.at(line - 1)); }

    std::string linesBetween(int line, int end) const {
        std::string text;
        while (++line < end) text += lines_[line - 1] + '\n';
        return text;
    }

    void endSection(int end) {
        Section& section = sections_.back();
        section.text = linesBetween(section.line, end);
        section.end = end;
        // The words of a box run on to the next, or to a blank line, however their lines start.
        for (Section::Checkbox& box : std::views::reverse(section.checkboxes)) {
            for (box.end = box.line + 1; box.end < end && !textOf(box.end).empty(); ++box.end)
                (box.text += ' ') += textOf(box.end);
            end = box.line;
        }
    }

    void takeBlock(cmark_node* code, int line) {
        const int closing =
            line + 1 + static_cast<int>(splitAt(cmark_node_get_literal(code), '\n').size());
        if (closing > std::ssize(lines_)) {
            const std::string_view opening = textOf(line);
            refuse("line {}: this block has no closing {}", line,
                   opening.substr(0, opening.find_first_not_of(opening[0])));
        }
        const std::string_view info = cmark_node_get_fence_info(code);
        const std::string kind = inLowerCase(info.substr(0, info.find(' ')));
        const std::vector<std::string> kinds{"lesson", "experiment", "step"};
        if (std::ranges::count(kinds, kind) > 0) {
            sections_.back().blocks.push_back(
                {kind, std::string(withoutSpaceAround(info.substr(kind.size()))),
                 linesBetween(line, closing), line, closing + 1});
            std::fill(lines_.begin() + line - 1, lines_.begin() + closing, "");
        } else if (kind.size() > 3 && kind != "text" && !suggestion(kind, kinds).empty()) {
            refuse("line {}: there is no block \"{}\".{}", line, kind, suggestion(kind, kinds));
        }
    }

    void takeCheckbox(int line) {
        const std::string_view start = textOf(line).substr(0, 6);
        if (isAnyOf(start, {"- [ ] ", "- [x] ", "* [ ] ", "* [x] "})) {
            sections_.back().checkboxes.push_back(
                {std::string(withoutSpaceAround(textOf(line).substr(start.size()))),
                 start[3] != ' ', line});
        }
    }

    // One that is given by a reference is not shown.
    void takePicture(cmark_node* image) {
        const std::string path = cmark_node_get_url(image);
        if (markdown_.find("](" + path) != std::string_view::npos ||
            markdown_.find("](<" + path) != std::string_view::npos)
            sections_.back().pictures.push_back({path, cmark_node_get_start_line(image)});
    }

    std::string_view markdown_;
    std::vector<std::string> lines_;
    std::vector<Section> sections_{1};
};

}  // namespace

std::vector<Section> sectionsOf(std::string_view markdown) {
    return SectionReader(markdown).read();
}

std::string hiddenInCode(std::string_view markdown, char sign) {
    // cmark's columns are not exact, so each sign carries its own offset through the parser.
    std::string numbered;
    for (std::size_t at = 0; at < markdown.size(); ++at) {
        numbered += markdown[at];
        if (markdown[at] == sign) numbered += fmt::format("{};", at);
    }
    std::ranges::replace(numbered, '~', '?');
    std::string hidden(markdown);
    const std::shared_ptr<cmark_node> document = parseMarkdown(numbered);
    for (cmark_node* node : nodesUnder(document.get())) {
        const cmark_node_type type = cmark_node_get_type(node);
        if (type != CMARK_NODE_CODE && type != CMARK_NODE_CODE_BLOCK) continue;
        for (const char* at = cmark_node_get_literal(node); (at = std::strchr(at, sign));)
            hidden.at(std::strtoul(++at, nullptr, 10)) = ' ';
    }
    return hidden;
}

}  // namespace tempera
