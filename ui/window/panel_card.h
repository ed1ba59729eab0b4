#pragma once

#include <QFrame>
#include <QLabel>
#include <QMenu>
#include <QTimer>
#include <QToolButton>

#include "teaching/terms.h"
#include "widgets/figure_view.h"
#include "workspace/session.h"

namespace tempera {

// One panel on a page: its title, how to read it, its options and its figure.
class PanelCard : public QFrame {
    Q_OBJECT

public:
    using Panel = tempera::Panel;  // Not QFrame::Panel.

    PanelCard(Session& session, const Panel& panel);

    const Panel& panel() const { return *panel_; }
    FigureView& figureView() const { return *figure_; }
    const QList<QMenu*>& optionMenus() const { return menus_; }

    void refresh();
    void resetZoom();

signals:
    void maximiseToggled();
    void menuWanted(QPoint where);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Option {
        const Setting* setting;
        QToolButton* button;
        std::function<QString()> text;
    };

    Settings view() const { return session_->workspace().layout.viewOf(panel_->name); }
    // `action` names the step that can be undone, if it is one.
    void editView(const QString& action, const std::function<void(Settings&)>& change,
                  bool isNudge = false);

    QToolButton* commandButton(const QString& name);
    QMenu* addOption(const Setting& setting, std::function<QString()> text);
    void addChoices(const Setting& setting);
    std::vector<Choice> choicesOf(const Setting& setting) const;
    Choice chosenOf(const Setting& setting) const;
    void addEventButtons(const Setting& setting);
    void stepEvent(int direction);
    void followEvents();
    void addFilmSpacingOption();
    void toggleCell(int value);
    void moveHandle(int handle, QPointF to);
    void animate();
    void fitOptions();

    Session* session_;
    const Panel* panel_;
    QLabel* title_;
    TermLabel* help_;
    QToolButton* command_ = nullptr;
    FigureView* figure_;
    std::vector<Option> options_;
    QList<QMenu*> menus_;
    QTimer animation_;  // Runs while a click plays out.
    std::int64_t animationFrame_ = 0;
    std::int64_t newestEvent_ = 0;
};

}  // namespace tempera
