#include "teaching/lesson_chooser.h"

#include <QGridLayout>

#include "panels/common/text.h"
#include "teaching/prose_document.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

QPushButton* lessonCard(const Lesson& lesson, int number) {
    auto* card = new QPushButton;
    card->setProperty("role", "preset");
    card->setObjectName(qText(lesson.name));
    card->setAccessibleName(plainWords(lesson.title));
    card->setCursor(Qt::PointingHandCursor);
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(12, 9, 12, 9);
    grid->setSpacing(3);
    grid->addWidget(plainLabel(QString("%1. ").arg(number) + card->accessibleName(), "title", true),
                    0, 0);
    grid->addWidget(plainLabel(QString("%1 min").arg(lesson.minutes), "muted"), 0, 1);
    grid->addWidget(plainLabel(plainWords(lesson.summary), "muted", true), 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(2, 1);
    return card;
}

}  // namespace

LessonChooser::LessonChooser(const std::vector<Lesson>& lessons, QWidget* parent)
    : QDialog(parent) {
    constexpr int kCardsInRow = 3;
    auto* content = new QWidget;
    auto* sections = new QVBoxLayout(content);
    sections->setContentsMargins(16, 4, 16, 12);
    for (const bool homework : {false, true}) {
        sections->addWidget(plainLabel(homework ? "ASSIGNMENTS" : "LESSONS", "section"));
        auto* grid = new QGridLayout;
        grid->setSpacing(8);
        for (int column = 0; column < kCardsInRow; ++column) grid->setColumnStretch(column, 1);
        sections->addLayout(grid);
        for (const Lesson& lesson : lessons) {
            if (lesson.isHomework != homework) continue;
            const int place = grid->count();
            QPushButton* card = lessonCard(lesson, place + 1);
            grid->addWidget(card, place / kCardsInRow, place % kCardsInRow);
            connect(card, &QPushButton::clicked, this, [this, card] {
                accept();
                emit chosen(card->objectName());
            });
        }
    }
    QPushButton* file = textButton("Open a lesson's file…", [this] {
        accept();
        emit fileWanted();
    });
    file->setProperty("role", "link");
    sections->addWidget(file, 0, Qt::AlignLeft);
    sections->addStretch(1);

    setUpDialog(this, "Lessons", columnOf({scrollArea(content)}));
    constexpr int kWidth = 980;
    content->ensurePolished();
    resize(QSize(kWidth, sections->totalHeightForWidth(kWidth) + 4).boundedTo(parent->size()));
}

}  // namespace tempera
