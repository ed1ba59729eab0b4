#include "support/own_data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kinds/source.h"
#include "system/paths.h"

// What is guessed about users' own tables, and what is refused.
namespace tempera {

class OwnDataTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    std::string refusalOfTable(const std::string& text, const Settings& more = {}) {
        return refusalOf([&] { ownData(scratch_.write(text), more); });
    }

private slots:
    void digitsAreFoundWhereverTheLabelIsAndWhicheverWayTheyLie() {
        const auto mnist = loadData(Experiment{{{"data.source", "mnist"}}}.baseSettings());
        QCOMPARE(
            python(
                scratch_,
                QString(
                    "f = '%1/'; x = np.frombuffer(gzip.open(f + "
                    "'train-images-idx3-ubyte.gz').read(16 + 60 * 784)[16:], 'u1').reshape(60, "
                    "784)\n"
                    "y = np.frombuffer(gzip.open(f + 'train-labels-idx1-ubyte.gz').read(68)[8:], "
                    "'u1')\n"
                    "turned = x.reshape(60, 28, 28).transpose(0, 2, 1).reshape(60, 784)\n"
                    "for n, t in dict(first=np.c_[y, x], last=np.c_[x > 127, y], hot=np.c_[x / "
                    "255, np.eye(10)[y]], turned=np.c_[np.arange(60), turned, y]).items():\n"
                    "  np.savetxt(n, t, '%.4g', ',')\n"
                    "np.savetxt('noise', np.random.default_rng(1).integers(0, 2, (60, 784)), '%d')")
                    .arg(asQString(asText(resourceFolder() / "data/mnist")))),
            "");
        for (const auto& [name, column] :
             {std::pair("first", 0), {"last", 784}, {"hot", 784}, {"turned", 785}}) {
            const auto data = ownData(scratch_.path(name));
            QCOMPARE(data->labelColumn, column);
            QCOMPARE(data->summary.shape, (ImageShape{28, 28}));
            QVERIFY2(data->train.pixels == mnist->train.pixels.slice({0, 60}), name);
            QVERIFY(
                std::ranges::equal(data->train.labels, std::span(mnist->train.labels).first(60)));
            QCOMPARE(identify(scratch_.path(name)).kind, SourceKind::Data);
        }
        QCOMPARE(ownData(scratch_.path("noise"))->summary.shape, (ImageShape{1, 784}));
    }

    void aSurveyKeepsItsNamesAndLosesWhatItIsTold() {
        const auto file = scratch_.write(
            "Who;party;a;b;age\nAnn;left;yes;1;31\nBo;right;no;;45\nCy;left;no;1;x\nDi;right;yes;0;"
            "28\n");
        const auto data = ownData(file, {{"data.drop", "Age"}, {"data.drop_incomplete", true}});
        QCOMPARE(data->summary.featureNames.all(), (Rows{"a", "b"}));
        QCOMPARE(bitsOf(data->train), (Rows{"11", "01", "10"}));
        QCOMPARE(data->summary.modeNames, (Rows{"left", "right"}));
        VERIFY_SAYS(refusalOf([&] { ownData(file); }),
                    "line 4: \"x\" in column 5 (age) is not a number");
        VERIFY_SAYS(refusalOf([&] { ownData(file, {{"data.drop", "4"}}); }),
                    "line 3: the value in column 4 (b) is missing");
        VERIFY_SAYS(refusalOf([&] { ownData(file, {{"data.drop", "agee"}}); }),
                    "Did you mean \"age\"");

        QCOMPARE(bitsOf(ownData(scratch_.write("1,0,1,cat\n0,0,1,dog\n1,1,0,cat\n"))->train),
                 (Rows{"101", "001", "110"}));
        QCOMPARE(bitsOf(ownData(scratch_.write("1 5 4\n2 1 5\n"))->train), (Rows{"011", "001"}));
        QCOMPARE(
            bitsOf(ownData(scratch_.write("1 0 1\n0 0 1\n"),
                           {{"data.examples_in", "columns"}, {"data.range", std::vector{1.0, 0.0}}})
                       ->train),
            (Rows{"01", "11", "00"}));
    }

