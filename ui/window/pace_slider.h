#pragma once

#include <QLabel>
#include <QSlider>

#include "workspace/session.h"

namespace tempera {

// From one update a second, by equal factors, to flat out.
class PaceSlider : public QWidget {
public:
    explicit PaceSlider(Session& session);

    void nudge(int notches);

private:
    void refresh();

    Session* session_;
    QSlider* slider_;
    QLabel* reading_;
};

}  // namespace tempera
