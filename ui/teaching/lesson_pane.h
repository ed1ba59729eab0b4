#pragma once

#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include "teaching/question_view.h"

namespace tempera {

// The present step of a lesson, in place of the sidebar.
class LessonPane : public QFrame {
    Q_OBJECT

public:
    LessonPane(LessonPlayer& player, Session& session);

    // For a clicker, whose two keys must also reach what is out of view.
    void pageForward();
    void pageBack();

signals:
    void glossaryWanted();
    void playToggled();

protected:
    void changeEvent(QEvent* event) override;

private:
    QLayout* buildFooter();
    void showStep();
    void showMarks();
    void showPhase();
    void showOutcome();
    void addTaskOutcome(QBoxLayout& column);
    void refreshButtons();
    void choose(std::size_t choice);
    void bringIntoView(QWidget* part);
    bool scrollBy(int direction);

    LessonPlayer* player_;
    Session* session_;
    QLabel* title_;
    QBoxLayout* marks_;
    QScrollArea* scroller_;
    QBoxLayout* column_ = nullptr;
    QWidget* outcome_ = nullptr;  // What is shown only after the run.
    QToolButton* back_;
    QToolButton* play_;
    QToolButton* single_;
    QPushButton* forward_;
};

}  // namespace tempera
