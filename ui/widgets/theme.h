#pragma once

#include <QIcon>

#include <optional>

#include "figure/style.h"

namespace tempera {

// Restyles the whole application. For a projector, contrast is high and figures are magnified.
void applyTheme(bool dark, std::optional<double> projected = {});
// The sizes of the theme, magnified. Dialogs are left as they are, so this is for one widget.
QString presentingSheet(double magnification);
const Style& screenStyle();

// One of resources/icons, in the theme's text colour, or in the colour for text on the accent.
QIcon themedIcon(const QString& name, bool onAccent = false);
QIcon armIcon(ArmLook look);

}  // namespace tempera
