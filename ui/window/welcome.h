#pragma once

#include <QWidget>

#include "window/commands.h"

namespace tempera {

// Three ways in for a newcomer. Once it is dismissed, it stays away.
QWidget* welcomeCard(const Commands& commands);

}  // namespace tempera
