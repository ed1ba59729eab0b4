#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QPushButton>

#include "engine/experiment/experiment.h"
#include "widgets/setting_row.h"

namespace tempera {

// Sets up a grid on an experiment: which settings vary, and the budget of each cell.
class GridDialog : public QDialog {
public:
    GridDialog(Experiment experiment, QWidget* parent);

    const Experiment& experiment() const { return experiment_; }
    void accept() override;

private:
    struct Row {
        QWidget* widget;
        QComboBox* key;
        QLineEdit* values;
    };

    void addRow(const std::string& key, const QString& values);
    void addBudgetRow(std::string_view key, QBoxLayout& column);
    std::string unusedKey() const;
    // Takes the rows into the experiment, and says what they come to. False if they are at fault.
    bool refresh();
    QString summary() const;

    Experiment experiment_;
    std::vector<const Setting*> offered_;
    std::vector<Row> rows_;
    std::vector<SettingRow*> budgetRows_;
    QVBoxLayout* rowColumn_;
    QLabel* summary_;
    QLabel* error_;
    QPushButton* start_ = nullptr;
};

}  // namespace tempera
