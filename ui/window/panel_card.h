#pragma once

#include <QFrame>
#include <QLabel>
#include <QMenu>
#include <QTimer>
#include <QToolButton>

#include "widgets/figure_view.h"
#include "workspace/session.h"

namespace tempera {

// One panel on a page: its title, how to read it, its options and its figure.
class PanelCard : public QFrame {
    Q_OBJECT

public:
    using Panel = tempera::Panel;  // Not QFrame::Panel.

    // `view` must outlive the card, which edits it.
    PanelCard(Session& session, const Panel& panel, Settings& view, bool maximised);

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

    QToolButton* commandButton(const QString& name);
    QMenu* addOption(const Setting& setting, std::function<QString()> text);
    void addChoiceOption(const Setting& setting);
    void addOfferedOption(const Setting& setting);
    void addVariableOption(const Setting& setting);
    void addEventButtons(const Setting& setting);
    void stepEvent(int direction);
    void followEvents();
    void addFilmSpacingOption();
    void toggleCell(int value);
    void playOn();
    void fitOptions();

    Session* session_;
    const Panel* panel_;
    Settings* view_;
    QLabel* title_;
    FigureView* figure_;
    std::vector<Option> options_;
    QList<QMenu*> menus_;
    QTimer player_;  // Runs while a click plays out.
    std::int64_t newestEvent_ = 0;
};

}  // namespace tempera
