#include "window/pace_slider.h"

#include <cmath>

#include "figure/scale.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

// Notch n is the nth of 1, 2, 5, 10, 20 and so on; the one after 100,000 is flat out.
constexpr int kFlatOut = 16;

double paceOf(int notch) {
    constexpr std::array kFactors{1, 2, 5};
    const int decade = notch / 3;
    return notch == kFlatOut ? 0 : kFactors[notch % 3] * std::pow(10.0, decade);
}

int notchOf(double pace) {
    if (pace == 0) return kFlatOut;
    return std::clamp(static_cast<int>(std::lround(3 * std::log10(pace))), 0, kFlatOut - 1);
}

}  // namespace

PaceSlider::PaceSlider(Playback& playback)
    : playback_(&playback),
      slider_(new QSlider(Qt::Horizontal)),
      reading_(plainLabel({}, "muted")) {
    slider_->setAccessibleName("Pace");
    slider_->setRange(0, kFlatOut);
    slider_->setPageStep(3);
    slider_->setFixedWidth(130);
    reading_->setFixedWidth(72);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    setToolTip("Steps a second. The pace never changes a result.");

    setLayout(rowOf({plainLabel("Pace"), slider_, reading_}, -1, {10, 0, 0, 0}));
    connect(slider_, &QSlider::valueChanged, this,
            [this](int notch) { playback_->setPace(paceOf(notch)); });
    connect(&playback, &Playback::updated, this, &PaceSlider::refresh);
    refresh();
}

void PaceSlider::nudge(int notches) {
    slider_->setValue(slider_->value() + notches);
}

void PaceSlider::refresh() {
    const bool isGrid = playback_->hasRun() && playback_->run().grid;
    const double pace = isGrid ? 0 : playback_->pace();
    setEnabled(playback_->hasRun() && !isGrid);
    const QSignalBlocker quiet(slider_);
    if (slider_->value() != notchOf(pace)) slider_->setValue(notchOf(pace));
    reading_->setText(pace == 0 ? "flat out" : numberText(pace) + "/s");
}

}  // namespace tempera
