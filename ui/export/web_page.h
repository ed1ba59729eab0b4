#pragma once

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>

#include "export/figure_spec.h"

namespace tempera {

// One HTML file that plays recorded pictures, with the script of resources/web, whose comments give
// the form of its content. Drawing is slow, and for any thread, as drawSheet() is.
class WebPage {
public:
    static constexpr double kUsualBytes = 9e6;

    explicit WebPage(std::stop_token stop) : stop_(std::move(stop)) {}

    struct Film {
        Step from = 0;
        Step to = 0;
        int mostFrames = 2;
        double mostBytes = 0;  // Frames are left out to keep within this, but never the two ends.
    };
    // The panels at recorded points, as the script's Frames; and their titles and help.
    QJsonArray record(const std::vector<PanelChoice>& panels, const Scene& scene, const Film& film);
    static QJsonArray describe(const std::vector<PanelChoice>& panels, const Scene& scene);

    double bytes() const { return bytes_; }
    QByteArray toHtml(const QString& title, QJsonObject content) const;

private:
    int pictureOf(const Figure& figure, QSizeF size);

    std::stop_token stop_;
    QJsonArray pictures_;
    QHash<QString, int> known_;
    double bytes_ = 0;
};

QString dataUrlOf(const QImage& image, int quality);

// A page that plays a run.
QByteArray toWebPage(const FigureSpec& spec, const Recording& recording,
                     const std::stop_token& stop);

}  // namespace tempera
