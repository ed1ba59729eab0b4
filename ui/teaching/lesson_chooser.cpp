#include "teaching/lesson_chooser.h"

#include <QGridLayout>

#include "panels/common/text.h"
#include "system/paths.h"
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
    grid->addWidget(
        plainLabel((number > 0 ? QString("%1. ").arg(number) : "") + card->accessibleName(),
                   "title", true),
        0, 0);
    if (lesson.minutes > 0)
        grid->addWidget(plainLabel(QString("%1 min").arg(lesson.minutes), "muted"), 0, 1);
    grid->addWidget(plainLabel(plainWords(lesson.summary), "muted", true), 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(2, 1);
    return card;
}

struct LessonShelf {
    QString heading;
    const Lesson* course = nullptr;  // That plays all of it.
    std::vector<const Lesson*> lessons;
};

std::vector<LessonShelf> shelvesOf(const std::vector<Lesson>& lessons) {
    std::vector<LessonShelf> shelves;
    LessonShelf own{"Your own files"};
    LessonShelf classes{"Classes of 50 minutes"};
    LessonShelf assignments{"Assignments"};
    for (const Lesson& lesson : lessons) {
        if (asPath(lesson.name).is_absolute()) {
            own.lessons.push_back(&lesson);
        } else if (lesson.isClass || lesson.isHomework) {
            (lesson.isClass ? classes : assignments).lessons.push_back(&lesson);
        } else if (!lesson.parts.empty()) {
            LessonShelf& track =
                shelves.emplace_back(LessonShelf{plainWords(lesson.title), &lesson});
            for (const std::string& part : lesson.parts)
                track.lessons.push_back(&*std::ranges::find(lessons, part, &Lesson::name));
        }
    }
    shelves.insert(shelves.end(), {assignments, classes});
    if (!own.lessons.empty()) shelves.insert(shelves.begin(), own);
    return shelves;
}

}  // namespace

LessonChooser::LessonChooser(const std::vector<Lesson>& lessons, QWidget* parent)
    : QDialog(parent) {
    constexpr int kCardsInRow = 3;
    auto* content = new QWidget;
    auto* sections = new QVBoxLayout(content);
    sections->setContentsMargins(16, 4, 16, 12);
    const auto opens = [this](QPushButton* button) {
        connect(button, &QPushButton::clicked, this, [this, button] {
            accept();
            emit chosen(button->objectName());
        });
        return button;
    };
    for (const auto& [heading, course, shelved] : shelvesOf(lessons)) {
        QBoxLayout* head = rowOf({plainLabel(heading.toUpper(), "section"), kGap});
        if (course)
            head->addWidget(opens(linkButton(course->name.c_str(), "All of it, as one course")), 0,
                            Qt::AlignBottom);
        sections->addLayout(head);
        auto* grid = new QGridLayout;
        grid->setSpacing(8);
        for (int column = 0; column < kCardsInRow; ++column) grid->setColumnStretch(column, 1);
        sections->addLayout(grid);
        for (const Lesson* lesson : shelved) {
            const int place = grid->count();
            grid->addWidget(opens(lessonCard(*lesson, course ? place + 1 : 0)), place / kCardsInRow,
                            place % kCardsInRow);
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
