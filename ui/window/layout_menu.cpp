#include "window/layout_menu.h"

#include <QSettings>

#include "engine/experiment/experiment_file.h"
#include "panels/common/text.h"
#include "system/input_error.h"
#include "widgets/controls.h"
#include "widgets/prompts.h"

namespace tempera {
namespace {

constexpr const char* kLayoutsKey = "window/layouts";

QVariantMap savedLayouts() {
    return QSettings().value(kLayoutsKey).toMap();
}

}  // namespace

LayoutMenu::LayoutMenu(Session& session, QWidget* window)
    : QMenu("La&youts", window), session_(&session), forget_(new QMenu("&Forget", this)) {
    addAction("&Save this layout…", QKeySequence("Ctrl+Alt+L"), this, [this, window] {
        askText(window, "Save this layout", "A name for these pages and panels:", {},
                [this](const QString& name) { save(name); });
    });
    addMenu(forget_);
    addSeparator();
    fill();
}

void LayoutMenu::fill() {
    for (QAction* action : std::exchange(saved_, {}) + forget_->actions()) {
        removeAction(action);
        action->deleteLater();
    }
    const QVariantMap layouts = savedLayouts();
    for (const auto& [name, text] : layouts.asKeyValueRange()) {
        const QString keys = saved_.size() < 9 ? QString("Alt+%1").arg(saved_.size() + 1) : "";
        saved_ << addAction(asMenuText(name), QKeySequence(keys), this,
                            [this, own = name, toml = text.toString()] { apply(own, toml); });
        forget_->addAction(asMenuText(name), this, [this, own = name] {
            QVariantMap kept = savedLayouts();
            kept.remove(own);
            QSettings().setValue(kLayoutsKey, kept);
            fill();
        });
    }
    forget_->setEnabled(!layouts.isEmpty());
}

void LayoutMenu::save(const QString& name) {
    QVariantMap layouts = savedLayouts();
    const QString chosen = name.isEmpty() ? QString("Layout %1").arg(layouts.size() + 1) : name;
    layouts[chosen] = qText(toToml(session_->workspace().layout));
    QSettings().setValue(kLayoutsKey, layouts);
    fill();
    session_->messages.inform("Saved. It is under View, Layouts.");
}

void LayoutMenu::apply(const QString& name, const QString& text) {
    if (!session_->playback.hasRun()) return;
    try {
        session_->editor.editLayout("Use the layout " + name, [&](Layout& layout) {
            layout.load(parseLayout(text.toStdString()), session_->scene());
        });
    } catch (const InputError& error) {
        session_->messages.alarm(
            QString("The layout \"%1\" cannot be used: %2").arg(name, error.what()));
    }
}

}  // namespace tempera
