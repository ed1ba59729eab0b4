#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck.h>

#include "formats/arrays/matrix_file.h"
#include "numeric/random.h"
#include "support/own_data.h"

// A file is read as it was meant, or there is a warning.
namespace tempera {
namespace {

using Table = std::vector<std::vector<int>>;

Table coinTosses(int rows, int columns, std::uint64_t seed = 1) {
    Random random({seed, Purpose::Split});
    Table table(rows, std::vector<int>(columns));
    for (std::vector<int>& row : table)
        std::ranges::generate(row, [&] { return random.chance(0.5) ? 1 : 0; });
    return table;
}

std::string asCsv(const Table& table) {
    std::string text;
    for (const std::vector<int>& row : table) text += fmt::format("{}\n", fmt::join(row, ","));
    return text;
}

std::string warningsOf(const DataSet& data) {
    return fmt::format("{}", fmt::join(data.summary.warnings, " "));
}

const Settings kPerColumn{{"data.per_column", true}};

}  // namespace

class ReadingChecksTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    std::shared_ptr<const DataSet> read(const std::string& text, const Settings& keys = {}) {
        return ownData(scratch_.write(text), keys);
    }

private slots:
    void whatIsAddedToATableChangesNothingElseOrIsDoubted() {
        QVERIFY(rc::check([&] {
            const int columns = *rc::gen::inRange(3, 12);
            Table table =
                coinTosses(*rc::gen::inRange(12, 60), columns, *rc::gen::inRange(0, 1000));
            const Settings keys{{"data.per_column", *rc::gen::arbitrary<bool>()}};
            const auto plain = read(asCsv(table), keys);
            RC_ASSERT(warningsOf(*plain).empty());

            const int addition = *rc::gen::inRange(0, 4);
            const int first = *rc::gen::element(0, 1, 2, 255, 1990);
            std::vector<int> extra(columns);
            for (int column = 0; column < columns; ++column) {
                for (const std::vector<int>& row : table) extra[column] += row[column];
                if (addition < 2) extra[column] = first + column;
            }
            std::string header;
            if (addition == 0) header = fmt::format("q{}\n", fmt::join(extra, ",q"));
            if (addition == 1) table.insert(table.begin(), extra);
            if (addition == 2) table.push_back(extra);
            for (std::size_t row = 0; addition == 3 && row < table.size(); ++row)
                table[row].push_back(first);

            std::shared_ptr<const DataSet> added;
            if (refusalOf([&] { added = read(header + asCsv(table), keys); }) != "accepted") return;
            Rows rest = bitsOf(added->train);
            for (std::string& row : rest) row.resize(columns);
            RC_ASSERT(rest == bitsOf(plain->train) || !warningsOf(*added).empty());
        }));
    }

    void aKeySaysWhetherThereIsAHeader() {
        const std::string rows = asCsv(coinTosses(40, 6));
        VERIFY_SAYS(warningsOf(*read("1,2,3,4,5,6\n" + rows)), "may be a header (data.header)");
        const auto told = read("1,2,3,4,5,6\n" + rows, {{"data.header", "yes"}});
        QCOMPARE(bitsOf(told->train), bitsOf(read(rows)->train));
        QCOMPARE(warningsOf(*told), "");
        VERIFY_SAYS(warningsOf(*read(rows + "17,20,22,20,21,22\n")), "If it holds totals");

        QCOMPARE(read("q,c,d\nq,a,d\nk,c,e\nk,a,e\n", kPerColumn)->train.size(), 4);
        QCOMPARE(
            read("p,b,x\nq,a,d\nk,c,e\nk,a,e\n", {{"data.per_column", true}, {"data.header", "no"}})
                ->train.size(),
            4);
    }

    void aCutThatLosesValuesIsDoubted() {
        VERIFY_SAYS(warningsOf(*read("2,3,1,2\n1,1,2,1\n2,2,1,3\n")),
                    "makes 2 of the 4 columns that vary constant");
        const std::string genotypes = "0 1 2 0\n2 2 0 1\n1 0 1 2\n";
        VERIFY_SAYS(warningsOf(*read(genotypes)), "3 whole values from 0 to 2");
        QCOMPARE(warningsOf(*read(genotypes, {{"data.range", std::vector{0.0, 1.0}}})), "");
    }

