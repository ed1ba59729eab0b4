

#include "kinds/rbm/sample_table.h"

#include <fmt/format.h>

#include <iterator>

#include "data/row_writer.h"
#include "formats/arrays/npy.h"
#include "formats/tables/text_cells.h"
#include "kinds/rbm/methods/method.h"
#include "kinds/rbm/recorders/pictures.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

// In the data's own terms. A table says where each row is from, and an array does not.
void writeDecoded(const SampleTable& table, const std::filesystem::path& path, bool hasOrigins) {
    const std::vector<Decoder::Column> own = table.decoder->columnsToWrite(table.isGrey);
    std::vector<Decoder::Column> columns = own;
    if (hasOrigins) columns.insert(columns.begin(), {{.name = "step"}, {.name = "chain"}});
    RowWriter writer(path, columns);
    const std::size_t width = table.shape.pixels();
    for (std::int64_t row = 0; row < table.rows(); ++row) {
        std::vector<float> values;
        if (hasOrigins)
            values = {static_cast<float>(table.steps[row]), static_cast<float>(table.chains[row])};
        std::ranges::transform(own, std::back_inserter(values), [&](const Decoder::Column& column) {
            return Decoder::valueOf(column, std::span(table.pixels).subspan(row * width, width));
        });
        writer.write(values);
    }
    writer.commit();
}

}  // namespace

SampleTable samplesOf(const ArmRecording& arm, Step moment, bool grey) {
    if (!arm.findFrames(frames::kSamples)) refuse("this run has no samples of an RBM");
    auto kept = arm.allFrames(frames::kSamples, moment);
    const Step burnIn = arm.settings.find(kSampleBurnIn).value_or(0);
    const Step first = isSampling(arm.settings) || kept.empty() ? burnIn + 1 : kept.back().step;
    std::erase_if(kept, [&](const auto& pictures) { return pictures.step < first; });
    if (kept.empty())
        refuse("arm \"{}\" has no samples yet: the burn-in lasts {}", arm.name,
               counted(burnIn, "step"));

    SampleTable table{
        .shape = arm.data.bottomShape(), .featureNames = arm.data.featureNames, .isGrey = grey};
    if (!arm.data.bottomUnits().isBinary()) table.decoder = Decoder::of(arm.data);
    for (const FrameView<std::uint8_t>& pictures : kept) {
        for (int chain = 0; chain < pictures.extent(0); ++chain) {
            table.steps.push_back(pictures.step);
            table.chains.push_back(chain + 1);
        }
        std::ranges::copy(levelsOfPictures(pictures.values, arm.data,
                                           grey ? Pixels::Probabilities : Pixels::States),
                          std::back_inserter(table.pixels));
    }
    return table;
}

void writeSamplesAsNpy(const SampleTable& table, const std::filesystem::path& path) {
    if (table.decoder) {
        writeDecoded(table, path, false);
        return;
    }
    const Array::Shape shape{table.rows(), table.shape.pixels()};
    const Array array =
        table.isGrey
            ? Array{shape, table.pixels}
            : Array{shape, std::vector<std::uint8_t>(table.pixels.begin(), table.pixels.end())};
    const auto bytes = array.bytes();
    writeFile(
        path,
        npyHeader(array, shape).append(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

void writeSamplesAsCsv(const SampleTable& table, const std::filesystem::path& path) {
    if (table.decoder) {
        writeDecoded(table, path, true);
        return;
    }
    std::string text = "step,chain";
    const auto out = std::back_inserter(text);
    for (int pixel = 0; pixel < table.shape.pixels(); ++pixel) {
        const bool isNamed = !table.featureNames.empty() && !table.featureNames[pixel].empty();
        text +=
            ',' + (isNamed ? asCsvCell(table.featureNames[pixel]) : fmt::format("pixel{}", pixel));
    }
    auto value = table.pixels.begin();
    for (std::int64_t row = 0; row < table.rows(); ++row) {
        fmt::format_to(out, "\r\n{},{}", table.steps[row], table.chains[row]);
        for (int pixel = 0; pixel < table.shape.pixels(); ++pixel)
            fmt::format_to(out, ",{:.3g}", *value++);
    }
    writeFile(path, text + "\r\n");
}

}  // namespace tempera
