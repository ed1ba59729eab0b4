#include "system/utf8.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <utility>

#include "system/input_error.h"

namespace tempera {

bool isUtf8(std::string_view bytes) {
    return QByteArrayView(bytes).isValidUtf8();
}

std::string asUtf8(std::string_view bytes) {
    if (isUtf8(bytes)) return std::string(bytes);
    thread_local QStringDecoder windows("windows-1252");
    if (!windows.isValid())
        refuse("this build of Qt cannot read Windows-1252; save the file as UTF-8");
    return QString(windows(QByteArrayView(bytes))).toStdString();
}

std::string asUtf8(const std::u32string& letters) {
    return QString::fromStdU32String(letters).toStdString();
}

struct UnicodeDecoder::Converters {
    QStringDecoder from;
    QStringEncoder to{QStringEncoder::Utf8};
};

UnicodeDecoder::UnicodeDecoder() = default;
UnicodeDecoder::~UnicodeDecoder() = default;

std::string UnicodeDecoder::decode(std::string chunk) {
    if (std::exchange(isAtStart_, false)) {
        const auto encoding = QStringConverter::encodingForData(chunk);
        if (encoding == QStringConverter::Utf8) return chunk.erase(0, 3);
        if (encoding)
            converters_ = std::make_unique<Converters>(Converters{QStringDecoder(*encoding)});
    }
    if (!converters_) return chunk;
    auto& [from, to] = *converters_;
    // The half of a character that the converters still hold at the end shows before a blank.
    const bool endsMidway = chunk.empty() && QByteArray(to(u" ")) != " ";
    const QByteArray text = to(QString(from(QByteArrayView(chunk))));
    if (endsMidway || from.hasError() || to.hasError() || chunk.size() % 2 != 0)
        refuse("it is damaged or cut short: it is not valid {}; save it again as UTF-8",
               from.name());
    return text.toStdString();
}

}  // namespace tempera
