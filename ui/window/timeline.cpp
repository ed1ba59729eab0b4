#include "window/timeline.h"

#include <QMouseEvent>

#include "panels/common/text.h"
#include "record/run_keys.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

constexpr int kPositions = 2000;

// A click goes to where it lands, as on a video's timeline.
class JumpingSlider : public QSlider {
public:
    JumpingSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        setSliderDown(true);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr double kHandle = 14;
        const double share = (event->position().x() - kHandle / 2) / (width() - kHandle);
        if (isSliderDown()) setSliderPosition(qRound(share * maximum()));
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
};

Step pointSpacing(const Recording& recording) {
    Step spacing = kLatest;
    for (const ArmRecording& arm : recording.arms) {
        spacing = std::min(spacing, arm.settings[kRecordEvery]);
    }
    return spacing;
}

}  // namespace

Timeline::Timeline(Session& session)
    : session_(&session),
      slider_(new JumpingSlider),
      toNewest_(linkButton("back-to-now", "Back to now")),
      status_(plainLabel({}, "muted")) {
    slider_->setAccessibleName("Timeline");
    slider_->setToolTip("Drag back to see an earlier moment in every panel.");
    slider_->setRange(0, kPositions);
    slider_->setSingleStep(kPositions / 100);
    slider_->setPageStep(kPositions / 10);
    QSizePolicy keepsRoom = toNewest_->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    toNewest_->setSizePolicy(keepsRoom);
    // The style sheet fixes its size, so that new text does not lay the window out again.
    status_->setObjectName("status");
    status_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    setLayout(rowOf({{slider_, 1}, toNewest_, status_}, 12, {14, 0, 4, 0}));
    connect(slider_, &QSlider::valueChanged, this, &Timeline::dragTo);
    connect(slider_, &QSlider::sliderReleased, this, &Timeline::refresh);
    connect(toNewest_, &QPushButton::clicked, this,
            [this] { session_->sceneModel.moveCursor(kLatest); });
    connect(&session.sceneModel, &SceneModel::changed, this, &Timeline::refresh);
    connect(&session.loading, &Jobs::busyChanged, this, &Timeline::refresh);
}

void Timeline::dragTo(int position) {
    if (!session_->playback.hasRun()) return;
    const Recording& recording = *session_->scene().recording;
    const double step = static_cast<double>(recording.lastStep()) * position / kPositions;
    const Step spacing = pointSpacing(recording);
    session_->sceneModel.moveCursor(
        position == kPositions ? kLatest
                               : std::llround(step / static_cast<double>(spacing)) * spacing);
    refresh();
}

void Timeline::nudge(int points) {
    const Recording& recording = *session_->scene().recording;
    const Step spacing = pointSpacing(recording);
    const Step now = std::min(session_->scene().cursor, recording.step());
    session_->sceneModel.moveCursor((divideRoundingUp(now, spacing) + points) * spacing);
}

void Timeline::refresh() {
    if (!session_->playback.isPlaying() || session_->loading.isBusy()) {
        playingSince_ = 0;
    } else if (playingSince_ == 0) {
        playingSince_ = secondsNow();
        doneBefore_ = session_->run().recording.armsDone();
    }
    status_->setText(status());
    const bool inPast = session_->playback.hasRun() && session_->scene().cursor != kLatest;
    toNewest_->setVisible(inPast);
    if (!session_->playback.hasRun() || slider_->isSliderDown()) return;
    const Recording& recording = *session_->scene().recording;
    const Step now = recording.isGrid() ? recording.step() : session_->run().recording.frontier();
    const auto step = static_cast<double>(inPast ? session_->scene().cursor : now);
    const int position =
        qRound(kPositions * step / static_cast<double>(std::max<Step>(1, recording.lastStep())));
    const QSignalBlocker quiet(slider_);
    if (slider_->value() != position) slider_->setValue(position);
}

QString Timeline::status() const {
    if (session_->loading.isBusy()) return "Loading…";
    if (!session_->playback.hasRun()) return {};
    const Recording& recording = session_->run().recording;
    const Step cursor = session_->scene().cursor;
    if (const auto refined = session_->playback.refined();
        refined && recording.hasEnded() && cursor == kLatest)
        return QString("refining the last estimate: %1% of this pass").arg(qRound(100 * *refined));
    if (recording.isGrid() && cursor == kLatest) return gridStatus();
    QStringList parts{qText(stepInWords(recording.arms.front().settings,
                                        cursor == kLatest ? recording.frontier() : cursor) +
                            " of " + withCommas(recording.lastStep()))};
    const double speed = session_->playback.stepsPerSecond();
    if (cursor != kLatest) {
        parts << qText("the run is at " + withCommas(recording.step()));
    } else if (recording.hasEnded()) {
        parts << (std::ranges::all_of(recording.arms, &ArmRecording::diverged) ? "diverged"
                                                                               : "finished");
    } else if (!session_->playback.isPlaying()) {
        parts << idleWords();
    } else if (speed > 0 && !session_->workspace().layout.isLessons) {  // A lesson may stop early.
        parts << qText(withCommas(std::max(1LL, std::llround(speed))) + "/s")
              << qText(asClock(static_cast<double>(recording.lastStep() - recording.frontier()) /
                               speed) +
                       " left");
    }
    return joinedRemarks(parts);
}

QString Timeline::idleWords() const {
    return session_->playback.isFollowing() ? "following the file" : "paused";
}

QString Timeline::gridStatus() const {
    const Recording& recording = session_->run().recording;
    const auto cells = std::ssize(recording.arms);
    QString ended =
        qText(withCommas(std::ranges::count_if(recording.arms, &ArmRecording::hasEnded)) + " of " +
              counted(cells, "run"));
    if (recording.hasEnded()) return joinedRemarks({ended, "finished"});
    if (!session_->playback.isPlaying()) return joinedRemarks({ended, idleWords()});
    const double done = recording.armsDone();
    const double elapsed = secondsNow() - playingSince_;
    if (elapsed < 1 || done <= doneBefore_) return ended;
    const double left = elapsed * (static_cast<double>(cells) - done) / (done - doneBefore_);
    return joinedRemarks({ended, qText(asClock(left) + " left")});
}

}  // namespace tempera
