#pragma once

#include <optional>

#include "lessons/expression.h"

// What the names in an expression stand for.
namespace tempera {

struct Operand {
    Expression::Reader read;
    bool isCondition = false;
};

// A name that is no series, such as step, end or stuck.
std::optional<Operand> builtInOperand(std::string_view name, std::size_t arm);

Operand newestOf(const Expression::SeriesName& series);

// highest, lowest, recent or gain. Throws InputError for any other.
Operand summaryOf(const std::string& function, const Expression::SeriesName& series);

}  // namespace tempera
