#include "export/formats.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

// XML cannot hold control characters, escaped or not.
QString xmlText(QString text) {
    return text
        .removeIf([](QChar letter) { return letter < ' ' && letter != '\n' && letter != '\t'; })
        .toHtmlEscaped();
}

QByteArray xmpOf(const Sheet& sheet) {
    return QString(R"(<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">%1</rdf:li></rdf:Alt></dc:title>
<dc:description><rdf:Alt><rdf:li xml:lang="x-default">%2</rdf:li></rdf:Alt></dc:description>
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>)")
        .arg(xmlText(sheet.title()), xmlText(sheet.settings))
        .toUtf8();
}

}  // namespace

const Setting& formatSetting() {
    static const Setting kFormat{
        .key = "format",
        .label = "Format",
        .type = SettingType::Choice,
        .fallback = "pdf",
        .choices = {{"pdf", "PDF"},
                    {"svg", "SVG"},
                    {"png", "PNG"},
                    {"csv", "CSV numbers"},
                    {"py", "matplotlib"},
                    {"tex", "LaTeX table"},
                    {"html", "Web page"},
                    {"gif", "GIF video"},
                    {"mp4", "MP4 video"},
                    {"frames", "Numbered PNGs"}},
        .help = "PDF and SVG are vectors with real text. GIF and MP4 need ffmpeg."};
    return kFormat;
}

bool isVideo(std::string_view format) {
    return format == "gif" || format == "mp4" || format == "frames";
}

std::string formatOf(const std::filesystem::path& path) {
    const std::string ending = asText(path.extension());
    const Choice* format = ending.empty() ? nullptr : formatSetting().choice(ending.substr(1));
    if (!format) {
        refuse(
            "the ending of {} names no format; use .pdf, .svg, .png, .csv, .py, .tex, .html, .gif "
            "or .mp4",
            asText(path));
    }
    return format->value;
}

void writeSheet(const Sheet& sheet, std::string_view format, double dotsPerInch,
                const std::filesystem::path& path, const std::stop_token& stop) {
    const auto bytes = [&] {
        if (format == "csv") return toCsv(sheet);
        if (format == "tex") return toLatex(sheet);
        if (format == "png") return toPng(toImage(sheet, dotsPerInch, stop));
        return format == "pdf" ? toPdf(sheet, stop) : toSvg(sheet, stop);
    };
    format == "py" ? writeMatplotlib(sheet, path) : writeFile(path, bytes().toStdString());
}

QByteArray toPdf(const Sheet& sheet, const std::stop_token& stop) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setResolution(static_cast<int>(Sheet::kUnitsPerInch));
    pdf.setPageSize(
        QPageSize(sheet.size / Sheet::kUnitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setTitle(sheet.title());
    pdf.setCreator("Tempera");
    pdf.setDocumentXmpMetadata(xmpOf(sheet));
    QPainter painter(&pdf);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    drawSheet(painter, sheet, true, stop);
    painter.end();
    return buffer.data();
}

QByteArray toSvg(const Sheet& sheet, const std::stop_token& stop) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(static_cast<int>(Sheet::kUnitsPerInch));
    svg.setViewBox(QRectF({}, sheet.size));
    QPainter painter(&svg);
    drawSheet(painter, sheet, true, stop);
    painter.end();

    // The generator takes only whole pixels for a size, and versions of it differ in whether they
    // escape a title, so the head is written here.
    QString text = QString::fromUtf8(buffer.data());
    const QSizeF millimetres = sheet.size * 25.4 / Sheet::kUnitsPerInch;
    const qsizetype body = text.indexOf("<defs>");
    const QString head = QString(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"
 width="%1mm" height="%2mm" viewBox="0 0 %3 %4">
)")
                             .arg(millimetres.width())
                             .arg(millimetres.height())
                             .arg(sheet.size.width())
                             .arg(sheet.size.height());
    text.replace(0, body,
                 head + "<title>" + xmlText(sheet.title()) + "</title>\n<desc>" +
                     xmlText(sheet.settings) + "</desc>\n");
    // Whoever opens it may lack our font.
    text.replace(R"(font-family="Inter")", R"(font-family="Inter, Helvetica, Arial, sans-serif")");
    text.replace(R"(font-family="STIX")", R"(font-family="STIX, Times New Roman, serif")");
    return text.toUtf8();
}

}  // namespace tempera
