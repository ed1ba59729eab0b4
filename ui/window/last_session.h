#pragma once

#include "window/main_window.h"

// What the window showed as it closed is shown again at the next start.
namespace tempera {

void saveLastSession(MainWindow& window);
// With nothing saved, or if that is gone, it opens the first preset.
void restoreLastSession(MainWindow& window);

}  // namespace tempera
