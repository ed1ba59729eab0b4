#pragma once

#include <optional>

#include "lessons/expression.h"

namespace tempera {

// Markdown that speaks of a run: {{expression}} is a number, and [words]{{condition}} a claim.
class Prose {
public:
    struct Piece {
        std::string text;
        std::optional<Expression> expression;  // A number to write, or the claim that `text` makes.
    };

    Prose() = default;
    // `line` is the file's line on which the text starts. Throws InputError, which names the line.
    Prose(std::string_view markdown, const ArmScope& arms, int line);

    // Plain Markdown. A claim that is false of this run is struck out, and says so.
    std::string at(const Moment& moment) const;

    const std::vector<Piece>& pieces() const { return pieces_; }
    bool empty() const { return pieces_.empty(); }

private:
    std::vector<Piece> pieces_;
};

}  // namespace tempera
