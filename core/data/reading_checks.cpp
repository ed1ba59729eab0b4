#include "data/reading_checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "data/guesses/column_roles.h"
#include "data/guesses/column_units.h"
#include "data/guesses/grey_range.h"
#include "data/sources.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

// Enough to know the usual values of each column.
std::vector<int> someOf(std::span<const int> rows) {
    constexpr std::size_t kRowsSeen = 2000;
    std::vector<int> some;
    for (std::size_t place = 0; place < rows.size(); place += 1 + rows.size() / kRowsSeen)
        some.push_back(rows[place]);
    return some;
}

// It lies a whole span beyond the other rows, or has a fraction among whole numbers.
bool isOddIn(const NumberTable& table, int column, int row, const std::vector<int>& others) {
    const float value = table.at(row, column);
    GreyScale span{HUGE_VALF, -HUGE_VALF};
    bool areWhole = true;
    for (const int other : others) {
        const float usual = table.at(other, column);
        span = {std::min(span.off, usual), std::max(span.on, usual)};
        areWhole = areWhole && usual == std::floor(usual);
    }
    const float beyond = std::max(value - span.on, span.off - value);
    return (beyond > 0 && beyond >= span.on - span.off) || (areWhole && value != std::floor(value));
}

// Whole values, unless there are none but others.
std::set<float> wholeValuesOf(const TableInUse& use) {
    std::set<float> values;
    for (const int row : someOf(use.rows)) {
        for (const int column : use.columns) {
            const float value = use.table->at(row, column);
            if (value != std::floor(value)) return {};
            values.insert(value);
        }
    }
    return values;
}

void checkMeasures(const Encoding& encoding, const TableInUse& other,
                   const std::vector<GreyScale>& spans, const std::string& name,
                   FileFindings& found) {
    constexpr double kAllFar = 3;  // In standard deviations.
    constexpr double kOneFar = 50;
    constexpr std::size_t kFewestRows = 8;
    for (const auto& [feature, by, isWhole] : encoding.measures) {
        const auto [least, most] = spans[feature];
        const double low = (least - by.mean) / by.sd;
        const double high = (most - by.mean) / by.sd;
        const bool areAllFar =
            other.rows.size() >= kFewestRows && (low > kAllFar || high < -kAllFar);
        if (least > most || (!areAllFar && std::max(high, -low) < kOneFar)) continue;
        found.warn("", fmt::format(
                           "In {}, {} runs from {} to {}, where the training set has a mean "
                           "of {:.4g} and a standard deviation of {:.4g}. It may be in other units",
                           name, columnInWords(*other.table, other.columns[feature]), least, most,
                           by.mean, by.sd));
        return;
    }
}

void checkWords(const std::map<int, std::set<std::string>>& words, const TableInUse& other,
                const std::string& name, FileFindings& found) {
    for (const auto& [feature, known] : words) {
        const int column = other.columns[feature];
        if (!other.table->words.contains(column)) continue;
        std::set<std::string> unknown;
        for (const int row : other.rows) {
            const float index = other.table->at(row, column);
            if (std::isnan(index)) continue;
            const std::string& word = other.table->wordFor(column, index);
            if (!known.contains(word)) unknown.insert(word);
        }
        // Of two words, one has no unit.
        if (unknown.size() <= (known.size() == 1 ? 1U : 0U)) continue;
        found.warn("", fmt::format("In {}, {} has no unit for {:.80}", name,
                                   columnInWords(*other.table, column),
                                   fmt::format("\"{}\"", fmt::join(unknown, "\", \""))));
    }
}

}  // namespace

void checkOuterRows(const TableInUse& training, FileFindings& found) {
    constexpr std::size_t kFewestRows = 8;
    const auto& [table, columns, rows] = training;
    if (rows.size() < kFewestRows || !table->itemShape.empty()) return;
    const std::vector<int> inner = someOf(rows.subspan(1, rows.size() - 2));
    const auto isOdd = [&](int row) {
        std::size_t odd = 0;
        std::size_t numeric = 0;
        for (const int column : training.columns) {
            if (training.table->words.contains(column)) continue;
            ++numeric;
            odd += isOddIn(*training.table, column, row, inner) ? 1 : 0;
        }
        const auto valueAt = [&](int column) { return training.table->at(row, column); };
        const bool rises = std::ranges::adjacent_find(training.columns, std::greater_equal(),
                                                      valueAt) == training.columns.end();
        return odd > 0 && (2 * odd >= numeric || (rises && numeric > 2));
    };
    if (isOdd(rows.front())) {
        found.warn(
            table->lines.empty() ? std::string_view() : kDataHeader,
            fmt::format("The first row, {}, is unlike the others, and is learned too. It may "
                        "be a header",
                        table->placeOf(rows.front())));
    }
    if (isOdd(rows.back())) {
        found.warn("",
                   fmt::format("The last row, {}, is unlike the others, and is learned too. If it "
                               "holds totals, delete it",
                               table->placeOf(rows.back())));
    }
}

