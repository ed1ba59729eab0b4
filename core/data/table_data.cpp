#include "data/table_data.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <utility>

#include "data/binarize.h"
#include "data/guesses/column_units.h"
#include "data/guesses/image_guess.h"
#include "data/sources.h"
#include "formats/tables/text_cells.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {

const Key<bool> kDataDropIncomplete(
    {.key = "data.drop_incomplete",
     .label = "Drop incomplete",
     .fallback = false,
     .help = "Rows with a missing value are left out, and not refused."});

const Key<Along> kDataExamplesIn(
    {.key = "data.examples_in",
     .label = "Examples are",
     .fallback = "auto",
     .choices = {{"auto", "Guessed"}, {"rows", "Rows"}, {"columns", "Columns"}},
     .help = "With columns, the table is transposed."});

const ListKey kDataRange(
    {.key = "data.range",
     .label = "Off and on",
     .fallback = std::vector<double>{},
     .automatic = "guessed",
     .least = -1e30,
     .most = 1e30,
     .help = "The values that mean off and on, such as [0, 255]; [255, 0] inverts. If empty, "
             "they are guessed."});

const Key<double> kDataTestShare(
    {.key = "data.test_share",
     .label = "Test share",
     .fallback = 0.0,
     .most = 0.9,
     .help = "The share of the training file that becomes the test set, in place of any other."});

namespace {

void transposeIfWanted(FileParts& parts, const Settings& settings, FileFindings& found) {
    constexpr int kFewestPixels = 256;
    const FilePart& training = parts.at("training");
    const NumberTable& table = training.table;
    const bool labelsFitColumns = training.labels && training.labels->rows() == table.columns() &&
                                  table.rows() != table.columns();
    const bool imagesInColumns = table.rows() >= kFewestPixels && squareSide(table.rows()) > 0 &&
                                 table.columns() > 2 * table.rows() && table.names.empty() &&
                                 !training.labels &&
                                 squareSide(table.columns()) + squareSide(table.columns() - 1) == 0;
    const Along choice = settings[kDataExamplesIn];
    if (choice != Along::Columns && !table.itemShape.empty()) return;
    if (choice == Along::Rows || (choice == Along::Auto && !labelsFitColumns && !imagesInColumns)) {
        found.note(kDataExamplesIn, "Each row of the file is an example");
        return;
    }
    for (auto& [role, part] : parts) part.table = part.table.transposed();
    found.note(kDataExamplesIn, "Each column of the file is an example");
}

// The files of one data set, and how each is to be read.
class Tables {
public:
    struct Set {
        const FilePart* part = nullptr;
        TableColumns columns;
        std::vector<int> rows;
    };

    Tables(const Settings& settings, std::uint64_t seed, FileFindings& found,
           const std::stop_token& stop)
        : parts_(readFileParts(settings, found, stop)),
          found_(&found),
          stop_(stop),
          usesLabels_(settings[kDataLabel] != "none"),
          isPerColumn_(settings[kDataPerColumn]) {
        const FilePart& training = parts_.at("training");
        within(training.origin, [&] {
            for (auto& [role, part] : parts_) {
                if (makeGreyIfColour(part.table, settings) && &part == &training)
                    found.note(kDataShape, "The three colours of each pixel are averaged");
            }
            transposeIfWanted(parts_, settings, found);
            columns = tableColumnsOf(training, settings, found);
            if (!isPerColumn_)
                shape = arrangeAsImages(training.table, columns.features, settings, found);
        });
        for (const auto& [role, part] : parts_) {
            Set& set = sets[role] = {&part, columnsIn(part), {}};
            keepCompleteRows(set, settings);
        }
        if (!isPerColumn_) chooseScale(settings);
        splitOffTestSet(settings[kDataTestShare], seed);
        if (isPerColumn_) within(training.origin, [&] { makeUnits(); });
    }

    void readFeatures(const Set& set, int row, std::span<float> features) {
        if (stop_.stop_requested()) throw Cancelled();
        row_.resize(set.part->table.columns());
        set.part->table.readRow(row, row_);
        if (units_) return units_->read(set.part->table, set.columns.features, row_, features);
        std::ranges::transform(set.columns.features, features.begin(),
                               [&](int column) { return row_[column]; });
    }

    std::vector<std::string> featureNames() const {
        if (units_) return units_->names();
        std::vector<std::string> names;
        for (const int column : columns.features) {
            if (!trainingTable().names.empty()) names.push_back(trainingTable().names[column]);
        }
        return names;
    }

