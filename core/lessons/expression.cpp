#include "lessons/expression.h"

#include <fast_float/fast_float.h>
#include <cmath>

#include "lessons/operands.h"
#include "settings/schema.h"
#include "system/input_error.h"

namespace tempera {
namespace {

// It also bounds the depth of the recursion.
constexpr std::size_t kLongestExpression = 400;

template <class Operation>
Operand joined(const Operand& left, const Operand& right, Operation operation) {
    return {[first = left.read, second = right.read, operation](const Moment& moment) {
                return static_cast<double>(operation(first(moment), second(moment)));
            },
            std::is_same_v<decltype(operation(0.0, 0.0)), bool>};
}

Operand constantOperand(double value) {
    return {[value](const Moment& /*moment*/) { return value; }};
}

bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// Recursive descent, with a function for each level of precedence.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const ArmScope& arms) : rest_(text), arms_(&arms) {}

    Operand whole() {
        Operand value = either();
        if (!atEnd()) unexpected("an operator");
        return value;
    }

    std::vector<Expression::SeriesName> series;

private:
    Operand either() {
        Operand left = both();
        while (takeWord("or")) left = joined(condition(left), condition(both()), std::logical_or());
        return left;
    }

    Operand both() {
        Operand left = negation();
        while (takeWord("and"))
            left = joined(condition(left), condition(negation()), std::logical_and());
        return left;
    }

    Operand negation() {
        if (!takeWord("not")) return comparison();
        return joined(condition(negation()), constantOperand(0), std::equal_to());
    }

    Operand comparison() {
        Operand left = sum();
        if (take("<=")) return joined(number(left), number(sum()), std::less_equal());
        if (take(">=")) return joined(number(left), number(sum()), std::greater_equal());
        if (take("<")) return joined(number(left), number(sum()), std::less());
        if (take(">")) return joined(number(left), number(sum()), std::greater());
        if (take("==") || take("=")) return joined(number(left), number(sum()), std::equal_to());
        return left;
    }

    Operand sum() {
        for (Operand left = product();;) {
            if (take("+")) {
                left = joined(number(left), number(product()), std::plus());
            } else if (takeMinus()) {
                left = joined(number(left), number(product()), std::minus());
            } else {
                return left;
            }
        }
    }

    Operand product() {
        for (Operand left = operand();;) {
            if (take("*")) {
                left = joined(number(left), number(operand()), std::multiplies());
            } else if (take("/")) {
                left = joined(number(left), number(operand()), std::divides());
            } else {
                return left;
            }
        }
    }

    Operand operand() {
        if (takeMinus()) return joined(constantOperand(0), number(operand()), std::minus());
        if (take("(")) return closed(either());
        if (!rest_.empty() &&
            (std::isdigit(static_cast<unsigned char>(rest_[0])) || rest_[0] == '.'))
            return literal();
        const std::string word = name();
        if (take("(")) return closed(call(word));
        const std::size_t owner = arm();
        if (std::optional<Operand> known = builtInOperand(word, owner)) return *known;
        return newestOf(series.emplace_back(Expression::SeriesName{word, owner}));
    }

    Operand call(const std::string& function) {
        if (function == "abs") {
            return {[read = number(sum()).read](const Moment& now) { return std::abs(read(now)); }};
        }
        const std::string word = name();
        return summaryOf(function, series.emplace_back(Expression::SeriesName{word, arm()}));
    }

    Operand literal() {
        double value = 0;
        const auto [end, error] =
            fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || std::isinf(value)) unexpected("a number");
        rest_.remove_prefix(end - rest_.data());
        return constantOperand(value);
    }

    std::string name() {
        if (atEnd() || !isNameLetter(rest_[0])) unexpected("a number or the name of a series");
        const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, isNameLetter));
        rest_.remove_prefix(word.size());
        return word;
    }

    std::size_t arm() {
        if (!take("[")) return arms_->usual;
        const std::size_t end = rest_.find(']');
        if (end == std::string_view::npos) refuse("the ] after the arm's name is missing");
        const std::string wanted(rest_.substr(0, end));
        rest_.remove_prefix(end + 1);
        const auto found = std::ranges::find(arms_->names, wanted);
        if (found == arms_->names.end())
            refuse("there is no arm \"{}\".{}", wanted, suggestion(wanted, arms_->names));
        return found - arms_->names.begin();
    }

    Operand closed(Operand inner) {
        if (!take(")")) unexpected("a )");
        return inner;
    }

    static Operand number(Operand value) {
        if (value.isCondition) refuse("a condition stands where a number is needed");
        return value;
    }
    static Operand condition(Operand value) {
        if (!value.isCondition) refuse(R"("and", "or" and "not" need conditions, such as x < 1)");
        return value;
    }

    bool atEnd() {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n")));
        return rest_.empty();
    }
    bool take(std::string_view sign) {
        if (atEnd() || !rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }
    bool takeMinus() { return take("-") || take("−"); }
    bool takeWord(std::string_view word) {
        const bool goesOn =
            !atEnd() && rest_.size() > word.size() && isNameLetter(rest_[word.size()]);
        return !goesOn && take(word);
    }
    [[noreturn]] void unexpected(std::string_view wanted) const {
        if (rest_.empty()) refuse("{} is missing at the end", wanted);
        refuse("{} is needed before \"{}\"", wanted, rest_);
    }

    std::string_view rest_;
    const ArmScope* arms_;
};

}  // namespace

Expression::Expression(std::string_view text, const ArmScope& arms, int line)
    : text_(text), line_(line) {
    if (text.size() > kLongestExpression)
        refuse("an expression can have at most {} letters", kLongestExpression);
    ExpressionParser parser(text, arms);
    Operand value = within(fmt::format("in \"{}\"", text), [&] { return parser.whole(); });
    read_ = std::move(value.read);
    isCondition_ = value.isCondition;
    series_ = std::move(parser.series);
}

std::string Expression::faultIn(const Recording& recording) const {
    for (const auto& [name, index] : series_) {
        const ArmRecording& arm = recording.arms.at(index);
        if (arm.findSeries(name)) continue;
        std::vector<std::string> known;
        known.reserve(arm.series.size());
        for (const auto& entry : arm.series) known.push_back(entry.first);
        return fmt::format(R"(line {}: arm "{}" has recorded no series "{}".{})", line_, arm.name,
                           name, suggestion(name, known));
    }
    return {};
}

}  // namespace tempera
