#include <fmt/format.h>

#include <bit>

#include "commands.h"
#include "data/decoder.h"
#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "kinds/identity.h"
#include "output.h"
#include "settings/seed.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/reading_watch.h"
#include "system/words.h"

namespace tempera {
namespace {

std::shared_ptr<const DataSet> inspectedData(const InspectArguments& arguments) {
    const Schema schema{dataSettings(), {kSeed}};
    Settings settings = schema.defaults();
    for (const std::string& text : arguments.sets) {
        const auto [key, value] = within("--set", [&] { return parseAssignment(text, schema); });
        settings.set(key, value);
    }
    settings.set(kDataSource.key, parseValue(kDataSource, arguments.data));
    ProgressBar bar;
    const ReadingWatch watch([&](const ReadingProgress& progress) {
        bar.show(progress.done, progress.total, progress.unit);
    });
    if (isOwnFile(settings) && !isAbsent(asPath(arguments.data))) {
        const Identity identity = identify(arguments.data);
        if (identity.kind != SourceKind::Data && !identity.why.empty() && !identity.rival)
            warn(fmt::format("it is read as data, but seems to be {}, because {}",
                             namesOf(identity.kind).inWords, identity.why));
    }
    return loadData(settings);
}

double shareOn(const UnitMatrix& pixels) {
    double on = 0;
    for (const std::uint64_t word : pixels.words()) on += std::popcount(word);
    return on / pixels.rows() / pixels.bits();
}

Json labelCounts(const DataSet& data, const Examples& examples) {
    std::map<int, int> counts;
    for (const int label : examples.labels) ++counts[label];
    const Names& names = data.summary.labelNames;
    Json named = Json::object();
    for (const auto& [label, count] : counts) {
        constexpr std::size_t kMostListed = 1000;
        if (named.size() < kMostListed)
            named[names.empty() ? std::to_string(label) : names[label]] = count;
    }
    return named;
}

// Each column's type, in the data's order.
Json columnTypes(const DataSummary& data) {
    Json types = Json::array();
    const auto decoder = Decoder::of(data);
    for (const Decoder::Column& column : decoder->columns()) {
        const bool isBit = column.units.end <= data.units.binaryOf(data.shape.pixels());
        types.push_back({{"name", column.name},
                         {"type", isBit           ? "binary"
                                  : column.isReal ? "gaussian"
                                                  : "categorical"}});
    }
    return types;
}

void printFirstRow(const Examples& examples, const DataSummary& data) {
    constexpr std::size_t kMostColumns = 60;
    std::vector<float> levels(data.shape.pixels());
    examples.readLevels(0, levels);
    const auto decoder = Decoder::of(data);
    const Json types = columnTypes(data);
    std::vector<std::vector<std::string>> rows;
    std::string letters;
    for (const Decoder::Column& column : decoder->columns()) {
        const std::string text = Decoder::textOf(column, Decoder::valueOf(column, levels), 6);
        letters += text;
        if (rows.size() < kMostColumns)
            rows.push_back({column.name, types[rows.size()]["type"], text});
    }
    fmt::print("\nThe first example{}:\n",
               types.size() > kMostColumns && !decoder->isAlignment() ? ", cut short" : "");
    decoder->isAlignment() ? fmt::print("{}\n", letters) : printTable(rows);
}

void printFirstExample(const UnitMatrix& pixels, ImageShape shape) {
    constexpr int kWidest = 100;
    fmt::print("\nThe first example{}:\n", shape.columns > kWidest ? ", cut short" : "");
    for (int row = 0; row < shape.rows; ++row) {
        std::string line;
        for (int column = 0; column < std::min(kWidest, shape.columns); ++column)
            line += pixels.value(0, row * shape.columns + column) > 0 ? '#' : '.';
        fmt::print("{}\n", line);
    }
}

}  // namespace

int inspectCommand(const InspectArguments& arguments) {
    const std::shared_ptr<const DataSet> data = inspectedData(arguments);
    const Examples& examples = data->part(arguments.split);
    if (examples.size() == 0) {
        refuse("the data \"{}\" has no {} set; {} holds one out", data->summary.name,
               arguments.split, arguments.split == "test" ? "data.test_share" : "data.validation");
    }
    const ImageShape shape = data->summary.shape;
    const Json labels = labelCounts(*data, examples);
    std::vector<std::string> notes(data->findings.notes.size());
    std::ranges::transform(data->findings.notes, notes.begin(), &FileFindings::Note::inFull);
    std::ranges::for_each(data->summary.warnings, warn);
    if (arguments.json) {
        printJson({{"rows", examples.size()},
                   {"features", shape.pixels()},
                   {"shape", {shape.rows, shape.columns}},
                   {"label_column", data->labelColumn ? Json(*data->labelColumn) : Json()},
                   {"on_fraction", shareOn(examples.pixels)},
                   {"notes", notes},
                   {"warnings", data->summary.warnings},
                   {"split", arguments.split},
                   {"splits",
                    {{"train", data->train.size()},
                     {"validation", data->validation.size()},
                     {"test", data->test.size()}}},
                   {"labels", labels},
                   {"feature_names", data->summary.featureNames.all()},
                   {"columns",
                    data->summary.units.isBinary() ? Json::array() : columnTypes(data->summary)}});
        return kDone;
    }
    const bool isTyped = !data->summary.units.isBinary() && shape.rows == 1;
    std::vector<std::vector<std::string>> rows{
        {"Rows", fmt::format("{} training, {} validation, {} test", withCommas(data->train.size()),
                             withCommas(data->validation.size()), withCommas(data->test.size()))},
        {"Features", isTyped ? typesInWords(shape.pixels(), data->summary.units)
                             : fmt::format("{}, drawn as {}x{}", withCommas(shape.pixels()),
                                           shape.rows, shape.columns)},
        {"Classes", labels.empty() ? "none" : withCommas(std::ssize(labels))}};
    if (data->summary.units.isBinary())
        rows.push_back({"Share on", fmt::format("{:.4f}", shareOn(examples.pixels))});
    printTable(rows);
    for (const FileFindings::Note& each : data->findings.notes) {
        if (!each.isWarning) fmt::print("{}\n", each.inFull());
    }
    isTyped ? printFirstRow(examples, data->summary) : printFirstExample(examples.pixels, shape);
    return kDone;
}

}  // namespace tempera