    // Labels of any type become indices into `labelNames`.
    std::vector<int> labelsOf(const Set& set) {
        const bool apart = set.columns.label.empty();
        if (!usesLabels_ || (apart && !set.part->labels)) return {};
        const NumberTable& table = apart ? *set.part->labels : set.part->table;
        std::vector<int> places = set.columns.label;
        for (int column = 0; apart && column < table.columns(); ++column) places.push_back(column);
        if (table.rows() != set.part->table.rows())
            refuse("{} has {} but {}", set.part->origin, counted(set.part->table.rows(), "example"),
                   counted(table.rows(), "label"));
        std::vector<int> labels;
        for (const int row : set.rows) {
            const auto [known, isNew] =
                labelIndices_.try_emplace(labelAt(table, row, places), labelNames.size());
            if (isNew) labelNames.push_back(known->first);
            labels.push_back(static_cast<int>(known->second));
        }
        return labels;
    }

    const NumberTable& trainingTable() const { return parts_.at("training").table; }

    TableColumns columns;
    ImageShape shape;
    GreyScale scale;
    std::map<std::string, Set> sets;
    std::vector<std::string> labelNames;

private:
    static std::string labelAt(const NumberTable& table, int row, const std::vector<int>& places) {
        const auto valueAt = [&](int column) { return table.at(row, column); };
        if (places.size() > 1)
            return std::to_string(std::ranges::max_element(places, {}, valueAt) - places.begin());
        const auto words = table.words.find(places[0]);
        if (words == table.words.end() || words->second.empty())
            return fmt::format("{}", valueAt(places[0]));
        return words->second[static_cast<std::size_t>(valueAt(places[0]))];
    }

    // A test set may lack the label.
    TableColumns columnsIn(const FilePart& part) const {
        const int width = trainingTable().columns();
        TableColumns own = columns;
        if (part.table.columns() + std::ssize(own.label) == width && !own.label.empty()) {
            for (int& column : own.features)
                column -= column > own.label[0] ? static_cast<int>(own.label.size()) : 0;
            own.label.clear();
        } else if (part.table.columns() != width) {
            found_->question = "The test set does not fit. Go on without it?";
            found_->answers = {{"Use no test set", kDataTest.key, "none"}};
            refuseSetting(
                kDataTest,
                "{} has {}, but the training set has {}; set data.test to another file, or to none",
                part.origin, counted(part.table.columns(), "column"), withCommas(width));
        }
        for (std::size_t index = 0; index < own.features.size(); ++index) {
            const int column = own.features[index];
            if (!part.table.faults.contains(column))
                refuseOtherKind(part, column, columns.features[index]);
            if (!part.table.names.empty() && !trainingTable().names.empty() &&
                part.table.names[column] != trainingTable().names[columns.features[index]])
                refuse("{}: {} is another in the training set; put the columns in the same order",
                       part.origin, columnInWords(part.table, column));
        }
        return own;
    }

    void refuseOtherKind(const FilePart& part, int column, int inTraining) const {
        const auto words = part.table.words.find(column);
        const bool hasWords = words != part.table.words.end();
        const auto refuseAs = [&](const char* fault) {
            refuse("{}, {}: {} holds {}", part.origin, part.table.placeOf(0),
                   columnInWords(part.table, column), fault);
        };
        if (hasWords != trainingTable().words.contains(inTraining))
            refuseAs(hasWords ? "a word, where the training set has numbers"
                              : "no words, unlike the training set");
        if (hasWords && words->second.empty()) refuseAs("too many different words");
    }

    void makeUnits() {
        units_.emplace(trainingTable(), columns.features, sets.at("training").rows);
        shape = {1, units_->size()};
        found_->note(kDataPerColumn,
                     "Each word has a unit, and a number is on above its column's median");
    }

