#pragma once

#include <QIcon>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <functional>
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
QIcon armIcon(int arm);

// `role` selects a rule of the style sheet. The text is never read as HTML.
QLabel* plainLabel(const QString& text, const char* role = "", bool wraps = false);
QToolButton* iconButton(const QString& icon, const QString& name);
// Return never presses it by default, as Return ends an entry in a form.
QPushButton* textButton(const QString& text, const std::function<void()>& act,
                        bool primary = false);

// With a capital, unless it begins with a key or a file's name, whose case matters.
QString asSentence(QString message);

// Text for a tool tip, and for a menu, tab or button, that shows as it is.
QString asToolTip(const QString& text);
QString asMenuText(QString text);

// Makes a widget's style follow a change of one of its properties.
void setStyleProperty(QWidget* widget, const char* name, bool value);

}  // namespace tempera
