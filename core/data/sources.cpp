#include "data/sources.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <map>
#include <mutex>
#include <numeric>

#include "data/class_modes.h"
#include "data/data_files.h"
#include "data/generators.h"
#include "data/guesses/column_types.h"
#include "data/idx_data.h"
#include "data/patterns.h"
#include "data/table_data.h"
#include "settings/seed.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {

const TextKey kDataSource(
    {.key = "data.source",
     .label = "Data set",
     .type = SettingType::Source,
     .fallback = "four-modes",
     .choices = {{"four-modes", "Four modes"},
                 {"bars-and-stripes", "Bars and stripes"},
                 {"drawn", "Drawn by hand"},
                 {"mnist", "MNIST digits"},
                 {"none", "None"}},
     .help = "A built-in data set; or a table, array file, IDX file or folder of images. A "
             "fixed model can be sampled with none.",
     .common = true,
     .takesFolder = true});

const Key<int> kDataPixels(
    {.key = "data.pixels",
     .label = "Pixels",
     .automatic = "the model's",
     .least = 1,
     .most = 1e6,
     .help = "The width of a model that is sampled with no data. It is filled in from the model.",
     .applies = [](const Settings& /*settings*/) { return false; }});

const Key<double> kDataFlip(
    {.key = "data.flip",
     .label = "Noise",
     .fallback = 0.01,
     .most = 0.5,
     .help = "The chance that each pixel of a generated example is inverted. Less noise "
             "means deeper valleys between the modes.",
     .common = true,
     .applies = [](const Settings& settings) {
         return isGenerated(settings) && (!isDrawn(settings) || settings[kDataNoise].empty());
     }});

const Key<int> kDataSide({.key = "data.side",
                          .label = "Image side",
                          .fallback = 4,
                          .least = 2,
                          .most = kLargestBarsSide,
                          .unit = "pixels",
                          .help = "The width and height of a bars-and-stripes image.",
                          .common = true,
                          .applies = isBarsAndStripes});

const Key<int> kDataExamples({.key = "data.examples",
                              .label = "Examples",
                              .fallback = 10'000,
                              .least = 1,
                              .most = 1e6,
                              .help = "The size of a generated training set, and of its test set.",
                              .applies = isGenerated});

const Key<Binarize> kDataBinarize(
    {.key = "data.binarize",
     .label = "Made binary",
     .fallback = "threshold",
     .choices = {{"threshold", "Thresholded"},
                 {"sample", "Sampled"},
                 {"resample", "Sampled afresh"}},
     .help = "A grey pixel is on above the middle of the scale, or is drawn with its "
             "grey level as the probability: once, or in the training set afresh in each epoch.",
     .common = true,
     .applies = [](const Settings& settings) {
         return !isGenerated(settings) && settings[kDataSource] != "none" &&
                settings[kVisibleUnits] <= VisibleUnits::Binary;
     }});

const Key<double> kDataValidation(
    {.key = "data.validation",
     .label = "Validation share",
     .fallback = 0.0,
     .most = 0.9,
     .help = "The share of the training examples that is held out as the validation set.",
     .common = true});

const Key<std::uint64_t> kDataSeed(
    {.key = "data.seed",
     .label = "Data seed",
     .automatic = "the seed",
     .most = 1e15,
     .help = "Seeds the generating, sampling and splitting of the data alone."});

namespace {

std::uint64_t dataSeed(const Settings& settings) {
    return settings[settings.has(kDataSeed) ? kDataSeed : kSeed];
}

// The held-out examples come first.
std::vector<int> holdOutOrder(int size, std::uint64_t seed) {
    return Random({seed, Purpose::Split}).permutation(size);
}

DataSet placeholderData(const Settings& settings) {
    DataSet data{.summary = {.name = DataSummary::kPlaceholder,
                             .shape = squareOrRow(settings.find(kDataPixels).value_or(1))}};
    if (const std::optional<Encoding> encoding = encodingIn(settings);
        encoding && asksForOtherUnits(settings)) {
        data.summary.shape = encoding->shape;
        data.summary.units = encoding->layout();
        data.summary.featureNames = encoding->unitNames();
        data.summary.encoding = Names({settings[kDataEncoding]});
    }
    data.train.pixels = UnitMatrix(1, data.summary.shape.pixels(), data.summary.units.reals());
    return data;
}

DataSet fromSource(const Settings& settings, FileFindings& found, const std::stop_token& stop) {
    if (settings[kDataSource] == "none") return placeholderData(settings);
    if (isGenerated(settings)) {
        const GeneratorOptions options{settings[kDataExamples], settings[kDataFlip],
                                       dataSeed(settings)};
        if (isDrawn(settings)) return drawnData(drawingIn(settings), options);
        return isBarsAndStripes(settings) ? barsAndStripes(settings[kDataSide], options)
                                          : fourModes(options);
    }
    const std::filesystem::path path = filesOf(settings);
    if (isAbsent(path)) {
        refuse(
            "there is no file or folder {}. The built-in data sets are four-modes, "
            "bars-and-stripes, drawn and mnist",
            asText(path));
    }
    if (!isIdxData(path) || asksForOtherUnits(settings))
        return loadTableData(settings, dataSeed(settings), found, stop);
    return loadIdxData(path, settings[kDataBinarize], dataSeed(settings), stop);
}

void holdOut(DataSet& data, double share, std::uint64_t seed) {
    const int size = data.train.size();
    const int held = std::max(1, static_cast<int>(std::lround(share * size)));
    if (held >= size) {
        refuseSetting(kDataValidation, "data.validation = {} leaves nothing to train on", share);
    }
    const std::vector<int> order = holdOutOrder(size, seed);
    data.validation = data.train.chosen(std::span(order).first(held));
    data.train = data.train.chosen(std::span(order).subspan(held));
}

DataSet prepared(const Settings& settings, FileFindings& found, const std::stop_token& stop) {
    DataSet data;
    try {
        data = fromSource(settings, found, stop);
    } catch (const InputError& error) {
        if (!error.key().empty()) throw;
        refuseSetting(kDataSource, "data.source: {}", error.what());
    }
    if (const double share = settings[kDataValidation];
        share > 0 && settings[kDataSource] != "none") {
        holdOut(data, share, dataSeed(settings));
    }
    if (!data.modeOf) takeModesFromLabels(data);
    data.summary.trainingExamples = data.train.size();
    for (const Examples* split : {&data.train, &data.validation, &data.test}) {
        data.summary.checksum =
            checksum(std::as_bytes(split->pixels.words()), data.summary.checksum);
        if (split->pixels.reals() > 0)
            data.summary.checksum =
                checksum(std::as_bytes(split->pixels.floats()), data.summary.checksum);
    }
    return data;
}

}  // namespace

