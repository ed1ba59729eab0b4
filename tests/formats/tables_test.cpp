#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include "formats/arrays/matrix_file.h"
#include "formats/arrays/npy.h"
#include "formats/chains/chain_files.h"
#include "support/helpers.h"

namespace tempera {
namespace {

using Cases = std::vector<std::pair<std::string, const char*>>;

// "a: 1 2 | 3 4; b: ..." for two chains of two draws, or else the refusal.
QString chainsIn(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::string> variables;
    const std::string refusal = refusalOf([&] {
        for (const ChainVariable& variable : readChains(paths).variables) {
            std::vector<std::string> chains;
            chains.reserve(variable.chains.size());
            for (const auto& chain : variable.chains)
                chains.push_back(fmt::format("{}", fmt::join(chain, " ")));
            variables.push_back(fmt::format("{}: {}", variable.name, fmt::join(chains, " | ")));
        }
    });
    return asQString(variables.empty() ? refusal : fmt::format("{}", fmt::join(variables, "; ")));
}

QString chainsInText(const std::string& text) {
    return chainsIn({Scratch().write("t.csv", text)});
}

QString matrixInText(const std::string& text, int mostRows = 2) {
    Array matrix;
    const std::string refusal =
        refusalOf([&] { matrix = readSquareMatrix(Scratch().write("m", text), mostRows); });
    if (matrix.shape.empty()) return asQString(refusal);
    return asQString(
        fmt::format("{}: {}", fmt::join(matrix.shape, "x"), fmt::join(matrix.as<double>(), " ")));
}

std::string inUtf16(const std::u16string& text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + text) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
    }
    return bytes;
}

std::string asNpy(const Array& array) {
    return npyHeader(array, array.shape) +
           std::string(reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size());
}

std::string stanFile(const std::string& settings, int rows) {
    std::string text = "# stan_version_major = 2\n" + settings + "lp__,energy__,mu\n";
    for (int row = 1; row <= rows; ++row) text += fmt::format("-{0},9,{0}\n# Step size = 1\n", row);
    return text;
}

const char* const kCodaChain = "11  0.5\n12  1.5\n11  7\n12  8\n13  9\n";

}  // namespace

class TablesTest : public QObject {
    Q_OBJECT

private slots:
    void everyDialectGivesTheSameTable() {
        for (const std::string& text : std::vector<std::string>{
                 "a,b\n1.5,-2\n3,40\n",
                 "a\tb\r\n1.5\t-2\r\n3\t4e1",
                 "a;b;\r1,5;-2;\r3;40,0;\r;;\r",
                 "  a   b\n\n 1.5 \t-2  # first\n +3  4D1 \n",
                 "\xEF\xBB\xBF\"a\", \"b\"\n\"1,5\", -2\n# a remark\n3, 40\n",
                 "sep=;\nMy draws\na;b\n1.5;-2\n3;40\n",
                 "\"\",\"a\",\"b\"\n\"1\",1.5,-2\n\"2\",3,40\n",  // write.csv
                 "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 3 40\n",       // write.table
                 ",a,b\n0,1.5,-2\n1,3,40\n",                      // pandas
                 "# a b\n1.5 -2\n3 40\n",                         // savetxt
                 inUtf16(u"a\tb\r\n1.5\t-2\r\n3\t40\r\n", false),
                 inUtf16(u"a,b\n1.5,\u22122\n3,40\n", true),
             }) {
            QCOMPARE(chainsInText(text), "a: 1.5 3; b: -2 40");
        }
    }

