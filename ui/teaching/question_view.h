#pragma once

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>

#include "teaching/lesson_player.h"

namespace tempera {

// One question of the present step, with its answer. Except in homework, the solution follows a
// prediction when the run has arrived, and any other question when it is answered.
class QuestionView : public QWidget {
    Q_OBJECT

public:
    QuestionView(LessonPlayer& player, std::size_t index);

    void refresh();
    bool isUnanswered() const { return player_->work().answerTo(player_->step(), index_).empty(); }
    // False if there is no such choice, or it is too late for it.
    bool choose(std::size_t choice);
    // False if the solution is in view, or must not be.
    bool reveal();

signals:
    void revealed();

private:
    const Question& question() const { return player_->step().questions[index_]; }
    bool isClosed() const;
    bool hasSolution() const;
    void addChoice(std::size_t choice);
    void addAnswerBox();

    LessonPlayer* player_;
    std::size_t index_;
    QVBoxLayout* column_;
    std::vector<QPushButton*> choices_;
    QPlainTextEdit* written_ = nullptr;
    QPushButton* show_;
    QWidget* solution_ = nullptr;
    bool isRevealed_ = false;
};

}  // namespace tempera
