#include "widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QRegularExpression>
#include <QSvgRenderer>

#include <functional>

#include "figure/canvas.h"

namespace tempera {
namespace {

Style& currentStyle() {
    static Style style = Style::light();
    return style;
}

// Draws on demand, so an icon is sharp at any scale and follows a change of theme.
class DrawnIcon : public QIconEngine {
public:
    using Draw = std::function<void(QPainter&, const QRect&)>;

    explicit DrawnIcon(Draw draw) : draw_(std::move(draw)) {}
    QIconEngine* clone() const override { return new DrawnIcon(draw_); }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
        draw_(*painter, box);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        if (size.isEmpty()) return {};
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    Draw draw_;
};

QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Style forProjector(Style style, double magnification) {
    style.background = style.isDark ? Qt::black : Qt::white;
    style.text = style.isDark ? Qt::white : Qt::black;
    style.muted = blend(style.text, style.background, 0.18);
    style.grid = blend(style.text, style.background, 0.78);
    style.fontPixels = qRound(style.fontPixels * magnification);
    style.lineWidth *= 1.15 * magnification;
    return style;
}

}  // namespace

void applyTheme(bool dark, std::optional<double> projected) {
    const Style plain = dark ? Style::dark() : Style::light();
    const Style& style = currentStyle() = projected ? forProjector(plain, *projected) : plain;
    const QColor window = projected ? style.background : QColor(dark ? 0x161A21 : 0xF2F4F7);
    const QColor accent(dark ? 0x8FA6FF : 0x3448B8);
    const QColor danger(dark ? 0xFF8F85 : 0xB92A1E);
    const QColor border = blend(style.grid, style.muted, 0.2);

    QPalette palette(style.text, style.background, style.background, border, border, style.text,
                     style.text, style.background, window);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, style.background);
    palette.setColor(QPalette::PlaceholderText, style.muted);
    palette.setColor(QPalette::Link, accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, blend(style.muted, window, 0.4));
    }

    QString sheet = QString::fromUtf8(resource(":/window.qss"));
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", window},
        {"@card", style.background},
        {"@text", style.text},
        {"@muted", style.muted},
        {"@border", border},
        {"@accent", accent},
        {"@danger", danger},
        {"@good", style.colour({Ink::Good})},
        {"@praise", blend(style.background, style.colour({Ink::Good}), 0.14)},
        {"@hover", blend(window, style.muted, 0.14)},
        {"@chosen", blend(style.background, accent, 0.14)},
        {"@alarm", blend(style.background, danger, 0.12)}};
    for (const auto& [name, colour] : colours) sheet.replace(name, colour.name());

    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QApplication::setFont(plain.font(13.0 / 12));
    qApp->setStyleSheet(sheet);
}

QString presentingSheet(double magnification) {
    static const QRegularExpression kPixels(R"((\d+)px)");
    const QString sheet = "QWidget { font-size: 13px; }\n" + qApp->styleSheet() +
                          QString::fromUtf8(resource(":/presenting.qss"));
    QString magnified;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& size : kPixels.globalMatch(sheet)) {
        magnified += sheet.mid(done, size.capturedStart() - done);
        magnified += QString::number(qRound(size.captured(1).toInt() * magnification));
        done = size.capturedEnd(1);
    }
    return magnified + sheet.mid(done);
}

const Style& screenStyle() {
    return currentStyle();
}

QIcon themedIcon(const QString& name, bool onAccent) {
    const QByteArray svg = resource(":/icons/" + name + ".svg");
    return QIcon(new DrawnIcon([svg, onAccent](QPainter& painter, const QRect& box) {
        const Style& style = screenStyle();
        const QColor colour = onAccent ? style.background : blend(style.text, style.muted, 0.4);
        QSvgRenderer(QByteArray(svg).replace("currentColor", colour.name().toLatin1()))
            .render(&painter, box);
    }));
}

QIcon armIcon(ArmLook look) {
    return QIcon(new DrawnIcon([look](QPainter& painter, const QRect& box) {
        Style style = screenStyle().withArms({look});
        style.fontPixels = box.height();
        Canvas(painter, style).marker(QRectF(box).center(), {Ink::Arm});
    }));
}

}  // namespace tempera
