#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QPushButton>

#include "dialogs/import_form.h"
#include "jobs/jobs.h"
#include "kinds/source.h"
#include "widgets/examples_view.h"

namespace tempera {

// Shows what a file is understood to hold, and reads it again whenever a guess is overruled.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    enum class Training : std::uint8_t { Proposed, Kept };

    // `keys` name the file, and hold whatever has been chosen so far.
    ImportDialog(Settings keys, Training training, QWidget* parent);

    // Once it has been accepted.
    const Proposal& proposal() const { return proposal_; }
    bool isReading() const { return loading_.isBusy(); }

    void accept() override;

private:
    QWidget* buildPreview();
    QWidget* buildTraining();
    void choose(const std::string& key, const std::optional<Value>& value);
    void read();
    void showData(const std::shared_ptr<const DataSet>& loaded);
    void showRefusal(const Failure& failure, const FileFindings& found);
    void propose();

    Settings keys_;
    Proposal proposal_;
    bool offersValidation_ = false;  // Once the data has been seen to have none.
    bool offersTypes_ = false;
    bool acceptsWhenRead_ = false;
    Jobs loading_;
    QLabel* title_;
    QLabel* summary_;
    QLabel* warnings_;
    ImportForm* form_;
    ExamplesView* examples_;
    QWidget* question_;
    QLabel* asked_;
    QLabel* cause_;
    QBoxLayout* answers_;
    QWidget* training_ = nullptr;
    std::vector<SettingRow*> trainingRows_;
    QPushButton* train_;
};

}  // namespace tempera