    void surveysKeepTheirAnswersOrAreDoubted() {
        for (const int first : {0, 2}) {
            std::string answers = "smoker,vote,label\n";
            for (int row = first; row < 30 + first; ++row) {
                answers += fmt::format("{},{},a\n", std::array{"yes", "no", "maybe"}[row % 3],
                                       row == 9 ? 9 : std::min(1, row % 3));
            }
            const auto survey = read(answers, kPerColumn);
            QCOMPARE(survey->summary.featureNames.all(),
                     (Rows{"smoker: maybe", "smoker: no", "smoker: yes", "vote > 1"}));
            QCOMPARE(bitsOf(survey->train)[0], first == 0 ? "0010" : "1000");
            VERIFY_SAYS(warningsOf(*survey), "Few values of column 2 (vote)");
        }
        VERIFY_SAYS(warningsOf(*read("id,a,b\n7,0,1\n#8,1,1\n9,1,0\n")),
                    "start with #, as on line 3");
    }

    void cellsAreReadWhole() {
        const auto broken = read("a,\"Agree?\n(1 = yes)\",c\n0,1,1\n1,0,1\n");
        QCOMPARE(broken->summary.featureNames.all(), (Rows{"a", "Agree? (1 = yes)", "c"}));
        VERIFY_SAYS(refusalOf([&] { read("a,\"b,c\n0,1,1\n"); }), "line 1: a quote opens");

        const auto labelled =
            read("a,label\n0,caf\u00E9\n1,cafe\u0301\n0,\"5\"\" nail\"\n1,tea\n0,TEA\n");
        QCOMPARE(labelled->summary.labelNames.all(), (Rows{"5\" nail", "TEA", "caf\u00E9", "tea"}));
        VERIFY_SAYS(warningsOf(*labelled), "differ only in case");

        std::string colours = "kind,colour\n";
        for (int row = 0; row < 40; ++row)
            colours += fmt::format("k{},{}\n", row % 2, "ynynwg"[row % 6]);
        QCOMPARE(read(colours, kPerColumn)->summary.featureNames.size(), 4U);

        VERIFY_SAYS(refusalOf([&] {
                        read("a,income\n1,\"5,198.42\"\n0,\"4,632.37\"\n1,\"7,001.10\"\n",
                             kPerColumn);
                    }),
                    "(income) is not a number");
        VERIFY_SAYS(warningsOf(*read("a,income\n1,\"5,198\"\n0,632\n1,\"7,001\"\n", kPerColumn)),
                    "groups thousands");
        VERIFY_SAYS(
            refusalOf([&] { readSquareMatrix(scratch_.write("a,b\n#DIV/0!,1\n1,2\n"), 9); }),
            "line 2: \"#DIV/0!\"");
        VERIFY_SAYS(refusalOf([&] { read("# name: a\n1 0\n0 1\n\n# name: b\n1 1\n"); }),
                    "another matrix");
    }

    void theOtherSetsAreFoundMatchedAndCompared() {
        scratch_.write("toy.valid.data", asCsv(coinTosses(3, 5, 2)));
        scratch_.write("toy.test.data", asCsv(coinTosses(4, 5, 3)));
        const auto toy = ownData(scratch_.write("toy.ts.data", asCsv(coinTosses(9, 5))));
        QCOMPARE((std::array{toy->train.size(), toy->validation.size(), toy->test.size()}),
                 (std::array{9, 3, 4}));

        scratch_.write("bright_test.csv", "0,255,0\n255,0,0\n");
        VERIFY_SAYS(warningsOf(*ownData(scratch_.write("bright_train.csv", "0,1,1\n1,0,0\n"))),
                    "In bright_test.csv, the values run from 0 to 255");
        scratch_.write("same_test.csv", "c,b,a\n1,0,0\n0,1,1\n");
        const auto same = ownData(scratch_.write("same_train.csv", "a,b,c\n0,0,1\n1,1,0\n"));
        VERIFY_SAYS(warningsOf(*same), "The test set equals the training set");
    }

