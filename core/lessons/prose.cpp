#include "lessons/prose.h"

#include <cmath>

#include "lessons/markdown.h"
#include "system/input_error.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

// Takes the [words] off the end of the text before a claim.
std::string takeClaimWords(std::string& before) {
    const std::size_t opening = before.rfind('[');
    if (!before.ends_with(']') || opening == std::string::npos) {
        refuse(
            "a condition needs the words that it checks right before it, with no number among "
            "them: [PCD has fallen]{{{{log_likelihood < -4}}}}");
    }
    std::string words = before.substr(opening + 1, before.size() - opening - 2);
    before.erase(opening);
    return words;
}

// Three digits, or all those before the point.
std::string numberInProse(double value) {
    if (std::isnan(value)) return "(not measured)";
    const double size = std::abs(value);
    const bool isWhole = size < 1e9 && (size >= 99.5 || size == std::floor(size));
    const std::string digits =
        isWhole ? withCommas(std::llround(size)) : fmt::format("{:#.3g}", size);
    return (value < 0 ? "−" : "") + digits;
}

}  // namespace

Prose::Prose(std::string_view markdown, const ArmScope& arms, int line) {
    const auto pass = [&](std::size_t letters) {
        std::string passed(markdown.substr(0, letters));
        line += static_cast<int>(std::ranges::count(passed, '\n'));
        markdown.remove_prefix(passed.size());
        return passed;
    };
    if (withoutSpaceAround(markdown).empty()) return;
    const std::string searched = hiddenInCode(markdown, '{');
    while (!markdown.empty()) {
        const std::string_view rest =
            std::string_view(searched).substr(searched.size() - markdown.size());
        pieces_.push_back({pass(rest.find("{{")), {}});
        if (markdown.empty()) break;
        within(fmt::format("line {}", line), [&] {
            const std::size_t end = markdown.find("}}");
            if (end == std::string_view::npos) refuse("the }}}} that closes {{{{ is missing");
            Expression expression(markdown.substr(2, end - 2), arms, line);
            std::string words = expression.isCondition() ? takeClaimWords(pieces_.back().text) : "";
            pieces_.push_back({std::move(words), std::move(expression)});
            pass(end + 2);
        });
    }
}

std::string Prose::at(const Moment& moment) const {
    std::string markdown;
    for (const auto& [text, expression] : pieces_) {
        if (expression && !expression->isCondition()) {
            markdown += numberInProse(expression->valueAt(moment));
        } else if (expression && !expression->holdsAt(moment)) {
            markdown += fmt::format("~~{}~~ *(not so in this run)*", text);
        } else {
            markdown += text;
        }
    }
    return markdown;
}

}  // namespace tempera
