#pragma once

#include <QPainter>

#include "figure/style.h"

namespace tempera {

// A painter with a style: the few strokes that all parts of a figure share.
class Canvas {
public:
    static constexpr int kSmallestType = 9;

    // A vector canvas has no pixels to align to, and does not keep small images sharp by itself.
    Canvas(QPainter& painter, const Style& style, bool isVector = false,
           QStringList* cutTexts = nullptr)
        : painter_(&painter), style_(&style), isVector_(isVector), cutTexts_(cutTexts) {}

    Canvas withStyle(const Style& style) const { return {*painter_, style, isVector_, cutTexts_}; }

    QPainter& painter() const { return *painter_; }
    const Style& style() const { return *style_; }
    bool isVector() const { return isVector_; }
    double em() const { return style_->em(); }
    double lineHeight() const { return std::ceil(1.4 * em()); }

    // Device pixels in one unit of the painter, and a point moved onto their grid.
    double resolution() const;
    QPointF snapped(QPointF point) const;

    static double widthOf(const QString& text, const QFont& font);
    double heightOf(const QString& text, const QFont& font) const;
    // One line. It shrinks if it is too wide for the box. In an export it is never cut; on the
    // screen it loses its end once it is as small as can be read, and is added to `cutTexts`.
    void text(const QRectF& box, Qt::Alignment alignment, const QString& line, const QColor& colour,
              const QFont& font) const;
    void upwardText(const QRectF& box, const QString& line, const QColor& colour,
                    const QFont& font) const;

    static QStringList wrapped(const QString& text, const QFont& font, double width);
    // Returns the height that the lines took.
    double lines(const QRectF& box, Qt::Alignment alignment, const QStringList& texts,
                 const QColor& colour, const QFont& font) const;

    void fill(const QRectF& box, const QColor& colour) const;
    void line(QPointF from, QPointF to, const QPen& pen) const;
    void marker(QPointF centre, Ink ink) const;  // Each arm has its own shape.
    void ball(QPointF centre, double radius, const QColor& colour) const;  // With a halo.
    void crispImage(const QRectF& box, const QImage& image) const;

private:
    QPainter* painter_;
    const Style* style_;
    bool isVector_;
    QStringList* cutTexts_;
};

}  // namespace tempera
