#pragma once

#include <QFrame>
#include <QPushButton>
#include <QScrollArea>

#include "widgets/settings_form.h"
#include "window/arm_list.h"
#include "workspace/session.h"

namespace tempera {

// Gives a setting a value, or none, in one arm or in all.
void setOrErase(Experiment& experiment, std::optional<std::size_t> arm, const Setting& setting,
                const std::optional<Value>& value);

// The experiment's story, arms and settings. A live setting goes straight to the run. Any other
// edit starts a draft, which takes all further edits until it is applied or discarded.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    explicit Sidebar(Session& session);

    // The draft, or else the run's present settings.
    const Experiment& experiment() const { return shown_; }
    std::size_t chosenArm() const { return arms_->chosen().value_or(0); }

    void addArm();
    void removeArm();
    void suggestNext(const QString& title);
    // False if the form has no place for it.
    bool showError(const QString& key, const QString& message);

signals:
    void restartWanted();
    void nextWanted();
    void sweepWanted();
    void dataWanted();
    void changedAfterEnd();

private:
    void buildNotice();
    void followRun();
    void refresh();
    void refreshData();
    void followChosenArm();
    void edit(const Setting& setting, const std::optional<Value>& value);
    void editDraft(const std::function<void(Experiment&)>& apply);
    void discardDraft();
    std::vector<std::size_t> chosenArms() const;

    Session* session_;
    QLabel* title_;
    QLabel* description_;
    QLabel* data_;
    QPushButton* editData_;
    QPushButton* next_;
    QLabel* sweep_;
    QPushButton* editSweep_;
    ArmList* arms_;
    QLabel* armError_;
    SettingsForm* form_;
    QScrollArea* scroller_;
    QWidget* notice_;
    Experiment shown_;
    bool isDraft_ = false;
};

}  // namespace tempera