    void keepCompleteRows(Set& set, const Settings& settings) {
        const NumberTable& table = set.part->table;
        std::vector<int> used = set.columns.label;
        used.insert(used.end(), set.columns.features.begin(), set.columns.features.end());
        for (const int column : used) {
            if (!table.faults.contains(column)) continue;
            found_->question = "Should the column with the bad value be left out?";
            if (&table == &trainingTable()) offerToDrop(column, settings, *found_);
            refuse("{}", table.faults.at(column));
        }
        const bool dropsOthers = settings[kDataDropIncomplete];
        row_.resize(table.columns());
        for (int row = 0; row < table.rows(); ++row) {
            if (stop_.stop_requested()) throw Cancelled();
            table.readRow(row, row_);
            const auto gap = std::ranges::find_if(
                used, [&](int column) { return !std::isfinite(row_[column]); });
            if (gap == used.end()) {
                set.rows.push_back(row);
            } else if (!dropsOthers) {
                found_->question = "What should be done about the missing value?";
                found_->answers = {{"Drop incomplete rows", kDataDropIncomplete.key, true}};
                if (&table == &trainingTable()) offerToDrop(*gap, settings, *found_);
                refuseSetting(
                    kDataDropIncomplete,
                    "{}, {}: the value in {} is {}; fill it in, or set data.drop_incomplete = true",
                    set.part->origin, table.placeOf(row), columnInWords(table, *gap),
                    std::isnan(row_[*gap]) ? "missing" : "infinite");
            }
        }
        if (set.rows.empty())
            refuse("{}: every row has a missing value; data.drop leaves out columns",
                   set.part->origin);
        if (const auto dropped = table.rows() - std::ssize(set.rows); dropped > 0)
            found_->note(kDataDropIncomplete,
                         fmt::format("Left out {} of {}", counted(dropped, "incomplete row"),
                                     fileNameOf(asPath(set.part->origin))));
    }

    void chooseScale(const Settings& settings) {
        if (const std::vector<double>& range = settings[kDataRange]; !range.empty()) {
            if (range.size() != 2 || range[0] == range[1])
                refuseSetting(kDataRange,
                              "data.range must be the values for off and for on, such as [0, 255]");
            scale = {static_cast<float>(range[0]), static_cast<float>(range[1])};
        } else {
            scale = observedScale(settings);
        }
        found_->note(kDataRange,
                     fmt::format("A value of {} is off, and {} is on", scale.off, scale.on));
    }

    GreyScale observedScale(const Settings& settings) {
        constexpr float kLargest = std::numeric_limits<float>::max();
        std::vector<float> features(columns.features.size());
        std::vector spans(features.size(), GreyScale{kLargest, -kLargest});
        const Set& training = sets.at("training");
        for (const int row : training.rows) {
            readFeatures(training, row, features);
            for (std::size_t index = 0; index < features.size(); ++index) {
                spans[index] = {std::min(spans[index].off, features[index]),
                                std::max(spans[index].on, features[index])};
            }
        }
        const float least = std::ranges::min(spans, {}, &GreyScale::off).off;
        const float most = std::ranges::max(spans, {}, &GreyScale::on).on;
        if (shape.rows == 1) refuseUnlikeColumns(spans, {least, most}, settings);
        // Answers from 1 to 5 are not dark pixels of 0 to 16.
        const GreyScale usual = GreyScale::covering(least, most);
        const float middle = usual.off / 2 + usual.on / 2;
        return least == most || (least < middle && most > middle && (shape.rows > 1 || most <= 1))
                   ? usual
                   : GreyScale{least, most};
    }

    // One range serves all columns, so an age among votes would turn every vote off.
    void refuseUnlikeColumns(const std::vector<GreyScale>& spans, GreyScale whole,
                             const Settings& settings) const {
        const auto sizeOf = [](GreyScale span) { return double{span.on} - span.off; };
        std::vector<GreyScale> varying;
        std::ranges::copy_if(spans, std::back_inserter(varying), sizeOf);
        if (varying.empty()) return;
        std::ranges::sort(varying, {}, sizeOf);
        const GreyScale usual = varying[(varying.size() - 1) / 2];
        if (4 * sizeOf(usual) >= sizeOf(whole)) return;
        const auto reach = [&](GreyScale span) {
            return std::max(double{span.on} - usual.on, double{usual.off} - span.off);
        };
        const auto farthest = std::ranges::max_element(spans, {}, reach);
        const int column = columns.features[farthest - spans.begin()];
        found_->question = "What should be done with the column on another scale?";
        found_->answers = {{"Split each column at its own median", kDataPerColumn.key, true}};
        offerToDrop(column, settings, *found_);
        refuseSetting(kDataRange,
                      "{}: {} runs from {} to {}, but a usual column from {} to {}, and one range "
                      "serves all; set data.per_column = true, data.drop or data.range",
                      parts_.at("training").origin, columnInWords(trainingTable(), column),
                      farthest->off, farthest->on, usual.off, usual.on);
    }

