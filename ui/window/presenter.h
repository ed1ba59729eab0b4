#pragma once

#include <QMainWindow>

namespace tempera {

// Fills the screen with the window's middle, in large type and strong colours. Every key of the
// hidden menus still works.
class Presenter : public QObject {
    Q_OBJECT

public:
    explicit Presenter(QMainWindow& window);

    bool isPresenting() const { return presenting_; }
    void setPresenting(bool presenting);
    void setDark(bool dark);
    // As it was before presenting began.
    QByteArray geometry() const { return presenting_ ? geometry_ : window_->saveGeometry(); }

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    double magnification() const;
    void restyle(bool dark);

    QMainWindow* window_;
    bool presenting_ = false;
    double magnified_ = 1;
    QByteArray geometry_;
};

}  // namespace tempera
