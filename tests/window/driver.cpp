#include "window/driver.h"

namespace tempera {

void turnWheel(QWidget* widget, QPointF where) {
    QWheelEvent event(where, widget->mapToGlobal(where), {}, {0, 120}, {}, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(widget, &event);
}

}  // namespace tempera
