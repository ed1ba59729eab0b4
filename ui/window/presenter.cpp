#include "window/presenter.h"

#include <QEvent>
#include <QMenuBar>
#include <QSettings>
#include <QTimer>

#include "widgets/theme.h"

namespace tempera {

Presenter::Presenter(QMainWindow& window) : window_(&window) {
    window.installEventFilter(this);
}

void Presenter::setPresenting(bool presenting) {
    if (presenting == presenting_) return;
    if (presenting) geometry_ = window_->saveGeometry();
    presenting_ = presenting;
    // A key works only while its menu belongs to something visible.
    window_->addActions(window_->menuBar()->actions());
    window_->menuBar()->setVisible(!presenting);
    window_->setWindowState(window_->windowState().setFlag(Qt::WindowFullScreen, presenting));
    restyle(screenStyle().isDark);
    emit changed();
}

void Presenter::setDark(bool dark) {
    QSettings().setValue("window/dark", dark);
    restyle(dark);
}

// Type is about a fortieth of the screen's height, whatever the projector.
double Presenter::magnification() const {
    const double size = std::min(window_->width() / 1024.0, window_->height() / 768.0);
    return presenting_ ? std::max(1.0, std::round(17 * size) / 12) : 1;
}

void Presenter::restyle(bool dark) {
    magnified_ = magnification();
    applyTheme(dark, presenting_ ? std::optional(magnified_) : std::nullopt);
    window_->centralWidget()->setStyleSheet(presenting_ ? presentingSheet(magnified_) : QString());
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize && presenting_) {
        QTimer::singleShot(0, this, [this] {
            if (magnification() != magnified_) restyle(screenStyle().isDark);
        });
    }
    return false;
}

}  // namespace tempera
