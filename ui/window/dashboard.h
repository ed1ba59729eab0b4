#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QTabBar>

#include "window/panel_card.h"
#include "workspace/session.h"

namespace tempera {

// Shows the workspace's layout. Only the page in view has widgets, and only those are drawn.
class Dashboard : public QWidget {
public:
    explicit Dashboard(Session& session);
    ~Dashboard() override;

    const QList<PanelCard*>& cards() const { return cards_; }
    PanelCard* currentCard() const;
    void focusNextCard();
    void turnPage(int pages) { turnTo(shown_.page + pages); }

    QMenu* pagesMenu() const { return pagesMenu_; }
    QMenu* addMenu() const { return addMenu_; }
    QMenu* moveMenu() const { return moveMenu_; }
    // It opens on a card too, and ends with the options of the current one.
    void setPanelMenu(QMenu* menu);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillAddMenu();
    void fillMoveMenu();
    void refreshLayout();
    void refreshScene();
    void refreshArms();
    void rebuildTabs();
    void rebuildCards();
    void turnTo(int page);
    void makeCurrent(const PanelCard* card);

    Session* session_;
    QWidget* header_;
    QTabBar* tabs_;
    QComboBox* arms_;
    QGridLayout* grid_;
    QLabel* placeholder_;
    QMenu* pagesMenu_;
    QMenu* addMenu_;
    QMenu* moveMenu_;
    QMenu* panelMenu_ = nullptr;
    QList<PanelCard*> cards_;
    Layout shown_;
    bool isNarrow_ = false;
    std::vector<ArmLook> looks_;
};

}  // namespace tempera
