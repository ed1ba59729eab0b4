#include "teaching/glossary_dialog.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>

#include "panels/common/text.h"
#include "teaching/prose_view.h"
#include "widgets/controls.h"

namespace tempera {

GlossaryDialog::GlossaryDialog(const std::shared_ptr<const LessonMaterial>& material,
                               QWidget* parent)
    : QDialog(parent) {
    auto* search = new QLineEdit;
    search->setAccessibleName("Find a term");
    search->setPlaceholderText("Find a term");
    auto* content = new QFrame;
    content->setProperty("role", "prose");
    QBoxLayout* entries = columnOf({}, 12, {0, 4, 8, 4});
    content->setLayout(entries);
    std::vector<std::pair<QString, QWidget*>> named;
    for (const Term& term : material->glossary) {
        auto* view = new ProseView("**" + term.names.front() + ".** " + term.meaning, material,
                                   static_cast<int>(named.size()));
        named.emplace_back(qText(fmt::format("{}", fmt::join(term.names, "\n"))), view);
        entries->addWidget(view);
    }
    QLabel* none = plainLabel("No term has that in its name.", "muted");
    none->hide();
    entries->addWidget(none);
    entries->addStretch(1);
    connect(search, &QLineEdit::textChanged, this, [named, none](const QString& wanted) {
        for (const auto& [names, view] : named)
            view->setVisible(names.contains(wanted.trimmed(), Qt::CaseInsensitive));
        none->setVisible(
            std::ranges::all_of(named, [](const auto& each) { return each.second->isHidden(); }));
    });

    QScrollArea* scroller = scrollArea(content);
    scroller->setFocusPolicy(Qt::StrongFocus);
    setUpDialog(this, "Glossary", columnOf({search, {scroller, 1}}, -1, {16, 14, 10, 10}));
    resize(QSize(560, 640).boundedTo(parent->size()));
}

}  // namespace tempera