    void votesInLettersAreBitsButOtherLettersAreClasses() {
        const std::string votes = "left,?,y,T\nright,n,n,F\nleft,y,n,F\nleft,y,y,T\n";
        for (const char* header : {"", "party,a,b,c\n"}) {
            const auto file = scratch_.write(header + votes);
            VERIFY_SAYS(refusalOf([&] { ownData(file); }), "column 2");
            const auto data = ownData(file, {{"data.drop", "1"}});
            QCOMPARE(bitsOf(data->train), (Rows{"11", "00", "00", "11"}));
            QCOMPARE(bitsOf(ownData(file, {{"data.drop_incomplete", true}})->train),
                     (Rows{"000", "100", "111"}));
        }
        VERIFY_SAYS(refusalOfTable("y,n\nn,y\ny,u\nn,n\n"),
                    "line 3: \"u\" in column 2 is neither y nor n");
        QCOMPARE(ownData(scratch_.write("F,1,0,1\nM,0,0,1\nF,1,1,0\n"))->summary.modeNames,
                 (Rows{"F", "M"}));
        QCOMPARE(ownData(scratch_.write("t,n\n1,0\n0,1\n"))->summary.featureNames.all(),
                 (Rows{"t", "n"}));
    }

    void aColumnOnAnotherScaleIsAskedAbout() {
        const auto file = scratch_.write("a,age,b\n1,31,0\n0,33,0\n1,28,1\n");
        VERIFY_SAYS(QString::fromStdString(ownData(file)->summary.warnings.at(0)),
                    "each has a type of its own");
        VERIFY_SAYS(refusalOf([&] { ownData(file, {{"model.visible", "binary"}}); }),
                    "column 2 (age) runs from 28 to 33, but a usual column from 0 to 1");
        QCOMPARE(bitsOf(ownData(file, {{"data.range", std::vector{0.0, 1.0}}})->train),
                 (Rows{"110", "010", "111"}));
        std::string survey = "a,Respondent ID,b\n";
        for (int row = 0; row < 70; ++row)
            survey += fmt::format("{},{},1\n", row % 2, 37 * row % 101);
        QCOMPARE(ownData(scratch_.write(survey))->summary.featureNames.all(), (Rows{"a", "b"}));
    }

    void wordsAndNumbersBecomeUnitsColumnByColumn() {
        const std::string header = "age,way,sex,car,mark\n";
        const auto file = scratch_.write(
            "people.csv",
            header + "31,bus,F,yes,5\n58,walk,M,yes,5\n24,bike,F,yes,1\n40,bus,M,yes,5\n");
        VERIFY_SAYS(refusalOf([&] { ownData(file, {{"model.visible", "binary"}}); }),
                    "data.per_column");
        const auto withTest = [&](const std::string& rows) {
            return ownData(file, {{"data.per_column", true},
                                  {"data.label", "none"},
                                  {"data.test", asText(scratch_.write(header + rows))}});
        };
        const auto data = withTest("32,tram,M,no,2\n31,walk,F,yes,0\n");
        QCOMPARE(
            data->summary.featureNames.all(),
            (Rows{"age > 31", "way: bike", "way: bus", "way: walk", "sex: M", "car", "mark > 1"}));
        QCOMPARE(bitsOf(data->train), (Rows{"0010011", "1001111", "0100010", "1010111"}));
        QCOMPARE(bitsOf(data->test), (Rows{"1000101", "0001010"}));
        VERIFY_SAYS(refusalOf([&] { withTest("32,1,M,no,2\n31,2,F,yes,0\n"); }),
                    "column 2 (way) holds no words");
    }

    void aTitleNeedsNoHeaderButADamagedRowIsNoTitle() {
        QCOMPARE(bitsOf(ownData(scratch_.write("Digits of 2024\n\n1,0,1\n0,1,1\n"))->train),
                 (Rows{"101", "011"}));
        VERIFY_SAYS(refusalOfTable("1:1:0\n1,0,1\n0,1,1\n"), "line 2: it has 3 values");
    }

    void theNumbersThatPandasGivesColumnsAreNoExample() {
        QCOMPARE(bitsOf(ownData(scratch_.write("0,1,2,3,4,5,6,7\n1,0,0,1,1,0,1,0\n"))->train),
                 Rows{"10011010"});
    }

    void aTestSetIsFoundOrSplitOff() {
        const auto training =
            scratch_.write("pair/my_train.csv", "label,a,b\n1,0,1\n2,1,1\n2,0,0\n3,1,0\n");
        scratch_.write("pair/my_test.csv", "a,b\n1,0\n");
        for (const auto& source : {training, training.parent_path()})
            QCOMPARE(bitsOf(ownData(source)->test), Rows{"10"});
        const auto split = ownData(training, {{"data.test_share", 0.25}, {"data.validation", 0.3}});
        Rows all = bitsOf(split->train);
        QCOMPARE(all.size(), 2U);
        all.push_back(bitsOf(split->test).at(0));
        all.push_back(bitsOf(split->validation).at(0));
        QVERIFY(std::ranges::is_permutation(all, Rows{"00", "01", "10", "11"}));
        VERIFY_SAYS(refusalOf([&] {
                        ownData(training, {{"data.test", asText(scratch_.write("b,c\n1,0\n"))}});
                    }),
                    "the same names");
        QCOMPARE(
            bitsOf(ownData(training, {{"data.test", asText(scratch_.write("b,a\n1,0\n"))}})->test),
            Rows{"01"});
    }

