#include <zlib.h>

#include <numeric>
#include <set>

#include "data/generators.h"
#include "data/sources.h"
#include "support/helpers.h"
#include "system/files.h"

namespace tempera {
namespace {

std::string bigEndian(std::uint64_t bits, int size) {
    std::string bytes;
    while (size-- > 0) bytes += static_cast<char>(bits >> (8 * size));
    return bytes;
}

std::string idx(const std::vector<std::uint32_t>& sizes, const std::vector<double>& values,
                char type = 0x08) {
    std::string bytes{0, 0, type, static_cast<char>(sizes.size())};
    for (const std::uint32_t size : sizes) bytes += bigEndian(size, 4);
    for (const double value : values) {
        if (type == 0x0D) {
            bytes += bigEndian(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
        } else if (type == 0x0E) {
            bytes += bigEndian(std::bit_cast<std::uint64_t>(value), 8);
        } else {
            bytes +=
                bigEndian(static_cast<std::int64_t>(value), type < 0x0B ? 1 : 2 * (type - 0x0A));
        }
    }
    return bytes;
}

std::string gzipped(const std::string& bytes) {
    const Scratch scratch;
    gzFile file = gzopen(scratch.path("packed").c_str(), "wb");
    gzfwrite(bytes.data(), 1, bytes.size(), file);
    gzclose(file);
    QFile packed(scratch.path("packed"));
    return packed.open(QIODevice::ReadOnly) ? packed.readAll().toStdString() : std::string();
}

std::shared_ptr<const DataSet> load(const std::string& source, const Settings& more = {}) {
    Experiment experiment{more};
    experiment.set("data.source", source);
    return loadData(experiment.baseSettings());
}

double shareOn(const UnitMatrix& bits) {
    double on = 0;
    for (const std::uint64_t word : bits.words()) on += std::popcount(word);
    return on / bits.rows() / bits.columns();
}

}  // namespace

class DataTest : public QObject {
    Q_OBJECT

private slots:
    void fourModesHasItsPatternsNoiseAndCeiling() {
        const DataSet clean = fourModes({1000, 0, 1});
        for (const std::uint64_t pattern : {0x0000, 0xFFFF, 0x3333, 0xCCCC}) {
            QCOMPARE(std::ranges::count(clean.train.pixels.words(), pattern), 250);
        }
        const std::uint64_t nearlyLeft = 0x3337;
        QCOMPARE(clean.summary.modeNames[clean.modeOf({{&nearlyLeft, 1}})], "left half");
        VERIFY_NEAR(*clean.summary.ceiling, -std::log(4.0), 1e-12);
        for (const auto& [flip, ceiling] :
             {std::pair(0.1, -6.5764), {0.01, -2.2823}, {0.001, -1.5128}}) {
            VERIFY_NEAR(*fourModes({4, flip, 1}).summary.ceiling, ceiling, 5e-5);
        }

        const DataSet noisy = fourModes({1000, 0.1, 1});
        UnitMatrix flips = noisy.train.pixels;
        std::ranges::transform(flips.words(), clean.train.pixels.words(), flips.words().begin(),
                               std::bit_xor());
        VERIFY_NEAR(shareOn(flips), 0.1, 5 * std::sqrt(0.1 * 0.9 / 16'000));
        QVERIFY(noisy.train.pixels != noisy.test.pixels);
    }

    void barsAndStripesHasThirtyImages() {
        const DataSet data = barsAndStripes(4, {320, 0, 1});
        const auto images = data.train.pixels.words();
        QCOMPARE(std::set(images.begin(), images.end()).size(), 30);
        VERIFY_NEAR(*data.summary.ceiling, (28 * std::log(1 / 32.0) + 4 * std::log(1 / 16.0)) / 32,
                    1e-12);
        const std::uint64_t topRow = 0x000F;
        QCOMPARE(data.summary.modeNames[data.modeOf({{&topRow, 1}})], "stripes");
        QVERIFY(!barsAndStripes(8, {10, 0.1, 1}).summary.ceiling);
    }

    void mnistIsWhole() {
        const auto data = load("mnist", {{"data.binarize", "sample"}});
        QCOMPARE(data->train.size(), 60'000);
        QCOMPARE(data->test.size(), 10'000);
        QVERIFY(data->summary.shape == (ImageShape{28, 28}));
        QVERIFY(
            std::ranges::equal(std::span(data->train.labels).first(5), std::array{5, 0, 4, 1, 9}));
        QVERIFY(
            std::ranges::equal(std::span(data->test.labels).first(5), std::array{7, 2, 1, 0, 4}));
        // The mean grey level; the variance of a drawn pixel is at most a quarter.
        VERIFY_NEAR(shareOn(data->train.pixels), 0.13066, 5 * std::sqrt(0.25 / 60'000 / 784));
        QCOMPARE(data->summary.modeNames.size(), 10);
    }

    // 0 to 255 must never reach a binary unit as it is, nor 0 and 1 be taken for two shades of
    // black.
    void everyTypeAndScaleReadsAlike() {
        const Scratch scratch;
        const std::vector<std::tuple<char, double, double>> forms{
            {0x08, 0, 1},    {0x08, 7, 16},     {0x08, 127, 128}, {0x09, -1, 1},
            {0x0B, 30, 255}, {0x0C, 0, 60'000}, {0x0D, 0.4, 0.6}, {0x0E, 100, 200}};
        for (const auto& [type, off, on] : forms) {
            const std::string bytes = idx({2, 1, 3}, {on, off, off, off, on, on}, type);
            for (const std::string& content : {bytes, gzipped(bytes)}) {
                const auto data = load(scratch.write("images", content));
                QVERIFY(std::ranges::equal(data->train.pixels.words(), std::array{0b001U, 0b110U}));
            }
        }
    }

    void aFolderGivesSplitsAndLabels() {
        const Scratch scratch;
        const std::string training = idx({3, 2, 2}, {1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0});
        scratch.write("my sét/train-images.idx3-ubyte", training);
        scratch.write("my sét/train-images-idx3-ubyte.gz", gzipped(training));
        scratch.write("my sét/train-labels-idx1-ubyte", idx({3}, {4, 9, 4}));
        scratch.write("my sét/T10K-images", idx({1, 2, 2}, {0, 0, 1, 1}));
        scratch.write("my sét/README", "Not data.");
        const auto data = load(scratch.path("my sét"));
        QCOMPARE(data->train.labels, (std::vector{4, 9, 4}));
        QCOMPARE(data->test.size(), 1);
        QCOMPARE(data->summary.modeNames[data->modeOf(data->test.pixels[0])], "9");
        scratch.write("my sét/more-images", training);
        VERIFY_SAYS(refusalOf([&] { load(scratch.path("my sét")); }),
                    "could be the training images");
    }

    void validationIsTakenFromTheTrainingSet() {
        const auto whole = load("four-modes");
        const auto split = load("four-modes", {{"data.validation", 0.25}});
        QCOMPARE(split->validation.size(), 2500);
        std::multiset<std::uint64_t> rows(split->train.pixels.words().begin(),
                                          split->train.pixels.words().end());
        rows.insert(split->validation.pixels.words().begin(),
                    split->validation.pixels.words().end());
        QVERIFY(rows == std::multiset(whole->train.pixels.words().begin(),
                                      whole->train.pixels.words().end()));
        QVERIFY(load("four-modes") == whole);
    }

    void badFilesAreRefusedByCause() {
        const Scratch scratch;
        const std::string good = idx({2, 2}, {0, 1, 1, 0});
        std::string corrupt = gzipped(good);
        corrupt[corrupt.size() - 6] ^= 1;
        const std::vector<std::pair<std::string, const char*>> cases{
            {"", "is not an IDX file"},
            {"0,1,1\n", "is not an IDX file"},
            {good.substr(0, 6), "cut short inside its header"},
            {good.substr(0, good.size() - 1), "promises 2 items but it holds 1"},
            {good + "x", "holds more data"},
            {gzipped(good).substr(0, 20), "gzip data ends early"},
            {corrupt, "damaged"},
            {idx({0, 2}, {}), "holds no data"},
            {idx({2}, {1, 2}), "as labels do"},
            {idx({4'000'000'000, 2}, {}), "the limit is 10,000,000"},
            {idx({1, 70'000, 70'000}, {}), "more than 65,536 values"},
            {idx({9'000'000, 28, 28}, {}), "promises 9,000,000 items but it holds 0"},
            {idx({1, 2}, {0, std::nan("")}, 0x0D), "item 1 holds nan"}};
        for (const auto& [bytes, cause] : cases) {
            // Under another name, the first two would be taken for tables.
            const auto file = scratch.write("bad-file-ubyte", bytes);
            const std::string message = refusalOf([&] { load(file); });
            VERIFY_SAYS(message, cause);
            VERIFY_SAYS(message, "bad-file");
        }
        VERIFY_SAYS(refusalOf([&] { load(scratch.write("blank", "")); }), "blank is empty");
        VERIFY_SAYS(refusalOf([&] { load(scratch.write("cut", good.substr(0, 6))); }),
                    "cut short inside its header");
        VERIFY_SAYS(refusalOf([&] { load(scratch.path("absent")); }), "there is no file or folder");
        scratch.write("a-labels", idx({3}, {0, 1, 2}));
        VERIFY_SAYS(refusalOf([&] { load(scratch.write("a-images", good)); }),
                    "3 labels for the 2 images");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::DataTest)
#include "data_test.moc"
