#include "data/table_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "data/binarize.h"
#include "data/encoder.h"
#include "data/guesses/column_types.h"
#include "data/guesses/column_units.h"
#include "data/guesses/fitted_encoding.h"
#include "data/guesses/grey_range.h"
#include "data/guesses/image_guess.h"
#include "data/reading_checks.h"
#include "data/sequence_weights.h"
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
    if (table.isAlignment || (choice != Along::Columns && !table.itemShape.empty())) return;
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
        std::vector<float> weights;  // Of each row of the table, or none.
    };

    Tables(const Settings& settings, std::uint64_t seed, FileFindings& found,
           const std::stop_token& stop)
        : parts_(readFileParts(settings, found, stop)),
          found_(&found),
          stop_(stop),
          usesLabels_(settings[kDataLabel] != "none") {
        const FilePart& training = parts_.at("training");
        within(training.origin, [&] {
            for (auto& [role, part] : parts_) {
                if (makeGreyIfColour(part.table, settings) && &part == &training)
                    found.note(kDataShape, "The three colours of each pixel are averaged");
            }
            transposeIfWanted(parts_, settings, found);
            encoding = encodingIn(settings).value_or(Encoding());
            columns = encoding.empty() ? tableColumnsOf(training, settings, found)
                                       : placesFor(encoding, training, settings, found);
            if (!encoding.empty()) checkKindsOfColumns(Encoder(encoding), training.table, columns);
        });
        for (const auto& [role, part] : parts_) {
            for (const std::string& doubt : part.table.doubts)
                found.warn("", doubt.substr(0, doubt.size() - 1));
            Set& set = sets[role] = {&part, columnsIn(part), {}};
            keepCompleteRows(set, settings);
            if (part.table.isAlignment) weighSequences(set, settings[kDataIdentity]);
        }
        checkOuterRows(trainingInUse(), found);
        const bool isFitted = encoding.empty();
        if (!isFitted)
            found.note("", "The columns, cuts and shape are those of the model's training set");
        std::optional<Encoding> ofOneRange;
        if (isFitted) ofOneRange = encodingOfOneRange(training, trainingInUse(), settings, found);
        splitOffTestSet(settings[kDataTestShare], seed);
        if (ofOneRange) {
            encoding = *std::move(ofOneRange);
        } else if (isFitted) {
            encoding = within(training.origin,
                              [&] { return encodingByColumn(allInUse(), settings, found); });
        }
        for (const auto& [role, set] : sets) {
            if (isFitted && set.part == &training) continue;
            checkFitOf(encoding, inUse(set), fileNameOf(asPath(set.part->origin)), settings, found);
        }
    }

    // Calls take(levels) for these of the set's rows.
    template <class Take>
    void read(const Set& set, std::span<const int> rows, const Take& take) const {
        const Encoder encoder(encoding);
        EncodedTable table(encoder, set.part->table, set.columns.features);
        std::vector<float> levels(encoding.shape.pixels());
        for (const int row : rows) {
            if (stop_.stop_requested()) throw Cancelled();
            try {
                table.read(row, levels);
            } catch (const InputError& error) {
                throw error.within(set.part->origin + ", " + set.part->table.placeOf(row));
            }
            take(levels);
        }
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
    Encoding encoding;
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

    // By name if it can be, and otherwise by place. A test set may lack the label.
    TableColumns columnsIn(const FilePart& part) const {
        const int width = trainingTable().columns();
        TableColumns own = columns;
        if (auto named = sameColumnsByName(columns, trainingTable(), part.table)) {
            own = *std::move(named);
        } else if (part.table.columns() + std::ssize(own.label) == width && !own.label.empty()) {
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
                refuse("{}: {} is another in the training set; give the columns the same names",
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

    static TableInUse inUse(const Set& set) {
        return {&set.part->table, set.columns.features, set.rows};
    }
    TableInUse trainingInUse() const { return inUse(sets.at("training")); }
    std::vector<TableInUse> allInUse() const {
        std::vector all{trainingInUse()};
        for (const auto& [role, set] : sets) {
            if (role != "training") all.push_back(inUse(set));
        }
        return all;
    }

    void weighSequences(Set& set, double identity) {
        if (identity == 0) return;
        const auto read = std::ssize(set.rows);
        dropCopies(set.part->table, set.rows);
        set.weights = sequenceWeights(set.part->table, set.rows, identity, stop_);
        found_->note(
            kDataIdentity,
            fmt::format("Of the {} in {}, {} differ, and with their weights they count as {}",
                        counted(read, "sequence"), fileNameOf(asPath(set.part->origin)),
                        withCommas(std::ssize(set.rows)),
                        withCommas(std::llround(
                            std::accumulate(set.weights.begin(), set.weights.end(), 0.0)))));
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
            found_->warn(kDataDropIncomplete,
                         fmt::format("Left out {} of {}", counted(dropped, "incomplete row"),
                                     fileNameOf(asPath(set.part->origin))));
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
    return {kDataHeader,   kDataExampleAxis,    kDataEncoding,  kDataLabel,
            kDataDrop,     kDataDropIncomplete, kDataPerColumn, kDataTypes,
            kDataIdentity, kDataExamplesIn,     kDataShape,     kDataOrder,
            kDataRange,    kDataArray,          kDataTest,      kDataTestShare};
}

DataSet loadTableData(const Settings& settings, std::uint64_t seed, FileFindings& found,
                      const std::stop_token& stop) {
    Tables tables(settings, seed, found, stop);
    const UnitLayout layout = tables.encoding.layout();
    const auto read = [&](const std::string& role, StreamKey key) {
        if (!tables.sets.contains(role)) return Examples{};
        const Tables::Set& set = tables.sets.at(role);
        Examples examples{UnitMatrix(0, tables.encoding.shape.pixels(), layout.reals()),
                          tables.labelsOf(set)};
        Random random(key);
        tables.read(set, set.rows, [&](std::span<const float> levels) {
            appendExample(levels, {},
                          layout.isBinary() ? settings[kDataBinarize] : Binarize::Threshold, random,
                          examples);
        });
        if (set.weights.empty()) return examples;
        for (const int row : set.rows) examples.weights.push_back(set.weights[row]);
        return examples;
    };
    DataSet data;
    data.summary.name = fileNameOf(filesOf(settings));
    data.summary.units = layout;
    data.summary.shape = tables.encoding.shape;
    data.train = read("training", {seed, Purpose::TrainingData});
    data.validation = read("validation", {seed, Purpose::TestData, 1});
    data.test = read("test", {seed, Purpose::TestData});
    nameLabels(data, tables.labelNames);
    if (!tables.columns.label.empty()) data.labelColumn = tables.columns.label.front();
    data.summary.featureNames = tables.encoding.unitNames();
    data.summary.encoding = Names({toToml(tables.encoding)});
    checkSets(data, found);
    data.summary.warnings = found.warnings();
    data.findings = found;
    return data;
}

Matrix loadTableGrey(const Settings& settings, std::uint64_t seed, const std::string& role,
                     std::span<const int> items, const std::stop_token& stop) {
    FileFindings found;
    Tables tables(settings, seed, found, stop);
    const Tables::Set& set = tables.sets.at(role);
    Matrix images(static_cast<int>(items.size()), tables.encoding.shape.pixels());
    std::vector<int> rows(items.size());
    std::ranges::transform(items, rows.begin(), [&](int item) { return set.rows.at(item); });
    int next = 0;
    tables.read(set, rows, [&](std::span<const float> levels) {
        std::ranges::copy(levels, images.row(next++).begin());
    });
    return images;
}

}  // namespace tempera
