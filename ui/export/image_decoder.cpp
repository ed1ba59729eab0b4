#include "export/image_decoder.h"

#include <QImageReader>

#include "data/image_folder.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

// Drawings are left out: they have no pixels, and their text would need fonts and a display.
class PixelReader : public QImageReader {
public:
    explicit PixelReader(const std::filesystem::path& file)
        : QImageReader(QString::fromStdString(asText(file))) {
        setDecideFormatFromContent(true);
        setAutoTransform(true);
    }

    bool hasPixels() const {
        return !format().isEmpty() && !format().startsWith("svg") && format() != "pdf";
    }
};

std::optional<ImageShape> shapeOfImage(const std::filesystem::path& file) {
    const PixelReader reader(file);
    QSize size = reader.hasPixels() ? reader.size() : QSize();
    if (size.isEmpty()) return std::nullopt;
    if (reader.transformation().testFlag(QImageIOHandler::TransformationRotate90)) size.transpose();
    return ImageShape{size.height(), size.width()};
}

std::vector<std::uint8_t> greyLevelsOf(const std::filesystem::path& file, ImageShape shape) {
    PixelReader reader(file);
    const QImage read = reader.hasPixels() ? reader.read() : QImage();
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
    constexpr int kMostMegabytes = 1024;  // Qt's own limit would refuse a phone's photograph.
    QImageReader::setAllocationLimit(kMostMegabytes);
    setImageDecoder({shapeOfImage, greyLevelsOf});
}

}  // namespace tempera
