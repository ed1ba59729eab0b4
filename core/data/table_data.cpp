#include "data/table_data.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <utility>

#include "data/binarize.h"
#include "data/guesses/column_units.h"
#include "data/guesses/image_guess.h"
#include "formats/tables/text_cells.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

void transposeIfWanted(FileParts& parts, const Settings& settings, FileFindings& found) {
    constexpr int kFewestPixels = 256;
    const FilePart& training = parts.at("training");
    const NumberTable& grid = training.grid;
    const bool labelsFitColumns = training.labels && training.labels->rows() == grid.columns() &&
                                  grid.rows() != grid.columns();
    const bool imagesInColumns = grid.rows() >= kFewestPixels && squareSide(grid.rows()) > 0 &&
                                 grid.columns() > 2 * grid.rows() && grid.names.empty() &&
                                 !training.labels &&
                                 squareSide(grid.columns()) + squareSide(grid.columns() - 1) == 0;
    const std::string& choice = settings.text("data.examples_in");
    if (choice != "columns" && !grid.itemShape.empty()) return;
    if (choice == "rows" || (choice == "auto" && !labelsFitColumns && !imagesInColumns)) {
        found.note("data.examples_in", "Each row of the file is an example");
        return;
    }
    for (auto& [role, part] : parts) part.grid = part.grid.transposed();
    found.note("data.examples_in", "Each column of the file is an example");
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
          usesLabels_(settings.text("data.label") != "none"),
          isPerColumn_(settings.flag("data.per_column")) {
        const FilePart& training = parts_.at("training");
        within(training.origin, [&] {
            for (auto& [role, part] : parts_) {
                if (makeGreyIfColour(part.grid, settings) && &part == &training)
                    found.note("data.shape", "The three colours of each pixel are averaged");
            }
            transposeIfWanted(parts_, settings, found);
            columns = tableColumnsOf(training, settings, found);
            if (!isPerColumn_)
                shape = arrangeAsImages(training.grid, columns.features, settings, found);
        });
        for (const auto& [role, part] : parts_) {
            Set& set = sets[role] = {&part, columnsIn(part), {}};
            keepCompleteRows(set, settings);
        }
        if (!isPerColumn_) chooseScale(settings);
        splitOffTestSet(settings.real("data.test_share"), seed);
        if (isPerColumn_) within(training.origin, [&] { makeUnits(); });
    }

    void readFeatures(const Set& set, int row, std::span<float> features) {
        if (stop_.stop_requested()) throw Cancelled();
        row_.resize(set.part->grid.columns());
        set.part->grid.readRow(row, row_);
        if (units_) return units_->read(set.part->grid, set.columns.features, row_, features);
        std::ranges::transform(set.columns.features, features.begin(),
                               [&](int column) { return row_[column]; });
    }

    std::vector<std::string> featureNames() const {
        if (units_) return units_->names();
        std::vector<std::string> names;
        for (const int column : columns.features) {
            if (!trainingGrid().names.empty()) names.push_back(trainingGrid().names[column]);
        }
        return names;
    }

    // Labels of any type become indices into `labelNames`.
    std::vector<int> labelsOf(const Set& set) {
        const bool apart = set.columns.label.empty();
        if (!usesLabels_ || (apart && !set.part->labels)) return {};
        const NumberTable& grid = apart ? *set.part->labels : set.part->grid;
        std::vector<int> places = set.columns.label;
        for (int column = 0; apart && column < grid.columns(); ++column) places.push_back(column);
        if (grid.rows() != set.part->grid.rows())
            refuse("{} has {} but {}", set.part->origin, counted(set.part->grid.rows(), "example"),
                   counted(grid.rows(), "label"));
        std::vector<int> labels;
        for (const int row : set.rows) {
            const auto [known, isNew] =
                labelIndices_.try_emplace(labelAt(grid, row, places), labelNames.size());
            if (isNew) labelNames.push_back(known->first);
            labels.push_back(static_cast<int>(known->second));
        }
        return labels;
    }

    const NumberTable& trainingGrid() const { return parts_.at("training").grid; }

    TableColumns columns;
    ImageShape shape;
    GreyScale scale;
    std::map<std::string, Set> sets;
    std::vector<std::string> labelNames;

private:
    static std::string labelAt(const NumberTable& grid, int row, const std::vector<int>& places) {
        const auto valueAt = [&](int column) { return grid.at(row, column); };
        if (places.size() > 1)
            return std::to_string(std::ranges::max_element(places, {}, valueAt) - places.begin());
        const auto words = grid.words.find(places[0]);
        if (words == grid.words.end() || words->second.empty())
            return fmt::format("{}", valueAt(places[0]));
        return words->second[static_cast<std::size_t>(valueAt(places[0]))];
    }

    // A test set may lack the label.
    TableColumns columnsIn(const FilePart& part) const {
        const int width = trainingGrid().columns();
        TableColumns own = columns;
        if (part.grid.columns() + std::ssize(own.label) == width && !own.label.empty()) {
            for (int& column : own.features)
                column -= column > own.label[0] ? static_cast<int>(own.label.size()) : 0;
            own.label.clear();
        } else if (part.grid.columns() != width) {
            found_->question = "The test set does not fit. Go on without it?";
            found_->answers = {{"Use no test set", "data.test", "none"}};
            refuseSetting(
                "data.test",
                "{} has {}, but the training set has {}; set data.test to another file, or to none",
                part.origin, counted(part.grid.columns(), "column"), withCommas(width));
        }
        for (std::size_t index = 0; index < own.features.size(); ++index) {
            const int column = own.features[index];
            if (!part.grid.faults.contains(column))
                refuseOtherKind(part, column, columns.features[index]);
            if (!part.grid.names.empty() && !trainingGrid().names.empty() &&
                part.grid.names[column] != trainingGrid().names[columns.features[index]])
                refuse("{}: {} is another in the training set; put the columns in the same order",
                       part.origin, columnInWords(part.grid, column));
        }
        return own;
    }

    void refuseOtherKind(const FilePart& part, int column, int inTraining) const {
        const auto words = part.grid.words.find(column);
        const bool hasWords = words != part.grid.words.end();
        const auto refuseAs = [&](const char* fault) {
            refuse("{}, {}: {} holds {}", part.origin, part.grid.placeOf(0),
                   columnInWords(part.grid, column), fault);
        };
        if (hasWords != trainingGrid().words.contains(inTraining))
            refuseAs(hasWords ? "a word, where the training set has numbers"
                              : "no words, unlike the training set");
        if (hasWords && words->second.empty()) refuseAs("too many different words");
    }

    void makeUnits() {
        units_.emplace(trainingGrid(), columns.features, sets.at("training").rows);
        shape = {1, units_->size()};
        found_->note("data.per_column",
                     "Each word has a unit, and a number is on above its column's median");
    }

    void keepCompleteRows(Set& set, const Settings& settings) {
        const NumberTable& grid = set.part->grid;
        std::vector<int> used = set.columns.label;
        used.insert(used.end(), set.columns.features.begin(), set.columns.features.end());
        for (const int column : used) {
            if (!grid.faults.contains(column)) continue;
            found_->question = "Should the column with the bad value be left out?";
            if (&grid == &trainingGrid()) offerToDrop(column, settings, *found_);
            refuse("{}", grid.faults.at(column));
        }
        const bool dropsOthers = settings.flag("data.drop_incomplete");
        row_.resize(grid.columns());
        for (int row = 0; row < grid.rows(); ++row) {
            if (stop_.stop_requested()) throw Cancelled();
            grid.readRow(row, row_);
            const auto gap = std::ranges::find_if(
                used, [&](int column) { return !std::isfinite(row_[column]); });
            if (gap == used.end()) {
                set.rows.push_back(row);
            } else if (!dropsOthers) {
                found_->question = "What should be done about the missing value?";
                found_->answers = {{"Drop incomplete rows", "data.drop_incomplete", true}};
                if (&grid == &trainingGrid()) offerToDrop(*gap, settings, *found_);
                refuseSetting(
                    "data.drop_incomplete",
                    "{}, {}: the value in {} is {}; fill it in, or set data.drop_incomplete = true",
                    set.part->origin, grid.placeOf(row), columnInWords(grid, *gap),
                    std::isnan(row_[*gap]) ? "missing" : "infinite");
            }
        }
        if (set.rows.empty())
            refuse("{}: every row has a missing value; data.drop leaves out columns",
                   set.part->origin);
        if (const auto dropped = grid.rows() - std::ssize(set.rows); dropped > 0)
            found_->note("data.drop_incomplete",
                         fmt::format("Left out {} of {}", counted(dropped, "incomplete row"),
                                     std::filesystem::path(set.part->origin).filename().string()));
    }

    void chooseScale(const Settings& settings) {
        if (const std::vector<double>& range = settings.list("data.range"); !range.empty()) {
            if (range.size() != 2 || range[0] == range[1])
                refuseSetting("data.range",
                              "data.range must be the values for off and for on, such as [0, 255]");
            scale = {static_cast<float>(range[0]), static_cast<float>(range[1])};
        } else {
            scale = observedScale(settings);
        }
        found_->note("data.range",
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
        found_->answers = {{"Split each column at its own median", "data.per_column", true}};
        offerToDrop(column, settings, *found_);
        refuseSetting("data.range",
                      "{}: {} runs from {} to {}, but a usual column from {} to {}, and one range "
                      "serves all; set data.per_column = true, data.drop or data.range",
                      parts_.at("training").origin, columnInWords(trainingGrid(), column),
                      farthest->off, farthest->on, usual.off, usual.on);
    }

    void splitOffTestSet(double share, std::uint64_t seed) {
        if (share == 0) return;
        Set& training = sets.at("training");
        const auto size = static_cast<int>(training.rows.size());
        const int held = std::max(1, static_cast<int>(std::lround(share * size)));
        if (held >= size)
            refuseSetting("data.test_share", "data.test_share = {} leaves nothing to train on",
                          share);
        const std::vector<int> all = std::exchange(training.rows, {});
        Set& test = sets["test"] = training;
        for (const int index : Random({seed, Purpose::Split, 3}).permutation(size))
            (std::ssize(test.rows) < held ? test : training).rows.push_back(all[index]);
        found_->note("data.test_share",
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

DataSet loadTableData(const Settings& settings, std::uint64_t seed, FileFindings& found,
                      const std::stop_token& stop) {
    Tables tables(settings, seed, found, stop);
    const Binarize how =
        settings.text("data.binarize") == "sample" ? Binarize::Sample : Binarize::Threshold;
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
            binarize(features, {}, how, random, examples.pixels.row(row));
        }
        return examples;
    };
    const std::filesystem::path source = settings.text("data.source");
    DataSet data;
    data.summary.name = (source.has_filename() ? source : source.parent_path()).filename().string();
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
