#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QTableWidget>
#include <QToolButton>

#include <functional>
#include <initializer_list>

// Qt's controls as this program uses them.
namespace tempera {

// `role` selects a rule of the style sheet. The text is never read as HTML.
QLabel* plainLabel(const QString& text, const char* role = "", bool wraps = false);
QToolButton* iconButton(const QString& icon, const QString& name);
// Return never presses it by default, as Return ends an entry in a form.
QPushButton* textButton(const QString& text, const std::function<void()>& act,
                        bool primary = false);
QPushButton* linkButton(const char* objectName, const QString& text = {});
// Of plain text that cannot be edited.
QTableWidget* plainTable(const QString& name, const QStringList& header);
void addRow(QTableWidget* table, const QStringList& cells);

QProgressBar* progressBar(const QString& name);
QScrollArea* scrollArea(QWidget* content = nullptr);  // Up and down only.

// A part of a row or a column, with its share of the room that is left over.
struct Item {
    Item(QWidget* part, int share = 0) : widget(part), stretch(share) {}
    Item(QLayout* part, int share = 0) : layout(part), stretch(share) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch;
};
inline const Item kGap(static_cast<QWidget*>(nullptr));  // Takes the room that no part wants.
using Items = std::initializer_list<Item>;
QBoxLayout* rowOf(Items items, int spacing = -1, QMargins margins = {});
QBoxLayout* columnOf(Items items, int spacing = -1, QMargins margins = {});

// Gives a dialog its title and contents. It is deleted when it closes.
inline constexpr QMargins kDialogMargins(16, 14, 16, 14);
void setUpDialog(QDialog* dialog, const QString& title, QLayout* contents);
QLayout* dialogButtons(QDialog* dialog, QPushButton* primary, const QString& rejects = "Cancel");

// With a capital, unless it begins with a key or a file's name, whose case matters.
QString asSentence(QString message);

// Text for a tool tip, and for a menu, tab or button, that shows as it is.
QString asToolTip(const QString& text);
QString asMenuText(QString text);

// Makes a widget's style follow a change of one of its properties.
void setStyleProperty(QWidget* widget, const char* name, bool value);

}  // namespace tempera
