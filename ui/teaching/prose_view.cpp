#include "teaching/prose_view.h"

#include <QAbstractTextDocumentLayout>
#include <QMouseEvent>
#include <QPainter>

#include "teaching/terms.h"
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
    if (const std::optional<int> term = termAt(event->position()))
        explainTerm(material_, *term, this, event->pos());
}

}  // namespace tempera
