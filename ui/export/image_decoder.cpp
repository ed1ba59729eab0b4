#include "export/image_decoder.h"

#include <QImageReader>

#include "data/image_folder.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

std::optional<ImageShape> shapeOfImage(const std::filesystem::path& file) {
    QImageReader reader(QString::fromStdString(asText(file)));
    reader.setDecideFormatFromContent(true);
    const QSize size = reader.size();
    return size.isEmpty() ? std::nullopt : std::optional(ImageShape{size.height(), size.width()});
}

std::vector<std::uint8_t> greyLevelsOf(const std::filesystem::path& file, ImageShape shape) {
    QImageReader reader(QString::fromStdString(asText(file)));
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const QImage read = reader.read();
    if (read.isNull())
        refuse("{} cannot be read as an image ({}); mend or remove it", asText(file),
               reader.errorString().toStdString());
    const QImage image =
        read.convertToFormat(QImage::Format_ARGB32)
            .scaled(shape.columns, shape.rows, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .convertToFormat(QImage::Format_ARGB32);
    std::vector<std::uint8_t> levels;
    levels.reserve(shape.pixels());
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            // As on white paper.
            const QRgb pixel = image.pixel(column, row);
            levels.push_back(
                static_cast<std::uint8_t>(255 - (255 - qGray(pixel)) * qAlpha(pixel) / 255));
        }
    }
    return levels;
}

}  // namespace

void installImageDecoder() {
    setImageDecoder({shapeOfImage, greyLevelsOf});
}

}  // namespace tempera
