#include "teaching/question_view.h"

#include "panels/common/text.h"
#include "teaching/prose_view.h"
#include "widgets/controls.h"

namespace tempera {

QuestionView::QuestionView(LessonPlayer& player, std::size_t index)
    : player_(&player),
      index_(index),
      column_(new QVBoxLayout(this)),
      show_(textButton("Show a solution", [this] { reveal(); })) {
    const bool predicts = question().isPrediction;
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(5);
    column_->addWidget(plainLabel(predicts ? "PREDICT" : "QUESTION", "section"));
    column_->addWidget(new ProseView(
        question().text.at(predicts ? player.start() : player.moment()), player.material()));
    for (std::size_t choice = 0; choice < question().choices.size(); ++choice) addChoice(choice);
    if (choices_.empty()) addAnswerBox();
    show_->setProperty("role", "link");
    column_->addWidget(show_);
    refresh();
}

void QuestionView::addChoice(std::size_t choice) {
    QPushButton* button = textButton({}, [this, choice] { choose(choice); });
    QLabel* words = plainLabel(plainWords(question().choices[choice]), "", true);
    button->setProperty("role", "choice");
    button->setObjectName(QString("choice-%1").arg(choice + 1));
    button->setAccessibleName(words->text());
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    button->setLayout(rowOf({plainLabel({}, "key"), {words, 1}}, -1, {9, 5, 7, 5}));
    column_->addWidget(choices_.emplace_back(button));
}

void QuestionView::addAnswerBox() {
    written_ = new QPlainTextEdit(qText(player_->work().answerTo(player_->step(), index_)));
    written_->setObjectName(QString("answer-%1").arg(index_ + 1));
    written_->setAccessibleName("Your answer");
    written_->setPlaceholderText("Your answer");
    written_->setTabChangesFocus(true);
    column_->addWidget(written_);
    connect(written_, &QPlainTextEdit::textChanged, this,
            [this] { player_->answer(index_, written_->toPlainText().toStdString()); });
}

bool QuestionView::isClosed() const {
    return question().isPrediction && player_->phase() == LessonPlayer::Phase::Arrived;
}

bool QuestionView::hasSolution() const {
    return !player_->lesson().isHomework && (question().right || !question().solution.empty());
}

bool QuestionView::choose(std::size_t choice) {
    if (choice >= choices_.size() || isClosed()) return false;
    player_->answer(index_, question().choices[choice]);
    if (!reveal()) refresh();
    return true;
}

bool QuestionView::reveal() {
    if (question().isPrediction || isRevealed_ || !hasSolution()) return false;
    isRevealed_ = true;
    refresh();
    emit revealed();
    return true;
}

void QuestionView::refresh() {
    const std::string given = player_->work().answerTo(player_->step(), index_);
    const bool solved = hasSolution() && (isRevealed_ || isClosed());
    for (std::size_t choice = 0; choice < choices_.size(); ++choice) {
        const bool chosen = question().choices[choice] == given;
        const bool right = solved && question().right == choice;
        const bool wrong = solved && chosen && question().right && !right;
        QPushButton* button = choices_[choice];
        setStyleProperty(button, "chosen", chosen);
        setStyleProperty(button, "right", right);
        setStyleProperty(button, "wrong", wrong);
        const QString key = wrong ? "✗" : QString::number(choice + 1);
        button->findChild<QLabel*>()->setText(right ? "✓" : key);
        // What is left of a prediction makes room for the explanation.
        button->setHidden(isClosed() && !chosen && !right);
    }
    if (written_) written_->setReadOnly(isClosed());
    show_->setVisible(written_ && hasSolution() && !solved && !question().isPrediction);
    if (!solved) delete std::exchange(solution_, nullptr);
    if (solved && !solution_ && !question().solution.empty()) {
        solution_ = new ProseView(question().solution.at(player_->moment()), player_->material());
        column_->addWidget(solution_);
    }
}

}  // namespace tempera
