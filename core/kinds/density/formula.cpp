#include "kinds/density/formula.h"

// The C interface links with any standard library.
#include <muParserDLL.h>
#include <muParserDef.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <vector>

#include "system/input_error.h"

namespace tempera {
namespace {

constexpr std::size_t kLongestFormula = 2000;

// muParser's own list differs between its versions, and has a random function.
void defineFunctions(muParserHandle_t parser) {
    mupClearFun(parser);
    const auto one = [parser](const char* name, muFun1_t function) {
        mupDefineFun1(parser, name, function, 1);
    };
    const auto two = [parser](const char* name, muFun2_t function) {
        mupDefineFun2(parser, name, function, 1);
    };
    one("log", [](double a) { return std::log(a); });
    one("ln", [](double a) { return std::log(a); });
    one("exp", [](double a) { return std::exp(a); });
    one("sqrt", [](double a) { return std::sqrt(a); });
    one("abs", [](double a) { return std::abs(a); });
    one("sin", [](double a) { return std::sin(a); });
    one("cos", [](double a) { return std::cos(a); });
    one("tan", [](double a) { return std::tan(a); });
    one("atan", [](double a) { return std::atan(a); });
    one("cosh", [](double a) { return std::cosh(a); });
    one("tanh", [](double a) { return std::tanh(a); });
    two("atan2", [](double a, double b) { return std::atan2(a, b); });
    two("pow", [](double a, double b) { return std::pow(a, b); });
    two("min", [](double a, double b) { return std::isnan(b) ? b : std::min(a, b); });
    two("max", [](double a, double b) { return std::isnan(b) ? b : std::max(a, b); });
    mupDefineConst(parser, "pi", std::numbers::pi);
    mupDefineConst(parser, "e", std::numbers::e);
}

[[noreturn]] void refuseSyntax(muParserHandle_t parser, const std::string& text) {
    const int code = mupGetErrorCode(parser);
    if (code == mu::ecMISSING_PARENS) refuse("lacks a closing bracket");
    if (code == mu::ecTOO_MANY_PARAMS || code == mu::ecTOO_FEW_PARAMS)
        refuse("gives a function too many arguments, or too few");
    const auto place = static_cast<std::size_t>(mupGetErrorPos(parser));
    if (code == mu::ecUNEXPECTED_EOF || code == mu::ecEMPTY_EXPRESSION || place >= text.size())
        refuse("ends too early");
    refuse("cannot be read at “{:.12}”. {}", text.substr(place),
           code == mu::ecUNASSIGNABLE_TOKEN
               ? "It may have x, y, pi, e, log, exp, sqrt, abs, sin, cos, tan, atan, atan2, cosh, "
                 "tanh, pow, min and max"
               : "Write a product as 2*x, and a power as x^2");
}

// muParser would assign to x.
bool hasAssignment(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (at + 1 < text.size() && text[at + 1] == '=' &&
            std::string_view("<>!=").find(text[at]) != std::string_view::npos) {
            ++at;
        } else if (text[at] == '=') {
            return true;
        }
    }
    return false;
}

// muParser would compare the 0 or 1 of the first comparison with what follows.
bool chainsComparisons(std::string_view text) {
    std::vector<int> open{0};  // The comparisons so far, in each open bracket.
    for (const char letter : text) {
        if (letter == '(') open.push_back(0);
        if (letter == ')' && open.size() > 1) open.pop_back();
        if (std::string_view("&|?:,").find(letter) != std::string_view::npos) open.back() = 0;
        if ((letter == '<' || letter == '>') && ++open.back() > 1) return true;
    }
    return false;
}

}  // namespace

std::function<double(Vec2)> compileFormula(const std::string& text) {
    if (text.size() > kLongestFormula) refuse("can have at most {} characters", kLongestFormula);
    if (text.find('\0') != std::string::npos) refuse("has a null character");
    if (hasAssignment(text))
        refuse("is only what stands right of the = sign; to compare, write ==");
    if (chainsComparisons(text)) refuse("joins two comparisons; write 0 < x < 1 as 0 < x && x < 1");
    if (text.find("−") != std::string::npos)
        refuse("has a typographic minus sign; type a hyphen in its place");
    const std::shared_ptr<void> parser(mupCreate(muBASETYPE_FLOAT), mupRelease);
    const auto at = std::make_shared<Vec2>();
    defineFunctions(parser.get());
    mupDefineVar(parser.get(), "x", &at->x);
    mupDefineVar(parser.get(), "y", &at->y);
    mupSetExpr(parser.get(), text.c_str());
    int results = 0;
    if (mupError(parser.get()) == 0) mupEvalMulti(parser.get(), &results);
    if (results == 0) refuseSyntax(parser.get(), text);
    if (results > 1) refuse("has a comma outside a function; write decimals with a point");
    return [parser, at](Vec2 point) {
        *at = point;
        return mupEval(parser.get());
    };
}

}  // namespace tempera
