#include "data/guesses/fitted_encoding.h"

#include "data/guesses/column_types.h"
#include "data/guesses/column_units.h"
#include "data/guesses/grey_range.h"
#include "data/guesses/image_guess.h"
#include "system/input_error.h"

namespace tempera {
namespace {

Encoding withNamedFeatures(const TableInUse& training) {
    const NumberTable& table = *training.table;
    Encoding encoding;
    for (const int column : training.columns) {
        if (table.ones.contains(column) && !table.words.contains(column))
            encoding.ones[static_cast<int>(encoding.features.size())] = table.ones.at(column);
        encoding.features.push_back(table.names.empty() ? "" : table.names[column]);
    }
    return encoding;
}

}  // namespace

std::optional<Encoding> encodingOfOneRange(const FilePart& part, const TableInUse& training,
                                           const Settings& settings, FileFindings& found) {
    const auto holdsWords = [&](int column) { return part.table.words.contains(column); };
    if (settings[kDataPerColumn] || settings[kVisibleUnits] > VisibleUnits::Binary ||
        std::ranges::any_of(training.columns, holdsWords))
        return std::nullopt;
    Encoding encoding = withNamedFeatures(training);
    const std::size_t notesBefore = found.notes.size();
    std::vector<int> drawn(training.columns.begin(), training.columns.end());
    encoding.shape =
        within(part.origin, [&] { return arrangeAsImages(part.table, drawn, settings, found); });
    for (const int column : drawn) {
        const auto place = std::ranges::lower_bound(training.columns, column);
        encoding.units.push_back({static_cast<int>(place - training.columns.begin())});
    }
    const bool areImages = encoding.shape.rows > 1;
    const auto spans = spansOf(part.table, training.columns, training.rows);
    encoding.scale = rangeFor(part, training.columns, spans, areImages, settings, found);
    if (!encoding.scale) {
        found.notes.resize(notesBefore);
        return std::nullopt;
    }
    found.note(kDataRange, fmt::format("A value of {} is off, and {} is on", encoding.scale->off,
                                       encoding.scale->on));
    checkOneRange(training, spans, encoding, settings, found);
    found.suitsTypes = !areImages && hasManyValues(training);
    if (found.suitsTypes)
        found.note(kVisibleUnits,
                   "The units are binary; a type for each column would keep all values");
    return encoding;
}

Encoding encodingByColumn(std::span<const TableInUse> sets, const Settings& settings,
                          FileFindings& found) {
    const TableInUse& training = sets[0];
    Encoding encoding = withNamedFeatures(training);
    VisibleUnits choice = settings[kVisibleUnits];
    if (settings[kDataPerColumn] && choice <= VisibleUnits::Binary) {
        encoding.units = unitsByColumn(*training.table, training.columns, training.rows);
        encoding.shape = {1, encoding.unitCount()};
        found.note(kDataPerColumn,
                   "Each word has a unit, and a number is on above its column's median");
        checkCuts(training, encoding, found);
        return encoding;
    }
    const bool isGuess = choice == VisibleUnits::Auto && !training.table->isAlignment;
    if (choice == VisibleUnits::Auto)
        choice = isGuess ? VisibleUnits::ByColumn : VisibleUnits::Categorical;
    fitColumnTypes(sets, choice, settings, encoding, found);
    const std::string types = typesInWords(encoding.unitCount(), encoding.layout());
    if (isGuess) {
        found.suitsTypes = true;
        found.warn(kVisibleUnits,
                   "One cut cannot serve all columns, so each has a type of its own: " + types);
    } else {
        found.note(kVisibleUnits, "It has " + types);
    }
    return encoding;
}

}  // namespace tempera
