#include "window/welcome.h"

#include <QSettings>

#include "widgets/controls.h"

namespace tempera {

QWidget* welcomeCard(const Commands& commands) {
    static constexpr const char* kDismissed = "window/welcomed";
    QToolButton* dismiss = iconButton("close", "Dismiss the welcome");
    QBoxLayout* column =
        columnOf({rowOf({{plainLabel("New here?", "title"), 1}, dismiss})}, 0, {12, 4, 4, 8});
    for (const auto& [command, words] : {std::pair("Lessons", "Learn what mixing is"),
                                         {"Gallery", "Explore other experiments"},
                                         {"Open", "Bring your own data or chains"}}) {
        QPushButton* link = linkButton(words, words);
        QObject::connect(link, &QPushButton::clicked, commands.named(command), &QAction::trigger);
        column->addWidget(link);
    }
    auto* card = new QFrame;
    card->setProperty("role", "notice");
    card->setLayout(column);
    auto* welcome = new QWidget;
    welcome->setLayout(rowOf({card}, -1, {10, 0, 4, 0}));
    if (QSettings().value(kDismissed).toBool()) welcome->hide();
    QObject::connect(dismiss, &QToolButton::clicked, welcome, [welcome] {
        QSettings().setValue(kDismissed, true);
        welcome->hide();
    });
    return welcome;
}

}  // namespace tempera