void checkOneRange(const TableInUse& training, const std::vector<GreyScale>& spans,
                   const Encoding& encoding, const Settings& settings, FileFindings& found) {
    if (settings[kDataBinarize] != Binarize::Threshold) return;
    const auto isOn = [&](float value) { return encoding.scale->levelOf(value) > 0.5F; };
    std::int64_t varying = 0;
    std::vector<int> blanked;
    for (std::size_t feature = 0; feature < spans.size(); ++feature) {
        const auto [least, most] = spans[feature];
        varying += least < most ? 1 : 0;
        if (least < most && isOn(least) == isOn(most)) blanked.push_back(training.columns[feature]);
    }
    const float cut = encoding.scale->off / 2 + encoding.scale->on / 2;
    // The faint edges of images are lost to any cut, and their grey levels are meant to merge.
    const bool areImages = encoding.shape.rows > 1;
    if (std::ssize(blanked) > (areImages ? varying / 2 : 0)) {
        found.warn(kDataRange,
                   fmt::format("The cut at {} makes {} of the {} that vary constant, "
                               "first {}",
                               cut, withCommas(std::ssize(blanked)), counted(varying, "column"),
                               columnInWords(*training.table, blanked.front())));
    } else if (!areImages && settings[kDataRange].empty()) {
        const std::set<float> values = wholeValuesOf(training);
        if (values.size() <= 2) return;
        found.warn(
            kDataRange,
            fmt::format("The columns take {} from {} to {}, and the cut at {} merges them into "
                        "two",
                        counted(std::ssize(values), "whole value"), *values.begin(),
                        *values.rbegin(), cut));
    }
}

void checkCuts(const TableInUse& training, const Encoding& encoding, FileFindings& found) {
    const std::vector<int> rows = someOf(training.rows);
    for (const auto& [feature, word, lastOff, isBit] : encoding.units) {
        if (!word.empty()) continue;
        const int column = training.columns[feature];
        std::size_t below = 0;
        std::size_t above = 0;
        for (const int row : rows) {
            below += training.table->at(row, column) < lastOff ? 1 : 0;
            above += training.table->at(row, column) > lastOff ? 1 : 0;
        }
        if (10 * above >= rows.size() || below <= 2 * above) continue;
        found.warn(
            kDataPerColumn,
            fmt::format(
                "Few values of {} are over its median, {}, so its cut merges the common ones. "
                "If the large ones stand for missing answers, leave those cells empty",
                columnInWords(*training.table, column), lastOff));
    }
}

void checkFitOf(const Encoding& encoding, const TableInUse& other, const std::string& name,
                const Settings& settings, FileFindings& found) {
    constexpr std::size_t kFewestRows = 8;  // Fewer may all lie on one side of a cut by chance.
    const std::vector<GreyScale> spans = spansOf(*other.table, other.columns, other.rows);
    std::map<int, std::set<std::string>> words;
    std::int64_t numbers = 0;
    std::vector<int> strange;
    for (const auto& [feature, word, lastOff, isBit] : encoding.units) {
        const auto [least, most] = spans[feature];
        if (!word.empty()) {
            words[feature].insert(word);
            continue;
        }
        numbers += least < most ? 1 : 0;
        const auto isOn = [&, cut = lastOff](float value) {
            return encoding.scale ? encoding.scale->levelOf(value) > 0.5F : value > cut;
        };
        if (least < most && isOn(least) == isOn(most)) strange.push_back(other.columns[feature]);
    }
    checkMeasures(encoding, other, spans, name, found);
    const float least = std::ranges::min(spans, {}, &GreyScale::off).off;
    const float most = std::ranges::max(spans, {}, &GreyScale::on).on;
    const auto isFar = [&](float value) {
        const auto [off, on] = *encoding.scale;
        return std::abs(value - (off / 2 + on / 2)) >= 1.5F * std::abs(on - off);
    };
    if (other.rows.size() >= kFewestRows && 2 * std::ssize(strange) > numbers) {
        found.warn("",
                   fmt::format(
                       "In {}, the cuts make {} of the {} that vary constant. It may be on another "
                       "scale than the training set",
                       name, withCommas(std::ssize(strange)), counted(numbers, "column")));
    } else if (encoding.scale && settings[kDataRange].empty() && (isFar(least) || isFar(most))) {
        found.warn(
            "", fmt::format(
                    "In {}, the values run from {} to {}, where {} is off and {} is on. It may be "
                    "on another scale than the training set",
                    name, least, most, encoding.scale->off, encoding.scale->on));
    }
    checkWords(words, other, name, found);
}

void checkSets(const DataSet& data, FileFindings& found) {
    for (const char* name : {"validation", "test"}) {
        const UnitMatrix& held = data.part(name).pixels;
        if (held.rows() > 1 && held == data.train.pixels) {
            found.warn(kDataTest,
                       fmt::format("The {} set equals the training set, so it cannot show "
                                   "overfitting",
                                   name));
        }
    }
    std::map<std::string, std::string> firstSpelling;
    for (const std::string& name : data.summary.labelNames.all()) {
        const auto [first, isNew] = firstSpelling.try_emplace(caseFolded(name), name);
        // Single letters, as of handwriting, are classes in both cases.
        if (isNew || name.size() == 1) continue;
        found.warn(kDataLabel,
                   fmt::format("The classes \"{:.40}\" and \"{:.40}\" differ only in case, "
                               "and are kept apart",
                               first->second, name));
        break;
    }
}

}  // namespace tempera
