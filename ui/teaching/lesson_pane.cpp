#include "teaching/lesson_pane.h"

#include <QEvent>
#include <QPointer>
#include <QScrollBar>
#include <QShortcut>

#include "teaching/lesson_controls.h"
#include "teaching/prose_view.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

namespace tempera {

using Phase = LessonPlayer::Phase;

LessonPane::LessonPane(LessonPlayer& player, Session& session)
    : player_(&player),
      session_(&session),
      title_(plainLabel({}, "muted", true)),
      marks_(rowOf({}, 3)),
      scroller_(scrollArea()),
      back_(iconButton("previous", "The step before")),
      play_(iconButton("play", "Play or pause this run")),
      single_(iconButton("step", "Take one step")),
      forward_(textButton("Forward", [this] { player_->forward(); }, true)) {
    setObjectName("lesson");
    setProperty("role", "prose");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* glossary = iconButton("glossary", "Glossary");
    QToolButton* leave = iconButton("close", "Leave the lesson");
    setLayout(
        columnOf({rowOf({{title_, 1}, glossary, leave}, 0), marks_, {scroller_, 1}, buildFooter()},
                 4, {14, 2, 4, 2}));
    hide();

    for (int key = 1; key <= 9; ++key) {
        connect(new QShortcut(QKeySequence(Qt::Key_0 + key), this), &QShortcut::activated, this,
                [this, key] { choose(key - 1); });
    }
    connect(glossary, &QToolButton::clicked, this, &LessonPane::glossaryWanted);
    connect(leave, &QToolButton::clicked, &player, &LessonPlayer::leave);
    connect(&player, &LessonPlayer::entered, this, &LessonPane::showStep);
    connect(&player, &LessonPlayer::restarted, this, &LessonPane::showPhase);
    connect(&player, &LessonPlayer::phaseChanged, this, &LessonPane::showPhase);
    connect(&player, &LessonPlayer::closed, this, [this] {
        scroller_->takeWidget()->deleteLater();
        outcome_ = nullptr;
    });
    connect(&session.sceneModel, &SceneModel::changed, this, &LessonPane::refreshButtons);
    connect(&session.loading, &Jobs::busyChanged, this, &LessonPane::refreshButtons);
}

QLayout* LessonPane::buildFooter() {
    QToolButton* again = iconButton("reset", "Start this step again");
    forward_->setObjectName("forward");
    connect(back_, &QToolButton::clicked, player_, &LessonPlayer::back);
    connect(again, &QToolButton::clicked, this, [this] { player_->again(false); });
    connect(play_, &QToolButton::clicked, this, &LessonPane::playToggled);
    connect(single_, &QToolButton::clicked, &session_->playback, &Playback::singleStep);
    return rowOf({rowOf({back_, again, single_, play_}, 2), {forward_, 1}}, 10);
}

// Longer lines than this are hard to read.
void LessonPane::changeEvent(QEvent* event) {
    QFrame::changeEvent(event);
    if (event->type() == QEvent::FontChange) setMaximumWidth(32 * font().pixelSize());
}

void LessonPane::showStep() {
    const LessonStep& step = player_->step();
    title_->setText(
        plainWords(step.lessonTitle.empty() ? player_->lesson().title : step.lessonTitle));
    showMarks();
    auto* content = new QWidget;
    column_ = columnOf({plainLabel(plainWords(step.title), "headline", true)}, 6, {0, 2, 6, 6});
    content->setLayout(column_);
    if (!step.text.empty())
        column_->addWidget(new ProseView(step.text.at(player_->start()), player_->material()));
    if (!step.controls.empty()) column_->addWidget(new LessonControls(*player_, *session_));
    for (std::size_t index = 0; index < step.questions.size(); ++index) {
        if (step.questions[index].isPrediction)
            column_->addWidget(new QuestionView(*player_, index));
    }
    column_->addStretch(1);
    outcome_ = nullptr;
    if (QWidget* old = scroller_->takeWidget()) old->deleteLater();
    scroller_->setWidget(content);
}

void LessonPane::showMarks() {
    while (const std::unique_ptr<QLayoutItem> item{marks_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    const std::vector<LessonStep>& steps = player_->lesson().steps;
    marks_->setSpacing(steps.size() > 15 ? 1 : 3);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        QPushButton* mark = textButton({}, [this, index] { player_->goTo(index); });
        mark->setProperty("role", "mark");
        mark->setProperty("reached", index <= player_->index());
        mark->setAccessibleName(QString("Step %1").arg(index + 1));
        mark->setToolTip(
            asToolTip(QString("%1. ").arg(index + 1) + plainWords(steps[index].title)));
        mark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        mark->setFocusPolicy(Qt::TabFocus);
        marks_->addWidget(mark);
    }
}

void LessonPane::showPhase() {
    if (QWidget* old = std::exchange(outcome_, nullptr)) {
        old->setParent(nullptr);
        old->deleteLater();
    }
    for (QuestionView* view : scroller_->findChildren<QuestionView*>()) view->refresh();
    if (player_->phase() == Phase::Arrived) showOutcome();
    refreshButtons();
}

void LessonPane::showOutcome() {
    const LessonStep& step = player_->step();
    outcome_ = new QWidget;
    outcome_->setObjectName("outcome");
    QBoxLayout* column = columnOf({}, 5);
    outcome_->setLayout(column);
    if (step.task) addTaskOutcome(*column);
    if (explains(step, player_->moment())) {
        if (step.runsToAMoment()) column->addWidget(plainLabel("WHAT HAPPENED", "section"));
        column->addWidget(
            new ProseView(step.explanation.at(player_->moment()), player_->material()));
    }
    for (std::size_t index = 0; index < step.questions.size(); ++index) {
        if (step.questions[index].isPrediction) continue;
        auto* view = new QuestionView(*player_, index);
        column->addWidget(view);
        connect(view, &QuestionView::revealed, this, [this, view] { bringIntoView(view); });
    }
    column_->insertWidget(column_->count() - 1, outcome_);
    if (step.runsToAMoment()) bringIntoView(outcome_);
}

void LessonPane::addTaskOutcome(QBoxLayout& column) {
    const bool isDone = player_->step().task->holdsAt(player_->moment());
    QLabel* verdict =
        plainLabel(isDone ? "✓ The task is done." : "Not yet. Change a setting, and it runs again.",
                   "task", true);
    verdict->setProperty("done", isDone);
    column.addWidget(verdict);
    if (!player_->hasAnswerToShow()) return;
    QPushButton* show = textButton("Show an answer", [this] { player_->tryTheAnswer(); });
    show->setProperty("role", "link");
    column.addWidget(show);
}

void LessonPane::refreshButtons() {
    if (!player_->isOpen()) return;
    const bool playing = session_->playback.isPlaying();
    QString text = player_->phase() == Phase::Ready ? "Run" : "Go on";
    if (playing) text = session_->playback.pace() > 0 ? "Skip ahead" : "Running…";
    if (player_->phase() == Phase::Arrived)
        text = player_->index() + 1 < player_->lesson().steps.size() ? "Next" : "Finish";
    if (session_->loading.isBusy()) text = "Setting up…";
    forward_->setText(text);
    forward_->setAccessibleName(text);
    back_->setEnabled(player_->index() > 0);
    // Otherwise the large button plays.
    play_->setVisible(playing || player_->phase() == Phase::Arrived);
    single_->setEnabled(!session_->run().recording.hasEnded());
    if (play_->property("playing").toBool() != playing) {
        play_->setProperty("playing", playing);
        play_->setIcon(themedIcon(playing ? "pause" : "play"));
    }
}

// A digit goes to the first question that has no answer yet, or else to the last.
void LessonPane::choose(std::size_t choice) {
    const QList<QuestionView*> views = scroller_->findChildren<QuestionView*>();
    for (QuestionView* view : views) {
        if (view->isUnanswered() && view->choose(choice)) return;
    }
    for (qsizetype index = views.size(); index-- > 0;) {
        if (views[index]->choose(choice)) return;
    }
}

// Its end, if that leaves its start in view. The layout has to settle first.
void LessonPane::bringIntoView(QWidget* part) {
    QTimer::singleShot(30, part, [this, part] {
        if (!scroller_->isAncestorOf(part)) return;
        const int top = part->mapTo(scroller_->widget(), QPoint()).y();
        const int needed = top + part->height() + 6 - scroller_->viewport()->height();
        QScrollBar* bar = scroller_->verticalScrollBar();
        bar->setValue(std::max(bar->value(), std::min(top, needed)));
    });
}

bool LessonPane::scrollBy(int direction) {
    QScrollBar* bar = scroller_->verticalScrollBar();
    const int before = bar->value();
    bar->setValue(before + direction * bar->pageStep() * 4 / 5);
    // A margin is not worth a press.
    return std::abs(bar->value() - before) > font().pixelSize();
}

void LessonPane::pageForward() {
    if (player_->phase() != Phase::Running && scrollBy(1)) return;
    if (player_->tryTheAnswer()) return;
    for (QuestionView* view : scroller_->findChildren<QuestionView*>()) {
        if (view->reveal()) return;
    }
    player_->forward();
}

void LessonPane::pageBack() {
    if (!scrollBy(-1)) player_->back();
}

}  // namespace tempera
