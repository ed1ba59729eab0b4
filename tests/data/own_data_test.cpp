#include <fmt/format.h>
#include <rapidcheck.h>
#include <zlib.h>

#include <QProcess>

#include "data/patterns.h"
#include "data/sources.h"
#include "engine/source.h"
#include "formats/array_files.h"
#include "formats/chain_files.h"
#include "formats/files.h"
#include "formats/npy.h"
#include "formats/reading_watch.h"
#include "formats/text_grid.h"
#include "numeric/workers.h"
#include "support/helpers.h"

// Users' own files, in every form that is read.
namespace tempera {
namespace {

using Rows = std::vector<std::string>;

std::shared_ptr<const DataSet> ownData(const std::filesystem::path& path,
                                       const Settings& more = {}) {
    Experiment experiment{more};
    experiment.set("data.source", path.string());
    return loadData(experiment.baseSettings());
}

Rows bitsOf(const Examples& examples) {
    Rows rows(examples.size());
    for (int row = 0; row < examples.size(); ++row) {
        for (int column = 0; column < examples.pixels.columns(); ++column)
            rows[row] += examples.pixels(row, column) ? '1' : '0';
    }
    return rows;
}

// The matrix of the Python scripts: cell (r, c) is on where r * r + 3 * c is a multiple of 5.
Rows scriptedBits(int rows, int columns) {
    Rows bits(rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            bits[row] += (row * row + 3 * column) % 5 == 0 ? '1' : '0';
    }
    return bits;
}

struct TextForm {
    std::string separator;
    std::string off;
    std::string on;
    std::string lineEnd;
    bool header = false;
    bool index = false;
    bool trailing = false;

    std::string textOf(const Rows& rows) const {
        std::string text;
        const auto addLine = [&](std::vector<std::string> cells, const std::string& first) {
            if (header && index) cells.insert(cells.begin(), first);
            text += fmt::format("{}{}{}", fmt::join(cells, separator), trailing ? separator : "",
                                lineEnd);
        };
        std::vector<std::string> cells(rows[0].size());
        for (std::size_t column = 0; column < cells.size(); ++column)
            cells[column] = fmt::format("q{}", column);
        if (header) addLine(cells, "id");
        for (std::size_t row = 0; row < rows.size(); ++row) {
            std::ranges::transform(rows[row], cells.begin(),
                                   [&](char bit) { return bit == '1' ? on : off; });
            addLine(cells, std::to_string(700 + 3 * row));
        }
        return text;
    }
};

using Numbers = std::vector<std::vector<float>>;

// Bytes, but for a share of the cells: a grid keeps those in other ways.
Numbers anyNumbers() {
    const int oddPercent = *rc::gen::element(0, 2, 50);
    const auto number = rc::gen::exec([oddPercent] {
        const auto upTo = [](int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); };
        return upTo(100) < oddPercent ? static_cast<float>(upTo(200'000) - 100'000) / 8
                                      : static_cast<float>(upTo(256));
    });
    const auto row =
        rc::gen::container<std::vector<float>>(*rc::gen::inRange<std::size_t>(2, 30), number);
    return *rc::gen::container<Numbers>(*rc::gen::inRange<std::size_t>(1, 30), row);
}

Numbers numbersOf(const Grid& grid) {
    Numbers rows(grid.rows(), std::vector<float>(grid.columns()));
    for (int row = 0; row < grid.rows(); ++row) grid.readRow(row, rows[row]);
    return rows;
}

template <class T>
std::string asNpy(const Numbers& rows, bool bigEndian, bool byColumns) {
    const std::size_t width = rows[0].size();
    const Array::Shape shape{std::ssize(rows), std::ssize(rows[0])};
    std::string bytes = npyHeader(Array::of(std::vector<T>()), shape);
    if (bigEndian) bytes[bytes.find('<')] = '>';
    if (byColumns) bytes.replace(bytes.find("False"), 5, "True ");
    for (std::size_t cell = 0; cell < rows.size() * width; ++cell) {
        const T value = byColumns ? rows[cell % rows.size()][cell / rows.size()]
                                  : rows[cell / width][cell % width];
        auto stored = std::bit_cast<std::array<char, sizeof(T)>>(value);
        if (bigEndian) std::ranges::reverse(stored);
        bytes.append(stored.data(), stored.size());
    }
    return bytes;
}

std::string asUtf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes += {letter, '\0'};
    return bytes;
}

Settings drawing(const char* patterns, const std::vector<double>& weights = {},
                 const std::vector<double>& noise = {}) {
    return Experiment{{{"data.source", "drawn"},
                       {"data.patterns", patterns},
                       {"data.weights", weights},
                       {"data.noise", noise}}}
        .baseSettings();
}

}  // namespace

class OwnDataTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    int files_ = 0;

    std::filesystem::path table(const std::string& text) {
        return scratch_.write(fmt::format("table{}", ++files_), text);
    }
    std::filesystem::path maybeGzipped(const std::string& bytes, bool gzipped) {
        std::filesystem::path path = table("");
        gzFile file = gzopen(path.c_str(), gzipped ? "wb" : "wbT");
        gzfwrite(bytes.data(), 1, bytes.size(), file);
        gzclose(file);
        return path;
    }
    std::string refusalOfTable(const std::string& text, const Settings& more = {}) {
        return refusalOf([&] { ownData(table(text), more); });
    }

    QString python(const QString& script) const {
        QProcess process;
        process.setWorkingDirectory(asQString(scratch_.path().string()));
        process.start("/usr/bin/python3",
                      {"-c",
                       "import gzip, h5py, numpy as np, scipy.io as io\n"
                       "a = (np.arange(7)[:, None] ** 2 + 3 * np.arange(12)) % 5 == 0\n" +
                           script});
        if (!process.waitForFinished(120'000)) return "python3: " + process.errorString();
        return process.readAllStandardError();
    }

private slots:
    void anyMatrixInAnyTextFormReadsBackTheSame() {
        QVERIFY(rc::check([&] {
            const auto width = *rc::gen::inRange<std::size_t>(2, 12);
            Rows rows = *rc::gen::container<Rows>(
                *rc::gen::inRange<std::size_t>(1, 9),
                rc::gen::container<std::string>(width, rc::gen::element('0', '1')));
            rows.push_back('1' + std::string(width - 1, '0'));
            using Pair = std::pair<std::string, std::string>;
            const auto [off, on] = *rc::gen::element(
                Pair("0", "1"), Pair("false", "TRUE"), Pair("-1", "+1"), Pair("0", "255"),
                Pair("0.0", "1.000e+00"), Pair("\"0\"", "\"16\""), Pair("0,25", "0,75"));
            const auto separator = *rc::gen::element<std::string>(";", "\t", ",", "   ", ", ");
            RC_PRE(!(off == "0,25" && separator != ";" && separator != "\t"));
            const TextForm form{separator,
                                off,
                                on,
                                *rc::gen::element<std::string>("\n", "\r\n", "\r", "\n\n"),
                                *rc::gen::arbitrary<bool>(),
                                *rc::gen::arbitrary<bool>(),
                                *rc::gen::arbitrary<bool>()};
            const auto start =
                *rc::gen::element<std::string>("", "\xEF\xBB\xBF", "# made for a test\n");
            RC_ASSERT(bitsOf(ownData(table(start + form.textOf(rows)))->train) == rows);
            RC_ASSERT(
                bitsOf(ownData(table(fmt::format("{}\n", fmt::join(rows, form.lineEnd))))->train) ==
                rows);
        }));
    }

    void anyNumbersReadBackTheSameFromTextAndFromNumPy() {
        QVERIFY(rc::check([&] {
            const Numbers rows = anyNumbers();
            const auto chance = [] { return *rc::gen::arbitrary<bool>(); };
            const auto separator = *rc::gen::element<std::string>(";", "\t", ",", "  ");
            std::string text;
            for (const std::vector<float>& row : rows)
                text += fmt::format("{}\r\n", fmt::join(row, separator));
            if (separator == ";") std::ranges::replace(text, '.', ',');
            if (chance()) {
                // Two words over two columns would be a header themselves.
                text = fmt::format("{}\n{}\n{}", rows[0].size() == 2 ? "Title" : "The title",
                                   fmt::join(Rows(rows[0].size(), "name"), separator), text);
            }
            if (chance()) text = asUtf16(text);
            RC_ASSERT(numbersOf(readTextGrid(maybeGzipped(text, chance()), {})) == rows);

            const auto write = chance() ? asNpy<float> : asNpy<double>;
            const bool bigEndian = chance();
            const std::string array = write(rows, bigEndian, chance());
            RC_ASSERT(numbersOf(arraysIn(maybeGzipped(array, chance()), {}).at(0).read()) == rows);
        }));
    }

    void arraysOfEveryTypeAndOrderReadBackTheSame() {
        QCOMPARE(
            python("import os; os.mkdir('all'); os.chdir('all')\n"
                   "for k, t in enumerate('? u1 i1 <i2 >u2 >i4 <u8 >i8 <f2 >f4 <f8'.split()):\n"
                   "  b = (2 * a - 1 if 'i' in t else a).astype(t)\n"
                   "  np.save(f'c{k}', b); np.save(f'f{k}', np.asfortranarray(b))\n"
                   "  with h5py.File(f'h{k}', 'w') as f: f['deep/x'] = b\n"
                   "  if t != '<f2': io.savemat(f'm{k}', {'X': b, 'note': 'words'}, "
                   "do_compression=k % 2)\n"
                   "np.savez_compressed('z', a)\n"
                   "for f in ['z.npz', 'f4.npy', 'h9', 'm10']: gzip.open(f + '.gz', "
                   "'wb').write(open(f, 'rb').read())"),
            "");
        int read = 0;
        for (const auto& file : std::filesystem::directory_iterator(scratch_.path("all"))) {
            QVERIFY2(bitsOf(ownData(file)->train) == scriptedBits(7, 12), file.path().c_str());
            ++read;
        }
        QCOMPARE(read, 48);
    }

    void arraysBringTheirShapesLabelsAndSets() {
        QCOMPARE(
            python(
                "x = 255 * a.reshape(7, 3, 4, 1).astype('u1'); y = np.array([10, 9, 10, 2, 2, 9, "
                "2])\n"
                "np.savez('keras', x_train=x, y_train=y, x_test=x[:2], y_test=y[:2])\n"
                "np.savez('hot', images=a, labels=np.eye(11)[y]); np.savez('two', p=a, q=a[:3])\n"
                "io.savemat('columns.mat', {'X': a.T, 'y': y}); np.savez('pickled', "
                "x=np.array([{}]))\n"
                "io.savemat('stack.mat', {'X': np.moveaxis(a[:, :9].reshape(7, 3, 3), 0, 2)})\n"
                "import zipfile; z = zipfile.ZipFile('tables', 'w'); z.writestr('a.csv', '1'); "
                "z.close()\n"
                "np.save('whole', a); b = open('whole.npy', 'rb').read(); open('cut.npy', "
                "'wb').write(b[:-9])\n"
                "open('cut.mat', 'wb').write(open('columns.mat', 'rb').read()[:220])\n"
                "with h5py.File('huge', 'w') as f: f.create_dataset('x', (2 * 10**7, 99), 'u1', "
                "chunks=True)"),
            "");
        const auto keras = ownData(scratch_.path("keras.npz"));
        QCOMPARE(keras->summary.shape, (ImageShape{3, 4}));
        QCOMPARE(bitsOf(keras->test), scriptedBits(2, 12));
        for (const char* name : {"keras.npz", "hot.npz", "columns.mat"}) {
            const auto data = ownData(scratch_.path(name));
            QCOMPARE(bitsOf(data->train), scriptedBits(7, 12));
            QCOMPARE(data->summary.modeNames, (Rows{"2", "9", "10"}));
            QCOMPARE(data->train.labels, (std::vector{2, 1, 2, 0, 0, 1, 0}));
        }
        QCOMPARE(bitsOf(ownData(scratch_.path("stack.mat"))->train), scriptedBits(7, 9));
        QCOMPARE(ownData(scratch_.path("two.npz"), {{"data.array", "q"}})->train.size(), 3);
        for (const auto& [name, cause] : {std::pair("two.npz", "any of p (7x12), q (3x12)"),
                                          {"pickled.npz", "pickled objects"},
                                          {"tables", "unpack it first"},
                                          {"cut.npy", "does not match its 75 bytes"},
                                          {"cut.mat", "cut short"},
                                          {"huge", "10,000,000 rows"}})
            VERIFY_SAYS(refusalOf([&, file = name] { ownData(scratch_.path(file)); }), cause);
    }

    void coloursAreAveragedWhicheverAxisHoldsThem() {
        QCOMPARE(
            python("x = a.reshape(7, 2, 6); c = np.array([255 * x, 255 * x, 255 * ~x], 'u1')\n"
                   "np.save('planes', c.swapaxes(0, 1)); np.save('mixed', np.moveaxis(c, 0, 3))"),
            "");
        for (const char* name : {"planes.npy", "mixed.npy"}) {
            const auto data = ownData(scratch_.path(name));
            QCOMPARE(data->summary.shape, (ImageShape{2, 6}));
            QCOMPARE(bitsOf(data->train), scriptedBits(7, 12));
            const Settings apart{{"data.shape", std::vector{6.0, 6.0}}};
            QCOMPARE(ownData(scratch_.path(name), apart)->train.pixels.columns(), 36);
        }
    }

    void digitsAreFoundWhereverTheLabelIsAndWhicheverWayTheyLie() {
        const auto mnist = loadData(Experiment{{{"data.source", "mnist"}}}.baseSettings());
        QCOMPARE(
            python(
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
                    .arg(asQString((resourceFolder() / "data/mnist").string()))),
            "");
        for (const auto& [name, column] :
             {std::pair("first", 0), {"last", 784}, {"hot", 784}, {"turned", 785}}) {
            const auto data = ownData(scratch_.path(name));
            QCOMPARE(data->labelColumn, column);
            QCOMPARE(data->summary.shape, (ImageShape{28, 28}));
            QVERIFY2(data->train.pixels == mnist->train.pixels.slice({0, 60}), name);
            QVERIFY(
                std::ranges::equal(data->train.labels, std::span(mnist->train.labels).first(60)));
            QCOMPARE(kindOfSource(scratch_.path(name)), SourceKind::Data);
        }
        QCOMPARE(ownData(scratch_.path("noise"))->summary.shape, (ImageShape{1, 784}));
    }

    void aSurveyKeepsItsNamesAndLosesWhatItIsTold() {
        const auto file = table(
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

        QCOMPARE(bitsOf(ownData(table("1,0,1,cat\n0,0,1,dog\n1,1,0,cat\n"))->train),
                 (Rows{"101", "001", "110"}));
        QCOMPARE(bitsOf(ownData(table("1 5 4\n2 1 5\n"))->train), (Rows{"011", "001"}));
        QCOMPARE(bitsOf(ownData(table("1 0 1\n0 0 1\n"), {{"data.examples_in", "columns"},
                                                          {"data.range", std::vector{1.0, 0.0}}})
                            ->train),
                 (Rows{"01", "11", "00"}));
    }

    void votesInLettersAreBitsButOtherLettersAreClasses() {
        const std::string votes = "left,?,y,T\nright,n,n,F\nleft,y,n,F\nleft,y,y,T\n";
        for (const char* header : {"", "party,a,b,c\n"}) {
            const auto file = table(header + votes);
            VERIFY_SAYS(refusalOf([&] { ownData(file); }), "column 2");
            const auto data = ownData(file, {{"data.drop", "1"}});
            QCOMPARE(bitsOf(data->train), (Rows{"11", "00", "00", "11"}));
            QCOMPARE(bitsOf(ownData(file, {{"data.drop_incomplete", true}})->train),
                     (Rows{"000", "100", "111"}));
        }
        VERIFY_SAYS(refusalOfTable("y,n\nn,y\ny,u\nn,n\n"),
                    "line 3: \"u\" in column 2 is neither y nor n");
        QCOMPARE(ownData(table("F,1,0,1\nM,0,0,1\nF,1,1,0\n"))->summary.modeNames,
                 (Rows{"F", "M"}));
        QCOMPARE(ownData(table("t,n\n1,0\n0,1\n"))->summary.featureNames.all(), (Rows{"t", "n"}));
    }

    void aColumnOnAnotherScaleIsAskedAbout() {
        const auto file = table("a,age,b\n1,31,0\n0,33,0\n1,28,1\n");
        VERIFY_SAYS(refusalOf([&] { ownData(file); }),
                    "column 2 (age) runs from 28 to 33, but a usual column from 0 to 1");
        QCOMPARE(bitsOf(ownData(file, {{"data.range", std::vector{0.0, 1.0}}})->train),
                 (Rows{"110", "010", "111"}));
        std::string survey = "a,Respondent ID,b\n";
        for (int row = 0; row < 70; ++row)
            survey += fmt::format("{},{},1\n", row % 2, 37 * row % 101);
        QCOMPARE(ownData(table(survey))->summary.featureNames.all(), (Rows{"a", "b"}));
    }

    void wordsAndNumbersBecomeUnitsColumnByColumn() {
        const std::string header = "age,way,sex,car,mark\n";
        const auto file = scratch_.write(
            "people.csv",
            header + "31,bus,F,yes,5\n58,walk,M,yes,5\n24,bike,F,yes,1\n40,bus,M,yes,5\n");
        VERIFY_SAYS(refusalOf([&] { ownData(file); }), "data.per_column");
        const auto withTest = [&](const std::string& rows) {
            return ownData(file, {{"data.per_column", true},
                                  {"data.label", "none"},
                                  {"data.test", table(header + rows).string()}});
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
        QCOMPARE(bitsOf(ownData(table("Digits of 2024\n\n1,0,1\n0,1,1\n"))->train),
                 (Rows{"101", "011"}));
        VERIFY_SAYS(refusalOfTable("1:1:0\n1,0,1\n0,1,1\n"), "line 2: it has 3 values");
    }

    void theNumbersThatPandasGivesColumnsAreNoExample() {
        QCOMPARE(bitsOf(ownData(table("0,1,2,3,4,5,6,7\n1,0,0,1,1,0,1,0\n"))->train),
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
        VERIFY_SAYS(
            refusalOf([&] { ownData(training, {{"data.test", table("b,a\n1,0\n").string()}}); }),
            "same order");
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
        VERIFY_SAYS(refusalOfTable(std::string(70'000, '1') + '\n'), "the limit is 65,536");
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
        QCOMPARE(ownData(table(inkedCorner))->labelColumn, 0);
    }

    void aLongFileReportsItsProgressAndCanBeStopped() {
        std::string text;
        for (int row = 0; row < 200'000; ++row) text += "0,1,1,0,1,0,0,1\n";
        std::vector<std::int64_t> megabytes;
        std::stop_source stop;
        const ReadingWatch watch([&](const ReadingProgress& progress) {
            megabytes.insert(megabytes.end(), {progress.done, progress.total});
            stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, readTextGrid(table(text), stop.get_token()));
        QCOMPARE(megabytes, (std::vector<std::int64_t>{1, 3}));
    }

    void theProposedSettingsSuitTheSizeAndYieldToTheUser() {
        const auto proposed = [](const std::filesystem::path& file, const Settings& keys) {
            return proposalFor({file}, keys).experiment.baseSettings();
        };
        const auto tiny = table("1,0,1,1\n0,1,1,0\n");
        QCOMPARE(proposed(tiny, {}).integer("train.batch"), 2);
        QCOMPARE(proposed(tiny, {}).integer("model.hidden"), 4);
        QCOMPARE(proposed(tiny, {{"model.hidden", 9}}).integer("model.hidden"), 9);
        const auto wide = table(fmt::format("{}\n", fmt::join(scriptedBits(5000, 60), "\n")));
        QCOMPARE(proposed(wide, {}).integer("train.batch"), 100);
        QCOMPARE(proposed(wide, {}).integer("model.hidden"), 40);
    }

    void aSourceIsToldByItsContent() {
        QCOMPARE(kindOfSource(table("# mine\nseed = 3\nsteps = 5\n")), SourceKind::Experiment);
        QCOMPARE(kindOfSource(table("sep=;\n1;0;1;1\n0;1;1;0\n")), SourceKind::Data);
        QCOMPARE(kindOfSource(table("chain,draw,a,b\n1,1,0,2\n1,2,1,3\n")), SourceKind::Chains);
        // As converters name it.
        const auto converted = scratch_.write("train-images-idx3-ubyte.csv", "0,255\n255,0\n");
        QCOMPARE(bitsOf(ownData(converted)->train), (Rows{"01", "10"}));
    }

    void drawnPatternsHaveTheirWeightsAndNoise() {
        const Settings settings = drawing("#./#.; 01 01", {3, 1}, {0, 0.2});
        const auto data = loadData(settings);
        const Rows rows = bitsOf(data->train);
        QCOMPARE(std::ranges::count(data->train.labels, 0), 7500);
        double flips = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (data->train.labels[row] == 0) QCOMPARE(rows[row], "1010");
            for (int pixel = 0; pixel < 4 && data->train.labels[row] == 1; ++pixel)
                flips += rows[row][pixel] == "0101"[pixel] ? 0 : 1;
        }
        VERIFY_NEAR(flips / 10'000, 0.2, 5 * std::sqrt(0.2 * 0.8 / 10'000));
        const std::uint64_t nearlySecond = 0b1110;
        QCOMPARE(data->modeOf({&nearlySecond, 1}), 1);
        QVERIFY(drawingIn(Experiment{keysOf(drawingIn(settings))}.baseSettings()) ==
                drawingIn(settings));
        // One pattern is four independent coins.
        VERIFY_NEAR(loadData(drawing("#./#.", {}, {0.2}))->summary.ceiling.value_or(0),
                    4 * (0.2 * std::log(0.2) + 0.8 * std::log(0.8)), 1e-9);

        for (const auto& [bad, cause] : {std::pair(drawing("#./#"), "a row of 1 pixel"),
                                         {drawing("#./.#; ##"), "pattern 2 has 1 row"},
                                         {drawing("#x"), "write # or 1 for on"},
                                         {drawing(" ; "), "there are none"},
                                         {drawing("#; .", {1}), "1 value for 2 patterns"},
                                         {drawing("#; .", {0, 0}), "are all 0"}})
            VERIFY_SAYS(refusalOf([&keys = bad] { loadData(keys); }), cause);
    }

    void arvizChainsAreReadWithTheirCoordinates() {
        QCOMPARE(python("with h5py.File('draws.nc', 'w') as f:\n"
                        "  g = f.create_group('posterior'); g['mu'] = np.arange(6.).reshape(2, 3); "
                        "g['t'] = np.arange(12).reshape(2, 3, 2)\n"
                        "  g['school'] = ['North', 'South']; g['school'].make_scale(); "
                        "g['t'].dims[2].attach_scale(g['school'])\n"
                        "  f['sample_stats/diverging'] = np.eye(2, 3, dtype=bool)"),
                 "");
        const ChainSet set = readChains({scratch_.path("draws.nc")});
        QCOMPARE(set.variables.size(), 3U);
        QCOMPARE(set.variables[2].name, "t[South]");
        QCOMPARE(set.variables[2].chains,
                 (std::vector<std::vector<double>>{{1, 3, 5}, {7, 9, 11}}));
        QCOMPARE(set.divergences, 2);
        QCOMPARE(
            std::get<Experiment>(loadSource(scratch_.path("draws.nc"))).baseSettings().text("kind"),
            "chains");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::OwnDataTest)
#include "own_data_test.moc"