    void splitOffTestSet(double share, std::uint64_t seed) {
        if (share == 0) return;
        Set& training = sets.at("training");
        const auto size = static_cast<int>(training.rows.size());
        const int held = std::max(1, static_cast<int>(std::lround(share * size)));
        if (held >= size)
            refuseSetting(kDataTestShare, "data.test_share = {} leaves nothing to train on", share);
        const std::vector<int> all = std::exchange(training.rows, {});
        Set& test = sets["test"] = training;
        for (const int index : Random({seed, Purpose::Split, 3}).permutation(size))
            (std::ssize(test.rows) < held ? test : training).rows.push_back(all[index]);
        found_->note(kDataTestShare,
                     fmt::format("The test set is {} of the training file, drawn at random",
                                 counted(held, "row")));
    }

    FileParts parts_;
    FileFindings* found_;
    std::stop_token stop_;
    bool usesLabels_;
    bool isPerColumn_;
    std::optional<ColumnUnits> units_;
    std::vector<float> row_;
    std::map<std::string, std::size_t> labelIndices_;
};

// Numbers go in their own order, before words.
void nameLabels(DataSet& data, const std::vector<std::string>& unsorted) {
    std::vector<std::string> sorted = unsorted;
    const auto rank = [](const std::string& name) {
        return std::pair(std::fmin(numberIn(name).value_or(HUGE_VAL), HUGE_VAL), name);
    };
    std::ranges::sort(sorted, {}, rank);
    std::vector<int> places(unsorted.size());
    std::ranges::transform(unsorted, places.begin(), [&](const std::string& name) {
        return static_cast<int>(std::ranges::lower_bound(sorted, rank(name), {}, rank) -
                                sorted.begin());
    });
    for (Examples* examples : {&data.train, &data.validation, &data.test}) {
        for (int& label : examples->labels) label = places[label];
    }
    data.summary.labelNames = std::move(sorted);
}

}  // namespace

Keys tableKeys() {
    return {kDataLabel,      kDataDrop,  kDataDropIncomplete, kDataPerColumn,
            kDataExamplesIn, kDataShape, kDataOrder,          kDataRange,
            kDataArray,      kDataTest,  kDataTestShare};
}

DataSet loadTableData(const Settings& settings, std::uint64_t seed, FileFindings& found,
                      const std::stop_token& stop) {
    Tables tables(settings, seed, found, stop);
    std::vector<float> features(tables.shape.pixels());
    const auto read = [&](const std::string& role, StreamKey key) {
        if (!tables.sets.contains(role)) return Examples{};
        const Tables::Set& set = tables.sets.at(role);
        Examples examples{BitMatrix(static_cast<int>(set.rows.size()), tables.shape.pixels()),
                          tables.labelsOf(set)};
        Random random(key);
        for (int row = 0; row < examples.size(); ++row) {
            tables.readFeatures(set, set.rows[row], features);
            for (float& value : features) value = tables.scale.levelOf(value);
            binarize(features, {}, settings[kDataBinarize], random, examples.pixels.row(row));
        }
        return examples;
    };
    const std::filesystem::path source = asPath(settings[kDataSource]);
    DataSet data;
    data.summary.name = fileNameOf(source);
    data.summary.shape = tables.shape;
    data.train = read("training", {seed, Purpose::TrainingData});
    data.validation = read("validation", {seed, Purpose::TestData, 1});
    data.test = read("test", {seed, Purpose::TestData});
    nameLabels(data, tables.labelNames);
    if (!tables.columns.label.empty()) data.labelColumn = tables.columns.label.front();
    data.summary.featureNames = tables.featureNames();
    data.findings = found;
    return data;
}

Matrix loadTableGrey(const Settings& settings, std::uint64_t seed, const std::string& role,
                     std::span<const int> items, const std::stop_token& stop) {
    FileFindings found;
    Tables tables(settings, seed, found, stop);
    const Tables::Set& set = tables.sets.at(role);
    Matrix images(static_cast<int>(items.size()), tables.shape.pixels());
    for (int row = 0; row < images.rows(); ++row) {
        tables.readFeatures(set, set.rows.at(items[row]), images.row(row));
        for (float& value : images.row(row)) value = tables.scale.levelOf(value);
    }
    return images;
}

}  // namespace tempera
