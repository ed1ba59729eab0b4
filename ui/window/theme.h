#pragma once

#include <QIcon>
#include <QLabel>
#include <QToolButton>

#include "figure/style.h"

namespace tempera {

// Restyles the whole application.
void applyTheme(bool dark);
const Style& screenStyle();

// One of resources/icons, in the theme's text colour, or in the colour for text on the accent.
QIcon themedIcon(const QString& name, bool onAccent = false);
QIcon armIcon(int arm);

// `role` selects a rule of the style sheet. The text is never read as HTML.
QLabel* plainLabel(const QString& text, const char* role = "", bool wraps = false);
QToolButton* iconButton(const QString& icon, const QString& name);

// Text for a tool tip, and for a menu, tab or button, that shows as it is.
QString asToolTip(const QString& text);
QString asMenuText(QString text);

// Makes a widget's style follow a change of one of its properties.
void setStyleProperty(QWidget* widget, const char* name, bool value);

}  // namespace tempera
