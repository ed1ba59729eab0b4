#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QTabBar>

#include <map>

#include "window/panel_card.h"

namespace tempera {

// Named pages of at most four panels. Only the page in view has widgets, and only those are drawn.
class Dashboard : public QWidget {
    Q_OBJECT

public:
    explicit Dashboard(Session& session);

    QMenu* pagesMenu() const { return pagesMenu_; }
    // Its actions apply to the current card: the one last clicked or tabbed to.
    QMenu* panelMenu() const { return panelMenu_; }
    PanelCard* currentCard() const { return cards_.value(current_); }
    const QList<PanelCard*>& cards() const { return cards_; }
    const std::map<std::string, Settings>& views() const { return views_; }

private:
    void buildPanelMenu();
    void fillPanelMenu();
    void fillAddMenu();
    void takeRun(bool anotherExperiment);
    void addFigurePage(bool withViews);
    void refresh();
    void refreshArms();
    void rebuildTabs(int page);
    void rebuildCards();
    void makeCurrent(int card);

    void addPanel(const std::string& name);
    void closeCurrent();
    void shiftCurrent(int places);
    void moveCurrentToPage(int page);
    void toggleMaximised();
    Page& page() { return pages_[tabs_->currentIndex()]; }

    Session* session_;
    QTabBar* tabs_;
    QComboBox* arms_;
    QGridLayout* grid_;
    QLabel* placeholder_;
    QMenu* pagesMenu_;
    QMenu* panelMenu_;
    QMenu* addMenu_;
    QMenu* moveMenu_;
    QList<QAction*> optionActions_;

    std::vector<Page> pages_;
    std::string madeFor_;  // The kind, sweep and figure that the pages suit.
    bool rearranged_ = false;
    std::map<std::string, Settings> views_;
    QList<PanelCard*> cards_;
    int current_ = 0;
    std::optional<int> maximised_;
};

}  // namespace tempera
