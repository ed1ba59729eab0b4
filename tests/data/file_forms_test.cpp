#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck.h>
#include <zlib.h>

#include "formats/arrays/array_files.h"
#include "formats/arrays/npy.h"
#include "formats/chains/chain_files.h"
#include "formats/tables/text_numbers.h"
#include "kinds/source.h"
#include "numeric/thread_pool.h"
#include "support/own_data.h"
#include "system/reading_watch.h"

// Users' own files read back the same in every form.
namespace tempera {
namespace {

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

// Bytes, but for a share of the cells: a table keeps those in other ways.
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

Numbers numbersOf(const NumberTable& table) {
    Numbers rows(table.rows(), std::vector<float>(table.columns()));
    for (int row = 0; row < table.rows(); ++row) table.readRow(row, rows[row]);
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

}  // namespace

class FileFormsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    std::filesystem::path maybeGzipped(const std::string& bytes, bool gzipped) {
        std::filesystem::path path = scratch_.write("");
        gzFile file = gzopen(path.c_str(), gzipped ? "wb" : "wbT");
        gzfwrite(bytes.data(), 1, bytes.size(), file);
        gzclose(file);
        return path;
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
            RC_ASSERT(bitsOf(ownData(scratch_.write(start + form.textOf(rows)))->train) == rows);
            RC_ASSERT(
                bitsOf(ownData(scratch_.write(fmt::format("{}\n", fmt::join(rows, form.lineEnd))))
                           ->train) == rows);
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
            RC_ASSERT(numbersOf(readTextNumbers(maybeGzipped(text, chance()), {})) == rows);

            const auto write = chance() ? asNpy<float> : asNpy<double>;
            const bool bigEndian = chance();
            const std::string array = write(rows, bigEndian, chance());
            RC_ASSERT(
                numbersOf(
                    arraysIn(maybeGzipped(array, chance()), {}).at(0).read(ExampleAxis::Auto)) ==
                rows);
        }));
    }

    void arraysOfEveryTypeAndOrderReadBackTheSame() {
        QCOMPARE(
            python(scratch_,
                   "import os; os.mkdir('all'); os.chdir('all')\n"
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
                scratch_,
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
            python(scratch_,
                   "x = a.reshape(7, 2, 6); c = np.array([255 * x, 255 * x, 255 * ~x], 'u1')\n"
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

    void aLongFileReportsItsProgressAndCanBeStopped() {
        std::string text;
        for (int row = 0; row < 200'000; ++row) text += "0,1,1,0,1,0,0,1\n";
        std::vector<std::int64_t> megabytes;
        std::stop_source stop;
        const ReadingWatch watch([&](const ReadingProgress& progress) {
            megabytes.insert(megabytes.end(), {progress.done, progress.total});
            stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 readTextNumbers(scratch_.write(text), stop.get_token()));
        QCOMPARE(megabytes, (std::vector<std::int64_t>{1, 3}));
    }

    void arvizChainsAreReadWithTheirCoordinates() {
        QCOMPARE(python(scratch_,
                        "with h5py.File('draws.nc', 'w') as f:\n"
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
        QCOMPARE(toText(std::get<Experiment>(loadSource(scratch_.path("draws.nc")))
                            .baseSettings()
                            .at("kind")),
                 "chains");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::FileFormsTest)
#include "file_forms_test.moc"
