#pragma once

#include <QLabel>
#include <QSlider>

#include "workspace/playback.h"

namespace tempera {

// From one update a second, by equal factors, to flat out.
class PaceSlider : public QWidget {
public:
    explicit PaceSlider(Playback& playback);

    void nudge(int notches);

private:
    void refresh();

    Playback* playback_;
    QSlider* slider_;
    QLabel* reading_;
};

}  // namespace tempera
