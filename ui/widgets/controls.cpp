#include "widgets/controls.h"

#include <QHeaderView>
#include <QStyle>

#include <algorithm>

#include "panels/common/text.h"
#include "widgets/theme.h"

namespace tempera {
namespace {

QBoxLayout* filled(QBoxLayout* box, Items items, int spacing, QMargins margins) {
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const Item& item : items) {
        if (item.widget) {
            box->addWidget(item.widget, item.stretch);
        } else if (item.layout) {
            box->addLayout(item.layout, item.stretch);
        } else {
            box->addStretch(item.stretch);
        }
    }
    return box;
}

}  // namespace

QLabel* plainLabel(const QString& text, const char* role, bool wraps) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setIndent(0);
    // A long word must not widen the window.
    if (wraps) label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setWordWrap(wraps);
    return label;
}

QToolButton* iconButton(const QString& icon, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    button->setAccessibleName(name);
    button->setToolTip(name);
    return button;
}

QPushButton* textButton(const QString& text, const std::function<void()>& act, bool primary) {
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    button->setAutoDefault(false);
    if (primary) button->setProperty("role", "primary");
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

QPushButton* linkButton(const char* objectName, const QString& text) {
    auto* link = new QPushButton(text);
    link->setObjectName(objectName);
    link->setProperty("role", "link");
    link->setAutoDefault(false);
    return link;
}

QTableWidget* plainTable(const QString& name, const QStringList& header) {
    auto* table = new QTableWidget(0, static_cast<int>(header.size()));
    table->setAccessibleName(name);
    table->setHorizontalHeaderLabels(header);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setShowGrid(false);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    table->horizontalHeader()->setHighlightSections(false);
    return table;
}

void addRow(QTableWidget* table, const QStringList& cells) {
    const int row = table->rowCount();
    table->insertRow(row);
    for (int column = 0; column < cells.size(); ++column)
        table->setItem(row, column, new QTableWidgetItem(cells[column]));
}

QProgressBar* progressBar(const QString& name) {
    auto* bar = new QProgressBar;
    bar->setAccessibleName(name);
    bar->setTextVisible(false);
    bar->setFixedHeight(6);
    return bar;
}

QScrollArea* scrollArea(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QBoxLayout* rowOf(Items items, int spacing, QMargins margins) {
    return filled(new QHBoxLayout, items, spacing, margins);
}

QBoxLayout* columnOf(Items items, int spacing, QMargins margins) {
    return filled(new QVBoxLayout, items, spacing, margins);
}

void setUpDialog(QDialog* dialog, const QString& title, QLayout* contents) {
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setLayout(contents);
}

QLayout* dialogButtons(QDialog* dialog, QPushButton* primary, const QString& rejects) {
    return rowOf({kGap, textButton(rejects, [dialog] { dialog->reject(); }), primary});
}

QString asSentence(QString message) {
    message = withLabels(message);
    const QString first = message.section(' ', 0, 0);
    const bool isWord = std::ranges::all_of(first, [](QChar letter) { return letter.isLetter(); });
    if (isWord && !first.isEmpty() && first != "ffmpeg") message[0] = message[0].toUpper();
    return message;
}

QString asToolTip(const QString& text) {
    const char* wrapping = text.contains('\n') || text.size() < 50 ? "pre" : "pre-wrap";
    return QString("<p style='white-space:%1'>%2</p>").arg(wrapping, text.toHtmlEscaped());
}

QString asMenuText(QString text) {
    return text.replace('&', "&&");
}

void setStyleProperty(QWidget* widget, const char* name, bool value) {
    if (widget->property(name).toBool() == value) return;
    widget->setProperty(name, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

}  // namespace tempera
