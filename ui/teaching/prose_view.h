#pragma once

#include <QWidget>

#include "teaching/prose_document.h"

namespace tempera {

// Markdown that is as tall as it needs to be. A click on a term shows what it means.
class ProseView : public QWidget {
    Q_OBJECT

public:
    // `defined` is the term that this text explains, and so does not link to.
    ProseView(std::string markdown, std::shared_ptr<const LessonMaterial> material,
              int defined = -1);

    QString text() const { return documentFor(width()).plain(); }
    // The glossary's index of the term at this point.
    std::optional<int> termAt(QPointF point) const;

    int heightForWidth(int width) const override;
    QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    ProseDocument& documentFor(int width) const;

    std::string markdown_;
    std::shared_ptr<const LessonMaterial> material_;
    int defined_;
    mutable std::unique_ptr<ProseDocument> document_;
};

}  // namespace tempera
