#pragma once

#include <QDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "jobs/jobs.h"
#include "kinds/rbm/likelihood/evaluation.h"
#include "record/recording.h"
#include "widgets/setting_row.h"

namespace tempera {

// Scores the model of one checkpoint, in the background, while the run goes on.
class EvaluateDialog : public QDialog {
public:
    EvaluateDialog(const ArmRecording& arm, const Checkpoints::Entry& checkpoint, int threads,
                   QWidget* parent);

private:
    void startOrCancel();
    // Abandons any work in hand, and shows these texts.
    void finish(const QString& result, const QString& problem);

    std::shared_ptr<const State> state_;
    TrainingData training_;
    Settings settings_;
    int threads_;
    std::vector<SettingRow*> rows_;
    QProgressBar* progress_;
    QLabel* result_;
    QLabel* problem_;
    QPushButton* start_;
    QTimer timer_;  // Runs for as long as the work does.
    std::shared_ptr<WorkDone> work_;
    Jobs scoring_;
};

}  // namespace tempera
