#pragma once

#include <QObject>
#include <QTextObjectInterface>

namespace tempera {

// Draws formulas within a text document.
class InlineFormula : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    static constexpr int kObjectType = QTextFormat::UserObject + 1;
    static constexpr int kSource = QTextFormat::UserProperty + 1;

    using QObject::QObject;

    // For the object replacement character that stands for it.
    static QTextCharFormat formatOf(const QString& source, QTextCharFormat around);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& box, QTextDocument* document, int position,
                    const QTextFormat& format) override;
};

}  // namespace tempera
