#include "figure/formula_box.h"
#include "figure/markup.h"
#include "figure/style.h"
#include "numeric/quick_random.h"
#include "support/helpers.h"

namespace tempera {
namespace {

FormulaBox laidOut(const QString& source) {
    return layOut(parseFormula(source), Style::light().font(2));
}

}  // namespace

class TypesettingTest : public QObject {
    Q_OBJECT

private slots:
    void onlyWhatIsTypedAsTexIsAFormula() {
        QCOMPARE(typeset(R"(\Delta log_x costs $5)"), "Δ log_x costs $5");
        QCOMPARE(runsOf(typeset(R"(x_{i}^{2} and $e^2$)")).size(), 4);
        for (const auto& [typed, plain] : std::vector<std::pair<const char*, const char*>>{
                 {R"($\frac{a+b}{2}$)", "(a+b)/2"},
                 {R"($\sqrt{n}$ \hat{R})", "√n R\u0302"},
                 {R"($\langle\mathbf{v}\rangle$)", "⟨v⟩"},
                 {R"($\mathcal{L}\in\mathbb{R}$)", "ℒ ∈ ℝ"},
                 {R"($\left(\sum_i x\right)$)", "(∑ix)"},
                 {R"($ln 4$)", "ln 4"}}) {
            QCOMPARE(plainText(typeset(typed)), plain);
            QCOMPARE(unknownCommandsIn(typeset(typed)), QStringList());
        }
    }

    void partsStandWhereTexPutsThem() {
        const FormulaBox fraction = laidOut(R"(\frac{a}{bbb})");
        QVERIFY(fraction.letters.at(0).place.y() < fraction.strokes.boundingRect().top());
        QVERIFY(fraction.letters.at(1).place.y() > 0 &&
                fraction.letters[0].place.x() > fraction.letters[1].place.x());
        const FormulaBox scripts = laidOut("x_i^2");
        QCOMPARE(scripts.letters.at(1).place.x(), scripts.letters.at(2).place.x());
        QVERIFY(scripts.letters[1].place.y() > 0 && scripts.letters[2].place.y() < 0);
        QVERIFY(scripts.letters[0].font.italic() && !scripts.letters[2].font.italic());
        for (const char* covered : {R"(\hat{R})", R"(\sqrt{R})"})
            VERIFY_BELOW(laidOut(covered).strokes.boundingRect().top(), -laidOut("R").ascent);
        QVERIFY(laidOut("a-b").width > laidOut("-ab").width + 6);
    }

    void whatCannotBeDrawnIsNamed() {
        QCOMPARE(undrawableIn(typeset("$\\hat{x}\\oops$ β \U0010FFF0"), Style::light().font()),
                 (QStringList{"\\oops", "\U0010FFF0"}));
    }

    void anyTextAtAllIsSetInAFiniteBox() {
        const QStringList pieces{"{", "}",      "_",       "^",     "\\", "\\frac", "\\sqrt",   "[",
                                 "]", "\\left", "\\right", "\\hat", "x",  " ",      "\\mathcal"};
        QuickRandom random({1});
        for (int trial = 0; trial < 500; ++trial) {
            QString source;
            for (int piece = 0; piece < 12; ++piece)
                source +=
                    pieces[static_cast<int>(random.uniform() * static_cast<double>(pieces.size()))];
            QVERIFY2(std::isfinite(laidOut(source).width), qPrintable(source));
        }
        QVERIFY(!unknownCommandsIn(typeset('$' + QString(100'000, '{') + '$')).isEmpty());
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::TypesettingTest)
#include "typesetting_test.moc"
