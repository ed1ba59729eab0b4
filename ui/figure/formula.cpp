#include "figure/formula.h"

#include <QHash>

namespace tempera {
namespace {

const QStringList kFunctions =
    QString("log ln exp min max arg sup inf lim det sin cos tan tanh Pr").split(' ');
const QStringList kAccents = QString("hat widehat bar overline tilde widetilde dot vec").split(' ');

const QHash<QString, QString>& formulaSymbols() {
    static const QHash<QString, QString> kSymbols = [] {
        QHash<QString, QString> symbols;
        // In Unicode's order, which has the final sigma before sigma.
        const QString greek =
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi "
            "rho varsigma sigma tau upsilon phi chi psi omega";
        for (int code = 0x3B1; const QString& name : greek.split(' ')) {
            const QChar letter(code++);
            symbols[name] = letter;
            symbols[name.left(1).toUpper() + name.mid(1)] = letter.toUpper();
        }
        const QString others =
            "varepsilonε varphiφ varthetaϑ ellℓ partial∂ nabla∇ infty∞ prime′ top⊤ sum∑ prod∏ int∫ "
            "times× cdot· pm± mp∓ ast∗ circ∘ cup∪ cap∩ otimes⊗ le≤ leq≤ ge≥ geq≥ ne≠ neq≠ approx≈ "
            "sim∼ simeq≃ equiv≡ propto∝ ll≪ gg≫ in∈ subset⊂ to→ rightarrow→ leftarrow← gets← "
            "leftrightarrow↔ Rightarrow⇒ mid∣ langle⟨ rangle⟩ lfloor⌊ rfloor⌋ lceil⌈ rceil⌉ vert| "
            "lvert| rvert| Vert‖ lVert‖ rVert‖ dots… ldots… cdots⋯ forall∀";
        for (const QString& entry : others.split(' ')) symbols[entry.chopped(1)] = entry.back();
        for (const QString& name : kFunctions) symbols[name] = name;
        return symbols;
    }();
    return kSymbols;
}

Formula::Role roleOfSymbol(const QString& symbol) {
    if (kFunctions.contains(symbol)) return Formula::Function;
    for (const auto& [letters, role] : {std::pair("+−×·±∓∗∘∪∩⊗", Formula::Binary),
                                        {"=<>≤≥≠≈∼≃≡∝≪≫∈⊂→←↔⇒∣", Formula::Relation},
                                        {"([{⟨⌊⌈", Formula::Opening},
                                        {",;", Formula::Comma},
                                        {"∑∏∫", Formula::Large}}) {
        if (symbol.size() == 1 && QString(letters).contains(symbol)) return role;
    }
    return Formula::Ordinary;
}

enum class MathFace : std::uint8_t { Usual, Upright, Bold, BoldItalic, Script, Blackboard };

// Unicode had some of these letters before it had the whole alphabets.
QString capitalIn(MathFace face, QChar capital) {
    const bool isScript = face == MathFace::Script;
    const qsizetype early = QString(isScript ? "BEFHILMR" : "CHNPQRZ").indexOf(capital);
    if (early >= 0) return QString(isScript ? "ℬℰℱℋℐℒℳℛ" : "ℂℍℕℙℚℝℤ")[early];
    const char32_t code = (isScript ? 0x1D49CU : 0x1D538U) + capital.unicode() - 'A';
    return QString::fromUcs4(&code, 1);
}

class FormulaParser {
public:
    FormulaParser(const QString& source, QStringList* unknown) : rest_(source), unknown_(unknown) {}

    Formula all() { return row(MathFace::Usual, {}); }

private:
    bool skip(QStringView start) {
        if (!rest_.startsWith(start)) return false;
        const bool isCommand = start.back().isLetter();
        if (isCommand && rest_.size() > start.size() && rest_[start.size()].isLetter())
            return false;
        rest_ = rest_.mid(start.size());
        return true;
    }

    QString take(qsizetype count) {
        return std::exchange(rest_, rest_.mid(count)).left(count).toString();
    }

    qsizetype wordLength() const {
        const auto isLatin = [](QChar letter) {
            return letter.isLetter() && letter.unicode() < 128;
        };
        return std::ranges::find_if_not(rest_, isLatin) - rest_.begin();
    }

    Formula row(MathFace face, QStringView end) {
        Formula result;
        while (!rest_.isEmpty() && (end.isEmpty() || !skip(end))) {
            const bool lowers = skip(u"_");
            if (lowers || skip(u"^")) {
                attach(result, lowers ? 1 : 2, argument(face));
            } else if (Formula next = atom(face); !next.isEmpty()) {
                result.parts.push_back(std::move(next));
            }
        }
        return result;
    }

    static void attach(Formula& row, std::size_t place, Formula script) {
        if (row.parts.empty()) row.parts.emplace_back();
        Formula& last = row.parts.back();
        if (last.kind != Formula::Scripts) {
            last = {.kind = Formula::Scripts, .parts = {last, {}, {}}, .role = last.role};
        }
        last.parts[place].parts.push_back(std::move(script));
    }

    Formula argument(MathFace face) {
        while (skip(u" ")) continue;
        return rest_.isEmpty() ? Formula() : atom(face);
    }

