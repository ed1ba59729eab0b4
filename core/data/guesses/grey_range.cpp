#include "data/guesses/grey_range.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "data/guesses/column_roles.h"
#include "data/guesses/column_types.h"
#include "data/guesses/column_units.h"

namespace tempera {

const ListKey kDataRange(
    {.key = "data.range",
     .label = "Off and on",
     .fallback = std::vector<double>{},
     .automatic = "guessed",
     .least = -1e30,
     .most = 1e30,
     .help = "The values that mean off and on, such as [0, 255]; [255, 0] inverts. If empty, "
             "they are guessed."});

namespace {

// MovieLens has a user, an item, a rating and a time in seconds since 1970.
bool areRatings(const std::vector<GreyScale>& spans) {
    return spans.size() == 4 && spans[2].off >= 0 && spans[2].on <= 10 && spans[3].off > 1e8F;
}

// The span of a usual column, if one range for all would be far wider: an age among votes would
// turn every vote off.
std::optional<GreyScale> usualAmongUnlike(const FilePart& training,
                                          const std::vector<GreyScale>& spans) {
    const auto sizeOf = [](GreyScale span) { return double{span.on} - span.off; };
    std::vector<GreyScale> varying;
    std::ranges::copy_if(spans, std::back_inserter(varying), sizeOf);
    if (varying.empty()) return std::nullopt;
    std::ranges::sort(varying, {}, sizeOf);
    const GreyScale usual = varying[(varying.size() - 1) / 2];
    if (4 * sizeOf(usual) >= sizeOf({std::ranges::min(spans, {}, &GreyScale::off).off,
                                     std::ranges::max(spans, {}, &GreyScale::on).on}))
        return std::nullopt;
    if (areRatings(spans)) {
        refuse(
            "{} is a list of ratings, with a user, an item, a rating and a time, which Tempera "
            "does not read; pivot it to a row for each user and a column for each item",
            training.origin);
    }
    return usual;
}

[[noreturn]] void refuseUnlikeColumns(const FilePart& training, std::span<const int> columns,
                                      const std::vector<GreyScale>& spans, GreyScale usual,
                                      const Settings& settings, FileFindings& found) {
    const auto reach = [&](GreyScale span) {
        return std::max(double{span.on} - usual.on, double{usual.off} - span.off);
    };
    const auto farthest = std::ranges::max_element(spans, {}, reach);
    const int column = columns[farthest - spans.begin()];
    found.question = "What should be done with the column on another scale?";
    found.answers = {{"Give each column its own type", kVisibleUnits.key, "by-column"},
                     {"Split each column at its own median", kDataPerColumn.key, true}};
    offerToDrop(column, settings, found);
    refuseSetting(kDataRange,
                  "{}: {} runs from {} to {}, but a usual column from {} to {}, and one range "
                  "serves all; set model.visible = by-column, data.per_column = true, data.drop or "
                  "data.range",
                  training.origin, columnInWords(training.table, column), farthest->off,
                  farthest->on, usual.off, usual.on);
}

}  // namespace

std::vector<GreyScale> spansOf(const NumberTable& table, std::span<const int> columns,
                               std::span<const int> rows) {
    constexpr float kLargest = std::numeric_limits<float>::max();
    std::vector spans(columns.size(), GreyScale{kLargest, -kLargest});
    std::vector<float> values(table.columns());
    for (const int row : rows) {
        table.readRow(row, values);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const float value = values[columns[index]];
            spans[index] = {std::min(spans[index].off, value), std::max(spans[index].on, value)};
        }
    }
    return spans;
}

std::optional<GreyScale> rangeFor(const FilePart& training, std::span<const int> columns,
                                  const std::vector<GreyScale>& spans, bool areImages,
                                  const Settings& settings, FileFindings& found) {
    if (const std::vector<double>& range = settings[kDataRange]; !range.empty()) {
        if (range.size() != 2 || range[0] == range[1])
            refuseSetting(kDataRange,
                          "data.range must be the values for off and for on, such as [0, 255]");
        return GreyScale{static_cast<float>(range[0]), static_cast<float>(range[1])};
    }
    const float least = std::ranges::min(spans, {}, &GreyScale::off).off;
    const float most = std::ranges::max(spans, {}, &GreyScale::on).on;
    if (const auto usual = areImages ? std::nullopt : usualAmongUnlike(training, spans)) {
        if (settings[kVisibleUnits] == VisibleUnits::Auto) return std::nullopt;
        refuseUnlikeColumns(training, columns, spans, *usual, settings, found);
    }
    // Answers from 1 to 5 are not dark pixels of 0 to 16.
    const GreyScale usual = GreyScale::covering(least, most);
    const float middle = usual.off / 2 + usual.on / 2;
    return least == most || (least < middle && most > middle && (areImages || most <= 1))
               ? usual
               : GreyScale{least, most};
}

}  // namespace tempera