Keys dataSettings() {
    return joined({{kDataSource, kDataPixels, kDataFlip, kDataSide, kDataExamples, kDataBinarize,
                    kDataValidation, kDataSeed, kDataPatterns, kDataWeights, kDataNoise},
                   onlyIf(isOwnFile, tableKeys()),
                   {kVisibleUnits}});
}

std::string fingerprintOfData(const Settings& settings) {
    std::string text = std::to_string(dataSeed(settings));
    for (const auto& [key, value] : settings) {
        if (isDataKey(key) && key != kDataSeed.key) text += '\n' + toText(value);
    }
    std::error_code ignored;
    const auto addTime = [&](const std::filesystem::path& path) {
        const auto time = std::filesystem::last_write_time(path, ignored);
        text += '\n' + fmt::to_string(time.time_since_epoch().count());
    };
    const std::string& source = settings[kDataSource];
    addTime(asPath(source));
    addTime(asPath(settings[kDataTest]));
    for (const auto& entry : std::filesystem::directory_iterator(asPath(source), ignored))
        addTime(entry);
    return text;
}

bool isDataKey(std::string_view key) {
    return key.starts_with("data.") || key == kVisibleUnits.key;
}

std::filesystem::path filesOf(const Settings& settings) {
    const std::string& source = settings[kDataSource];
    return source == "mnist" ? resourceFolder() / "data" / "mnist" : asPath(source);
}

bool isBarsAndStripes(const Settings& settings) {
    return settings[kDataSource] == "bars-and-stripes";
}

bool isDrawn(const Settings& settings) {
    return settings[kDataSource] == "drawn";
}

bool isOwnFile(const Settings& settings) {
    const std::string& source = settings[kDataSource];
    return !isGenerated(settings) && source != "mnist" && source != "none";
}

bool isGenerated(const Settings& settings) {
    return settings[kDataSource] == "four-modes" || isDrawn(settings) || isBarsAndStripes(settings);
}

std::shared_ptr<const DataSet> loadData(const Settings& settings, const std::stop_token& stop) {
    FileFindings found;
    return loadData(settings, found, stop);
}

std::shared_ptr<const DataSet> loadData(const Settings& settings, FileFindings& found,
                                        const std::stop_token& stop) {
    static std::mutex mutex;
    static std::map<std::string, std::weak_ptr<const DataSet>> inUse;
    const std::string key = fingerprintOfData(settings);
    {
        const std::scoped_lock lock(mutex);
        std::erase_if(inUse, [](const auto& entry) { return entry.second.expired(); });
        if (auto shared = inUse[key].lock()) {
            found = shared->findings;
            return shared;
        }
    }
    auto data = std::make_shared<const DataSet>(prepared(settings, found, stop));
    const std::scoped_lock lock(mutex);
    inUse[key] = data;
    return data;
}

Matrix greyImages(const Settings& settings, const DataSet& data, const std::string& part, int most,
                  const std::stop_token& stop) {
    const UnitMatrix& bits = data.part(part).pixels;
    std::vector<int> items(std::min(most, bits.rows()));
    if (isGenerated(settings)) {
        Matrix images(static_cast<int>(items.size()), bits.columns());
        for (int row = 0; row < images.rows(); ++row)
            forEachOn(bits.row(row), [&](int pixel) { images(row, pixel) = 1; });
        return images;
    }
    const auto read = [&](const std::string& role) {
        return isIdxData(filesOf(settings))
                   ? loadIdxGrey(filesOf(settings), role, items, stop)
                   : loadTableGrey(settings, dataSeed(settings), role, items, stop);
    };
    if (part == "test" || settings[kDataValidation] == 0) {
        std::iota(items.begin(), items.end(), 0);
        return read(part == "train" ? "training" : part);
    }
    const int held = data.validation.size();
    const std::vector<int> order = holdOutOrder(held + data.train.size(), dataSeed(settings));
    std::copy_n(order.begin() + (part == "train" ? held : 0), items.size(), items.begin());
    return read("training");
}

}  // namespace tempera
