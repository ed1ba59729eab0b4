#pragma once

#include <QApplication>

#include <memory>

namespace tempera {

// Qt Charts needs a QApplication, but no screen.
std::unique_ptr<QApplication> offscreenApplication();

}  // namespace tempera
