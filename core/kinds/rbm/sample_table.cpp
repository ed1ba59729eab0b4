#include "kinds/rbm/sample_table.h"

#include <fmt/format.h>

#include "formats/arrays/npy.h"
#include "formats/tables/text_cells.h"
#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/rbm_tracks.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {

SampleTable samplesOf(const ArmRecording& arm, Step moment, bool grey) {
    const auto found = arm.frames.find(tracks::kSamples);
    if (found == arm.frames.end()) refuse("this run has no samples of an RBM");
    const Frames& frames = found->second;
    const int end = frames.countUpTo(moment);
    const Step burnIn = isSampling(arm.settings) ? arm.settings.integer("sample.burn_in") : 0;
    const int first = isSampling(arm.settings) ? frames.countUpTo(burnIn) : std::max(0, end - 1);
    if (first >= end)
        refuse("arm \"{}\" has no samples yet: the burn-in lasts {}", arm.name,
               counted(burnIn, "step"));

    SampleTable table{
        .shape = arm.data.shape, .featureNames = arm.data.featureNames, .isGrey = grey};
    for (int index = first; index < end; ++index) {
        const auto& [step, pictures] = frames[index];
        for (int chain = 0; chain < pictures->extent(0); ++chain) {
            table.steps.push_back(step);
            table.chains.push_back(chain + 1);
        }
        for (const std::uint8_t pixel : pictures->as<std::uint8_t>())
            table.pixels.push_back(grey ? tracks::probabilityOfPixel(pixel)
                                        : static_cast<float>(tracks::stateOfPixel(pixel)));
    }
    return table;
}

void writeSamplesAsNpy(const SampleTable& table, const std::filesystem::path& path) {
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
