#pragma once

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

#include "export/sheet.h"

namespace tempera {

// A4 pages that are filled from the top. Nothing is split between two unless it is longer than one.
class Paper {
public:
    Paper(const QString& title, std::stop_token stop);

    double width() const { return area_.width(); }
    const Style& style() const { return style_; }

    // `keep` is the room that must be left under it on the same page.
    void text(QTextDocument& document, const QColor& colour, double keep = 0);
    void words(const QString& plain, const QFont& font, const QColor& colour, double keep = 0);
    void figures(const Sheet& sheet);
    void ruledLines(int count);
    void turnPage() { makeRoom(area_.height()); }
    void gap(double ems) { top_ += ems * style_.em(); }

    QByteArray finish();

private:
    void makeRoom(double height);
    void drawFooter();

    QString title_;
    std::stop_token stop_;
    Style style_ = Style::light();
    QBuffer buffer_;
    QPdfWriter pdf_;
    QPainter painter_;
    QRectF area_;
    double top_ = 0;
    int page_ = 1;
};

}  // namespace tempera