    Formula atom(MathFace face) {
        constexpr int kDeepest = 24;
        if (depth_ == kDeepest) return unknown(take(rest_.size()));
        ++depth_;
        Formula result = nestedAtom(face);
        --depth_;
        return result;
    }

    Formula nestedAtom(MathFace face) {
        if (skip(u"{")) return row(face, u"}");
        if (skip(u"\\"))
            return command(take(std::max<qsizetype>(!rest_.isEmpty(), wordLength())), face);
        if (skip(u"~")) return {.kind = Formula::Space, .ems = 0.28};
        if (skip(u" "))
            return face == MathFace::Upright ? Formula{.kind = Formula::Space, .ems = 0.28}
                                             : Formula();
        // People often leave out the backslash of a function.
        if (kFunctions.contains(rest_.left(wordLength()))) return letters(take(wordLength()), face);
        const bool isPair = rest_.front().isHighSurrogate() && rest_.size() > 1;
        return letters(take(isPair ? 2 : 1).replace('-', u'−').replace('\'', u'′'), face);
    }

    static Formula letters(QString text, MathFace face) {
        const QChar first = text.front();
        const Formula::Role role = roleOfSymbol(text);
        const bool isLatinCapital = first >= 'A' && first <= 'Z' && role == Formula::Ordinary;
        const bool slants = role == Formula::Ordinary && (isLatinCapital || first.isLower());
        if (face >= MathFace::Script && isLatinCapital) text = capitalIn(face, first);
        return {.kind = Formula::Letters,
                .text = text,
                .role = role,
                .italic = slants && (face == MathFace::Usual || face == MathFace::BoldItalic),
                .bold = face == MathFace::Bold || face == MathFace::BoldItalic};
    }

    Formula command(const QString& name, MathFace face) {
        using enum MathFace;
        static const QHash<QString, MathFace> kFaces{
            {"mathit", Usual},   {"mathrm", Upright},        {"text", Upright},
            {"mathsf", Upright}, {"operatorname", Upright},  {"mathbf", Bold},
            {"bm", BoldItalic},  {"boldsymbol", BoldItalic}, {"mathcal", Script},
            {"mathscr", Script}, {"mathbb", Blackboard}};
        static const QHash<QString, double> kSpaces{{",", 0.17}, {":", 0.22},  {";", 0.28},
                                                    {" ", 0.28}, {"!", -0.17}, {"quad", 1},
                                                    {"qquad", 2}};
        if (formulaSymbols().contains(name)) return letters(formulaSymbols()[name], face);
        if (kFaces.contains(name)) return argument(kFaces[name]);
        if (kSpaces.contains(name)) return {.kind = Formula::Space, .ems = kSpaces[name]};
        if (kAccents.contains(name)) return {Formula::Accent, name, {argument(face)}};
        if (name == "frac" || name == "tfrac" || name == "dfrac")
            return {Formula::Fraction, {}, {argument(face), argument(face)}};
        if (name == "sqrt") {
            const Formula degree = skip(u"[") ? row(face, u"]") : Formula();
            return {Formula::Root, {}, {argument(face), degree}};
        }
        if (name == "left")
            return {Formula::Fenced, {}, {bracket(), row(face, u"\\right"), bracket()}};
        if (name.size() == 1 && !name.front().isLetter())
            return letters(name == "|" ? "‖" : name, Upright);
        Formula typed = unknown('\\' + name);
        while (rest_.startsWith('{') && rest_.contains('}'))
            typed.text += take(rest_.indexOf('}') + 1);
        return typed;
    }

    Formula bracket() { return skip(u".") ? Formula() : argument(MathFace::Upright); }

    Formula unknown(const QString& typed) {
        if (unknown_) *unknown_ << typed.left(30);
        return {Formula::Letters, typed};
    }

    QStringView rest_;
    QStringList* unknown_;
    int depth_ = 0;
};

}  // namespace

Formula parseFormula(const QString& source, QStringList* unknown) {
    return FormulaParser(source, unknown).all();
}

QString symbolNamed(const QString& command) {
    return formulaSymbols().value(command);
}

QString inPlainLetters(const Formula& formula) {
    const auto grouped = [&](std::size_t part) {
        const QString text = inPlainLetters(formula.parts[part]);
        return text.size() > 1 ? '(' + text + ')' : text;
    };
    if (formula.kind == Formula::Letters) return formula.text;
    if (formula.kind == Formula::Space) return formula.ems > 0 ? " " : "";
    if (formula.kind == Formula::Fraction) return grouped(0) + '/' + grouped(1);
    if (formula.kind == Formula::Root) return inPlainLetters(formula.parts[1]) + u'√' + grouped(0);
    QString text;
    for (const Formula& part : formula.parts) {
        const bool isSpaced = part.role == Formula::Relation && formula.parts.size() > 1;
        text += isSpaced ? ' ' + inPlainLetters(part) + ' ' : inPlainLetters(part);
        if (part.role == Formula::Function && &part != &formula.parts.back()) text += ' ';
    }
    if (formula.kind != Formula::Accent) return text;
    return text +
           QStringView(
               u"\u0302\u0302\u0304\u0304\u0303\u0303\u0307\u20D7")[kAccents.indexOf(formula.text)];
}

}  // namespace tempera
