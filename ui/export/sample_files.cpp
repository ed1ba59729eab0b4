#include "export/sample_files.h"

#include <QImage>

#include <cmath>

#include "data/row_writer.h"
#include "export/sheet.h"
#include "kinds/rbm/uses/drawing.h"
#include "kinds/rbm/uses/use_settings.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

void paintSample(QImage& image, QPoint corner, const SampleTable& table, std::int64_t sample) {
    const auto levels =
        std::span(table.pixels).subspan(sample * table.shape.pixels(), table.shape.pixels());
    std::vector<float> grey(levels.begin(), levels.end());
    if (table.decoder && table.shape.rows == 1)
        refuse("these samples are rows of a table, and no pictures; write them as .csv or .npy");
    if (table.decoder) table.decoder->greyOf(levels, grey);
    auto value = grey.begin();
    for (int row = 0; row < table.shape.rows; ++row) {
        uchar* line = image.scanLine(corner.y() + row) + corner.x();
        for (int column = 0; column < table.shape.columns; ++column)
            line[column] = static_cast<uchar>(std::lround(255 * *value++));
    }
}

// Nearly square, with a grey line between the samples.
QImage contactSheet(const SampleTable& table) {
    constexpr int kLineGrey = 128;
    const QSize cell(table.shape.columns + 1, table.shape.rows + 1);
    const auto count = static_cast<int>(table.rows());
    const int across = std::clamp(
        static_cast<int>(std::ceil(std::sqrt(1.0 * count * cell.height() / cell.width()))), 1,
        count);
    QImage sheet(across * cell.width() + 1, divideRoundingUp(count, across) * cell.height() + 1,
                 QImage::Format_Grayscale8);
    if (sheet.isNull()) refuse("there are too many samples for one picture; write them as .npy");
    sheet.fill(kLineGrey);
    for (int sample = 0; sample < count; ++sample)
        paintSample(sheet,
                    {sample % across * cell.width() + 1, sample / across * cell.height() + 1},
                    table, sample);
    return sheet;
}

void writePicture(const QImage& image, const std::filesystem::path& path) {
    const QByteArray bytes = toPng(image);
    writeFile(path, {bytes.data(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace

void writeSamples(const SampleTable& table, const std::filesystem::path& path) {
    const std::string ending = asText(path.extension());
    if (ending == ".npy") {
        writeSamplesAsNpy(table, path);
    } else if (ending == ".csv") {
        writeSamplesAsCsv(table, path);
    } else if (ending == ".png") {
        writePicture(contactSheet(table), path);
    } else if (ending.empty()) {
        makeFolder(path);
        for (const auto& entry : std::filesystem::directory_iterator(path)) {
            if (fileNameOf(entry.path()).starts_with("chain"))
                refuse("{} already holds samples, which these would mix with; choose a new folder",
                       asText(path));
        }
        QImage image(table.shape.columns, table.shape.rows, QImage::Format_Grayscale8);
        for (std::int64_t sample = 0; sample < table.rows(); ++sample) {
            paintSample(image, {}, table, sample);
            writePicture(image,
                         path / asPath(fmt::format("chain{:03}-step{:09}.png", table.chains[sample],
                                                   table.steps[sample])));
        }
    } else {
        refuse(
            "samples are written as .npy, .csv, .png or a folder with no ending, and {} is none of "
            "these",
            asText(path));
    }
}

Evaluation writeFreshSamples(const TrainedModel& model, const Settings& given,
                             const std::filesystem::path& path, ThreadPool& pool, WorkDone& work) {
    constexpr std::int64_t kMostInPicture = 10'000;
    const DataSummary& data = model.training.summary;
    const auto decoder = Decoder::of(data);
    if (path.extension() != ".png" || data.bottomShape().rows == 1) {
        RowWriter writer(path, decoder->columnsToWrite(given.find(kDrawsMeans).value_or(false)),
                         decoder->isAlignment());
        Evaluation result =
            drawSamples(model, given, pool, work, [&](auto levels) { writer.writeLevels(levels); });
        writer.commit();
        return result;
    }
    if (given.find(kDrawCount) > kMostInPicture)
        refuseSetting(kDrawCount, "one picture holds at most 10,000 samples; write them as .npy");
    SampleTable table{.shape = data.bottomShape(),
                      .decoder = data.bottomUnits().isBinary() ? nullptr : decoder};
    Evaluation result = drawSamples(model, given, pool, work, [&](std::span<const float> levels) {
        table.steps.push_back(0);
        table.pixels.insert(table.pixels.end(), levels.begin(), levels.end());
    });
    writeSamples(table, path);
    return result;
}

}  // namespace tempera
