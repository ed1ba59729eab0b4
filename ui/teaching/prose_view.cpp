#include "teaching/prose_view.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>

#include "panels/common/text.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

namespace tempera {

ProseView::ProseView(std::string markdown, std::shared_ptr<const LessonMaterial> material,
                     int defined)
    : markdown_(std::move(markdown)), material_(std::move(material)), defined_(defined) {
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setMouseTracking(true);
    setAccessibleName(text());
}

ProseDocument& ProseView::documentFor(int width) const {
    if (!document_) {
        document_ = std::make_unique<ProseDocument>(
            markdown_, material_, ProseLook{font(), palette().color(QPalette::Link)});
        document_->linkTerms({defined_});
    }
    if (qRound(document_->textWidth()) != width) document_->fitTo(width);
    return *document_;
}

int ProseView::heightForWidth(int width) const {
    return qCeil(documentFor(width).size().height());
}

QSize ProseView::sizeHint() const {
    return {width(), heightForWidth(width())};
}

std::optional<int> ProseView::termAt(QPointF point) const {
    const QString anchor = documentFor(width()).documentLayout()->anchorAt(point);
    if (anchor.isEmpty()) return std::nullopt;
    return anchor.section(':', 1).toInt();
}

void ProseView::changeEvent(QEvent* event) {
    if (event->type() != QEvent::FontChange && event->type() != QEvent::PaletteChange) return;
    document_.reset();
    updateGeometry();
    update();
}

void ProseView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, screenStyle().text);
    documentFor(width()).documentLayout()->draw(&painter, context);
}

void ProseView::mouseMoveEvent(QMouseEvent* event) {
    setCursor(termAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ProseView::mouseReleaseEvent(QMouseEvent* event) {
    if (const std::optional<int> term = termAt(event->position())) explain(*term, event->pos());
}

void ProseView::explain(int term, QPoint where) {
    const Term& entry = material_->glossary[term];
    const int em = font().pixelSize();
    auto* popup = new QFrame(this, Qt::Popup);
    popup->setObjectName("term");
    popup->setProperty("role", "prose");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(popup);
    column->setContentsMargins(em, em, em, em);
    column->addWidget(plainLabel(qText(entry.names.front()), "title", true));
    column->addWidget(new ProseView(entry.meaning, material_, term));
    popup->ensurePolished();
    popup->resize(25 * em, column->totalHeightForWidth(25 * em));

    QRect box(mapToGlobal(where) + QPoint(-2 * em, em), popup->size());
    const QRect room = screen()->availableGeometry();
    if (box.bottom() > room.bottom()) box.moveBottom(box.top() - 2 * em);
    box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - box.width())));
    popup->move(box.topLeft());
    popup->show();
}

}  // namespace tempera