    void namesAndMissingValuesSurvive() {
        for (const auto& [text, expected] : Cases{
                 {"\"t[1,2]\",t[2,1],\"a \"\"b\"\"\"\n1,2,3\n", "t[1,2]: 1; t[2,1]: 2; a \"b\": 3"},
                 {"t[St. Paul's] u\n1 2\n", "t[St. Paul's]: 1; u: 2"},
                 {"log density\n1.5\n2\n", "log density: 1.5 2"},
                 {"0.5,2\n3,4\n", "V1: 0.5 3; V2: 2 4"},
                 {"0,1\n0.5,1.5\n", "0: 0.5; 1: 1.5"},
                 {"1 7\n2 5\n3 8\n4 1\n5 2\n", "V2: 7 5 8 1 2"},
                 {"a,b\nNA,-Inf\nnan,+inf\n,1e999\n#N/A,1e-999\n",
                  "a: nan nan nan nan; b: -inf inf inf 0"},
             }) {
            QCOMPARE(chainsInText(text), expected);
        }
    }

    void longGzippedFilesKeepTheirRowsAndLineNumbers() {
        std::u16string wide = u"\u03BC\r\n";
        for (int row = 0; row < 70'000; ++row) wide += u"7\r\n";
        const std::string text = inUtf16(wide, false);
        const Scratch scratch;
        gzFile file = gzopen(scratch.path("t.gz").c_str(), "wb");
        gzfwrite(text.data(), 1, text.size(), file);
        gzclose(file);
        const ChainVariable read = readChains({scratch.path("t.gz")}).variables.at(0);
        QCOMPARE(asQString(read.name), u"\u03BC");
        QCOMPARE(read.chains.at(0), std::vector(70'000, 7.0));
        VERIFY_SAYS(chainsInText(inUtf16(wide + u"x", false)), "line 70002:");
    }

    void aChainColumnSortsOutTheRows() {
        for (const char* text : {"chain,draw,x\n0,0,1\n0,1,2\n1,0,3\n1,1,4\n",
                                 "x,.chain,.iteration,.draw\n1,1,1,1\n3,2,1,3\n2,1,2,2\n4,2,2,4\n",
                                 "Chain ID,x\nhot one,1\ncold,3\ncold,4\nhot one,2\n",
                                 "chain,iter,x\n1,20,2\n2,10,3\n1,10,1\n2,20,4\n"}) {
            QCOMPARE(chainsInText(text), "x: 1 2 | 3 4");
        }
    }

    void filesAndFoldersGiveAChainEach() {
        const Scratch scratch;
        scratch.write("c10.csv", "b,a\n4,3\n6,5\n");
        scratch.write("c2.csv", "a,b\n1,2\n");
        scratch.write("README", "Two chains.\nOf a model.\n");
        QCOMPARE(chainsIn({scratch.path()}), "a: 1 | 3 5; b: 2 | 4 6");
        VERIFY_SAYS(readChains({scratch.path()}).notes.at(0), "README");
        VERIFY_SAYS(readChains({scratch.path()}).notes.at(1), "differ in length");
        VERIFY_SAYS(chainsIn({scratch.path(), scratch.path("c2.csv")}), "c2.csv is given twice");
        scratch.write("c3.csv", "");
        VERIFY_SAYS(chainsIn({scratch.path()}), "c3.csv is empty");
        scratch.write("c3.csv", "a\n1\n");
        VERIFY_SAYS(chainsIn({scratch.path()}), "c3.csv has no variable \"b\"");
        scratch.write("c3.csv", "a,b,c\n1,2,3\n");
        VERIFY_SAYS(chainsIn({scratch.path()}), "c2.csv has no variable \"c\"");
    }

    void aFolderIsReadInTheOrderOfItsNamesAndTheirNumbers() {
        const Scratch scratch;
        for (int place = 0;
             const char* name : {"Z", "c.csv", "c09", "c2", "c10", "c10-9", "c10-11", "c_1"})
            scratch.write(name, fmt::format("x\n{}\n", place++));
        QCOMPARE(chainsIn({scratch.path()}), "x: 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7");
    }

    void stanLosesItsWarmUpAndSamplerColumns() {
        const std::string thinned = "# num_samples = 4\n#  num_warmup = 5 (Default)\n#  thin = 2\n";
        const std::string saved = thinned + "# save_warmup = true\n";
        QCOMPARE(chainsInText(stanFile(saved, 5)), "lp__: -4 -5; mu: 4 5");
        QCOMPARE(chainsInText(stanFile("# warmup=4\n# save_warmup=1\n", 5)), "lp__: -5; mu: 5");
        for (const std::string& settings :
             {thinned + "# save_warmup = 0\n", saved + "# algorithm = fixed_param\n"}) {
            QCOMPARE(chainsInText(stanFile(settings, 2)), "lp__: -1 -2; mu: 1 2");
        }
        VERIFY_SAYS(readChains({Scratch().write("s", stanFile(saved, 4))}).notes.back(),
                    "only 1 of the 2 draws");
        VERIFY_SAYS(chainsInText(stanFile(saved, 3)), "ends within its 3 warm-up draws");
        VERIFY_SAYS(chainsInText(stanFile(saved, 4) + "-5,9,0.1"), "cut off");
        VERIFY_SAYS(chainsInText(stanFile("# method = variational\n", 2)), "no Markov chain");
    }

    void codaIsFoundFromAnyOfItsFiles() {
        const Scratch scratch;
        const auto index = scratch.write("CODAindex.txt", "a 1 2\nb[1,2] 3 5\n");
        const auto one = scratch.write("CODAchain1.txt", kCodaChain);
        const auto two = scratch.write("CODAchain2.txt", "1 1\n2 2\n1 3\n2 4\n3 5\n");
        for (const auto& given :
             std::vector<std::vector<std::filesystem::path>>{{index, one, two},
                                                             {one, two, index},
                                                             {one, two},
                                                             {index},
                                                             {two},
                                                             {scratch.path()}}) {
            QCOMPARE(chainsIn(given), "a: 0.5 1.5 | 1 2; b[1,2]: 7 8 9 | 3 4 5");
        }
        scratch.write("line1.out", kCodaChain);
        QCOMPARE(chainsIn({scratch.write("line.ind", "c 3 5\n")}), "c: 7 8 9");
        QCOMPARE(chainsIn({two, index}), "a: 1 2; b[1,2]: 3 4 5");
        for (const auto& [text, message] : Cases{{"a 1 2\nb 3 6\n", "line 5: the file ends"},
                                                 {"a 1 3\n", "line 3: the iterations start again"},
                                                 {"a 1 2\nb 2 5\n", "line 2: its range"}}) {
            VERIFY_SAYS(chainsIn({scratch.write("CODAindex.txt", text)}), message);
        }
        scratch.write("CODAindex.txt", "a 1 2\n");
        scratch.write("CODAchain2.txt", "");
        VERIFY_SAYS(chainsIn({index}), "CODAchain2.txt is empty");
        VERIFY_SAYS(chainsIn({Scratch().write("CODAchain1.txt", kCodaChain)}), "give the index");
        VERIFY_SAYS(chainsInText("a 1 2\n"), "no chain file is beside it");
    }

    void refusalsNameTheFileLineAndCause() {
        for (const auto& [text, message] : Cases{
                 {"", "t.csv is empty;"},
                 {"# only this\n", "t.csv is empty but for comments"},
                 {"a,b\n", "t.csv has no rows"},
                 {"a,b\n1,2\n\n3\n4,5\n", "t.csv, line 4: it has 1 value where the table has 2"},
                 {"a,b\n1,2\n3,4,5\n", "t.csv, line 3: it has 3 values"},
                 {"a\n1,5\n2,5\n", "t.csv, line 2: it has 2 values"},
                 {"a,b\n1,2\n3,", "t.csv, line 3: the file is cut off"},
                 {"a,b\n1,2\n3,4x\n", "t.csv, line 3: \"4x\" in column 2 (b) is not a number"},
                 {"1.5,oops\n3,4\n", "t.csv, line 1: \"oops\""},
                 {"a,b\n1,2\n#DIV/0!,4\n", "t.csv, line 3: \"#DIV/0!\""},
                 {"a;b\n0,5;1.234\n", "use one decimal mark"},
                 {"a,a\n1,2\n", "two columns called \"a\""},
                 {"chain,draw\n1,1\n", "no variables"},
                 {"chain,a\n1,1\n,2\n", "names no chain"},
                 {"draw,a\n1,5\n2,6\n1,7\n", "t.csv, line 4: the draw numbers stop rising"},
                 {std::string("BM\3\4\0\0", 6), "t.csv, line 1: it holds binary data"},
                 {inUtf16(u"a\n1\n", false) + '2', "not valid UTF-16"},
             }) {
            VERIFY_SAYS(chainsInText(text), message);
        }
        const Scratch scratch;
        VERIFY_SAYS(chainsIn({scratch.path()}), "has no file that starts as chains do");
        VERIFY_SAYS(chainsIn({scratch.path("absent")}), "cannot read");
        std::filesystem::resize_file(scratch.write("huge", "a\n1\n"), 2'000'000'001);
        VERIFY_SAYS(chainsIn({scratch.path("huge")}), "larger than 2 GB");
    }

    void otherFilesDoNotLookLikeChains() {
        const Scratch scratch;
        const std::filesystem::path source = TEMPERA_SOURCE;
        for (const auto& path : {source / "resources/presets", source / "resources/data/mnist",
                                 source / "tests/engine/format-1.tempera", scratch.path("absent"),
                                 scratch.write("a.toml", "seed = 1\nsteps = 20\n"),
                                 scratch.write("b.toml", "[sweep]\nseed = [\n1,\n2,\n]\n")}) {
            QVERIFY2(!looksLikeChains(path), path.c_str());
        }
        for (const std::string& text :
             {stanFile("", 1), std::string(kCodaChain), std::string("chain,x\nhot,1\n")}) {
            QVERIFY(looksLikeChains(scratch.write("draws", text)));
        }
        QVERIFY(looksLikeChains(scratch.path()));
    }

    void matricesComeWithOrWithoutNames() {
        for (const std::string& text : std::vector<std::string>{
                 "2 -0.5\n1 3\n", "a;b\n2;-0,5\n1;3\n", ",0,1\n0,2,-0.5\n1,1,3\n",
                 "x,2,-0.5\ny,1,3\n", "name,x,y\nx,2,-0.5\ny,1,3\n", "x y\nx 2 -0.5\ny 1 3\n",
                 asNpy({{2, 2}, std::vector<float>{2, -0.5, 1, 3}})}) {
            QCOMPARE(matrixInText(text), "2x2: 2 -0.5 1 3");
        }
        QCOMPARE(matrixInText("0,1\n1,0\n"), "2x2: 0 1 1 0");
        QCOMPARE(matrixInText("4"), "1x1: 4");
    }

    void badMatricesAreRefused() {
        for (const auto& [text, message] : Cases{
                 {"1,2\n", "line 1: the table ends after 1 row of 2 columns"},
                 {"1,2\n3,4\n5,6\n", "line 3: there are more rows"},
                 {"1,2\n3,nan\n", "line 2: \"nan\" in column 2 is not a finite number"},
                 {"1,2,3\n", "line 1: a matrix of 3 rows is over the limit of 2"},
                 {asNpy({{4}, std::vector<double>(4)}), "its shape is (4)"},
                 {asNpy({{3, 3}, std::vector<double>(9)}), "over the limit of 2"},
                 {asNpy({{99, 99}, std::vector<double>(99 * 99)}), "too large"},
                 {asNpy({{2, 2}, std::vector<double>{1, 2, NAN, 4}}), "row 2, column 1 is nan"},
             }) {
            VERIFY_SAYS(matrixInText(text), message);
        }
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TablesTest)
#include "tables_test.moc"