    void arraysComeWithTheirLabelsAndTheRightWayUp() {
        QCOMPARE(python(scratch_, R"(
import scipy.sparse
y = np.arange(7) % 2
io.savemat('sparse.mat', dict(fea=scipy.sparse.csc_matrix(a.astype(float)), gnd=y[:, None]))
np.savez('words', X=a, y=np.array(['no', 's\u00ed'])[y])
with h5py.File('python.mat', 'w', userblock_size=512) as f:
  f['X'] = a.T.astype('u1'); f['y'] = y[None].astype(float)
  f['X'].attrs.update(MATLAB_class=np.bytes_('logical'), MATLAB_int_decode=1)
  f['y'].attrs['MATLAB_class'] = np.bytes_('double')
open('python.mat', 'r+b').write(b'MATLAB 7.3 MAT-file'.ljust(124) + b'\0\2IM')
r = np.random.default_rng(1)
io.savemat('stack.mat', dict(faces=r.random((7, 5, 11)) < .5)); np.save('first', r.random((8, 8, 6)) < .5)
smooth = lambda n, h, w: np.kron(r.random((n, h // 4, w // 4)) < .5, np.ones((4, 4))).astype('u1')
np.save('last', smooth(6, 12, 12).transpose(1, 2, 0).copy())
io.savemat('upright.mat', dict(fea=smooth(200, 12, 8).transpose(0, 2, 1).reshape(200, -1)))
)"),
                 "");
        for (const char* name : {"sparse.mat", "words.npz", "python.mat"}) {
            const auto data = ownData(scratch_.path(name));
            QCOMPARE(bitsOf(data->train), scriptedBits(7, 12));
            QCOMPARE(data->train.labels, (std::vector{0, 1, 0, 1, 0, 1, 0}));
        }
        QCOMPARE(ownData(scratch_.path("words.npz"))->summary.labelNames[1], "s\u00ED");
        const auto sizeOf = [&](const char* name, const Settings& keys = {}) {
            const DataSummary data = ownData(scratch_.path(name), keys)->summary;
            return asQString(fmt::format("{} of {}x{}", data.trainingExamples, data.shape.rows,
                                         data.shape.columns));
        };
        QCOMPARE(sizeOf("stack.mat"), "11 of 7x5");
        QCOMPARE(sizeOf("stack.mat", {{"data.example_axis", "first"}}), "7 of 5x11");
        QCOMPARE(sizeOf("first.npy"), "8 of 8x6");
        QCOMPARE(sizeOf("last.npy"), "6 of 12x12");
        QCOMPARE(sizeOf("upright.mat"), "200 of 12x8");
    }

    void anEncodingIsAppliedAsItIs() {
        const auto trained =
            read("age,way,label\n20,bus,a\n30,bike,b\n40,walk,a\n50,bus,b\n", kPerColumn);
        QCOMPARE(bitsOf(trained->train), (Rows{"0010", "0100", "1001", "1010"}));
        const Settings model{{"data.encoding", trained->summary.encoding[0]}};
        const auto other = read("way,note,age\nwalk,1,35\ncar,2,99\nbike,3,30\n", model);
        QCOMPARE(bitsOf(other->train), (Rows{"1001", "1000", "0100"}));
        VERIFY_SAYS(warningsOf(*other), "no unit for \"car\"");
        std::string days = "age,way\n";
        for (int row = 0; row < 8; ++row) days += fmt::format("{},bus\n", 7000 + row);
        VERIFY_SAYS(warningsOf(*read(days, model)), "another scale");
        VERIFY_SAYS(refusalOf([&] { read("years,way\n20,bus\n", model); }), "a column \"age\"");
        VERIFY_SAYS(refusalOf([&] { read("age,way\n20,1\n", model); }),
                    "does not hold a few words");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ReadingChecksTest)
#include "reading_checks_test.moc"