    void badTablesAreRefusedWithTheirPlace() {
        VERIFY_SAYS(refusalOfTable("1,0,1\n0,1,1\n1,1\n0,0,0\n"), "line 3: it has 2 values");
        VERIFY_SAYS(refusalOfTable("1,0,1\n0,1,1,1\n"), "line 2: it has 4 values");
        // A bad first row is neither a header nor a label.
        VERIFY_SAYS(refusalOfTable("#DIV/0!,0,1,1\n0,1,1,0\n1,1,0,0\n"),
                    "line 1: \"#DIV/0!\" in column 1");
        VERIFY_SAYS(refusalOfTable(",0,1,1\n0,1,1,0\n1,1,0,0\n"),
                    "line 1: the value in column 1 is missing");
        VERIFY_SAYS(refusalOfTable("2,(0.5),0\n1,2,0\n0,1,1\n"), "line 1: \"(0.5)\" in column 2");
        VERIFY_SAYS(refusalOfTable("0101\n0121\n"), "line 2: character 3");
        VERIFY_SAYS(refusalOfTable("0101\n011\n"), "3 digits where the first line has 4");
        VERIFY_SAYS(refusalOfTable("1,0\n0,1e99\n"), "line 2: the value in column 2 is infinite");
        VERIFY_SAYS(refusalOfTable(std::string(70'000, '1').append("\n")), "the limit is 65,536");
        VERIFY_SAYS(refusalOfTable("1,0,1\n0,1,1\n", {{"data.shape", std::vector{2.0, 2.0}}}),
                    "the 3 features");
        std::string tossUp;
        for (int row = 0; row < 9; ++row)
            tossUp += fmt::format("{},0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,{}\n", row % 3, row / 3);
        VERIFY_SAYS(refusalOfTable(tossUp), "either the first or the last column");
        std::string inkedCorner;
        for (int row = 0; row < 30; ++row) {
            inkedCorner += fmt::format("{},0,0,0,0,0,0,0,{},0,0,0,0,0,0,0,{}\n", row % 3, 8 * row,
                                       row == 0 ? 70 : 0);
        }
        QCOMPARE(ownData(scratch_.write(inkedCorner))->labelColumn, 0);
    }

    void theProposedSettingsSuitTheSizeAndYieldToTheUser() {
        const auto proposed = [](const std::filesystem::path& file, const Settings& keys) {
            return proposalFor({file}, keys).experiment.baseSettings();
        };
        const auto tiny = scratch_.write("1,0,1,1\n0,1,1,0\n");
        QCOMPARE(toText(proposed(tiny, {}).at("train.batch")), "2");
        QCOMPARE(toText(proposed(tiny, {}).at("model.hidden")), "4");
        QCOMPARE(toText(proposed(tiny, {{"model.hidden", 9}}).at("model.hidden")), "9");
        const auto wide =
            scratch_.write(fmt::format("{}\n", fmt::join(scriptedBits(5000, 60), "\n")));
        QCOMPARE(toText(proposed(wide, {}).at("train.batch")), "100");
        QCOMPARE(toText(proposed(wide, {}).at("model.hidden")), "40");
    }

    void aSourceIsToldByItsContent() {
        QCOMPARE(identify(scratch_.write("# mine\nseed = 3\nsteps = 5\n")).kind,
                 SourceKind::Experiment);
        QCOMPARE(identify(scratch_.write("sep=;\n1;0;1;1\n0;1;1;0\n")).kind, SourceKind::Data);
        QCOMPARE(identify(scratch_.write("chain,draw,a,b\n1,1,0,2\n1,2,1,3\n")).kind,
                 SourceKind::Chains);
        // As converters name it.
        const auto converted = scratch_.write("train-images-idx3-ubyte.csv", "0,255\n255,0\n");
        QCOMPARE(bitsOf(ownData(converted)->train), (Rows{"01", "10"}));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::OwnDataTest)
#include "own_data_test.moc"
