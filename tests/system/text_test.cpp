#include "system/text.h"

#include <string>
#include <vector>

#include "support/helpers.h"
#include "system/utf8.h"

namespace tempera {
namespace {

using namespace std::string_literals;
using Texts = std::vector<std::string>;

std::string decoded(const Texts& chunks) {
    UnicodeDecoder decoder;
    std::string text;
    for (const std::string& chunk : chunks) text += decoder.decode(chunk);
    return text + decoder.decode("");
}

}  // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNotUtf8IsWindows1252() {
        QCOMPARE(asUtf8("café 𝛽"), "café 𝛽");
        QCOMPARE(asUtf8("\x93\x80 5\x94 \x96 caf\xE9"), "“€ 5” – café");
        QCOMPARE(asUtf8("\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8E\x91\x92\x95\x97\x98\x99"
                        "\x9A\x9B\x9C\x9E\x9F\xFF"),
                 "‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’•—˜™š›œžŸÿ");
        // Cut short, too long, a surrogate, and past the last character.
        for (const char* bytes : {"a\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
            QVERIFY(!isUtf8(bytes));
            QVERIFY(isUtf8(asUtf8(bytes)));
        }
    }

    void onlyAMarkAtTheStartSaysHowAFileIsEncoded() {
        QCOMPARE(decoded({"caf\xE9", "\xFF\xFE"}), "caf\xE9\xFF\xFE");
        QCOMPARE(decoded({"\xEF\xBB\xBFz", "\xEF\xBB\xBF"}), "z\xEF\xBB\xBF");
        QCOMPARE(decoded({"\xFE\xFF\0z\x03\xBC"s}), "zμ");
        QCOMPARE(decoded({"\xFF\xFEz\0\x35\xD8"s, "\xFD\xDE"}), "z𝛽");
    }

    void damagedUtf16IsRefused() {
        for (const std::string& bytes : {"z\0z"s, "z\0\x35\xD8"s, "\x35\xD8z\0"s, "\xFD\xDEz\0"s})
            VERIFY_SAYS(refusalOf([&] { decoded({"\xFF\xFE" + bytes}); }), "not valid UTF-16");
    }

    void wordsAreRunsOfTheLettersOfAnyScript() {
        QCOMPARE(wordsIn("A CAFÉ’s 2nd—Øl_x9yz"), (Texts{"café", "nd", "øl", "yz"}));
        QCOMPARE(wordsIn("İstanbul, ΟΔΟΣ; पानी। 𐐀𐐁"), (Texts{"istanbul", "οδοσ", "पानी", "𐐨𐐩"}));
        QCOMPARE(wordsIn(std::string(70, 'a').append(" be")), (Texts{std::string(60, 'a'), "be"}));
    }

    void keywordsAreComparedByTheirAsciiLetters() {
        QCOMPARE(inLowerCase("TRAIN É\xC9.Csv"), "train É\xC9.csv");
        QVERIFY(isAnyOf("YeS", {"no", "yes"}));
        QVERIFY(!isAnyOf("ye", {"no", "yes"}));
    }

    void textIsTrimmedAndSplit() {
        QCOMPARE(withoutSpaceAround(" \t\na b\n"), "a b");
        QCOMPARE(withoutSpaceAround(" \n"), "");
        QCOMPARE(splitAt("a,,b ,", ','), (Texts{"a", "", "b "}));
        QCOMPARE(splitAt("", ','), Texts{});
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TextTest)
#include "text_test.moc"
