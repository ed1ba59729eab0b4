#include "widgets/clipboard.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

#include "export/formats.h"

namespace tempera {

void copyToClipboard(const Sheet& sheet, const std::string& format, double dotsPerInch, Jobs& jobs,
                     Messages& messages) {
    jobs.enqueue(
        [=](const std::stop_token& stop) -> std::pair<QImage, QByteArray> {
            if (format == "csv" || format == "tex")
                return {{}, format == "csv" ? toCsv(sheet) : toLatex(sheet)};
            return {toImage(sheet, dotsPerInch, stop), toSvg(sheet, stop)};
        },
        [&messages](const std::pair<QImage, QByteArray>& drawn) {
            auto* content = new QMimeData;
            if (drawn.first.isNull()) {
                content->setText(QString::fromUtf8(drawn.second));
            } else {
                content->setImageData(drawn.first);
                content->setData("image/svg+xml", drawn.second);
            }
            QApplication::clipboard()->setMimeData(content);
            messages.inform("Copied to the clipboard.");
        },
        [&messages](const Failure& failure) { messages.alarm(failure.message); });
}

}  // namespace tempera
