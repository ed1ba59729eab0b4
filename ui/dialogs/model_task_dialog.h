#pragma once

#include <QDialog>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "engine/outputs.h"
#include "jobs/jobs.h"
#include "kinds/rbm/likelihood/evaluation.h"
#include "record/recording.h"
#include "widgets/setting_row.h"

namespace tempera {

// Something to do with a model, and its settings.
struct ModelTask {
    struct Job {
        const TrainedModel& model;
        const Settings& settings;
        const std::filesystem::path& out;
        ThreadPool& pool;
        WorkDone& work;
        std::stop_token stop;
    };

    QString title;
    QString about;
    Keys shown;
    Settings settings;  // All that the rows need in order to tell whether they apply.
    std::function<Evaluation(const Job&)> work;
    // If it writes a file: the kinds to offer, and a name.
    QString filter;
    QString suggestion;
};

ModelTask scoringTask(const ArmRecording& arm);
ModelTask applyingTask(const ArmRecording& arm);
ModelTask drawingTask(const ArmRecording& arm);

// Does a task with the model of one checkpoint, in the background, while the run goes on.
class ModelTaskDialog : public QDialog {
public:
    // The gate knows the files that are never to be written over.
    ModelTaskDialog(ModelTask task, const ArmRecording& arm, const Checkpoints::Entry& checkpoint,
                    OutputGate gate, int threads, QWidget* parent);

private:
    void start(const std::filesystem::path& out);
    void startOrCancel();
    // Abandons any work in hand, and shows these texts.
    void finish(const QString& result, const QString& problem);

    ModelTask task_;
    std::function<TrainedModel()> model_;
    OutputGate gate_;
    int threads_;
    std::vector<SettingRow*> rows_;
    QProgressBar* progress_;
    QLabel* result_;
    QLabel* problem_;
    QPushButton* start_;
    QTimer timer_;  // Runs for as long as the work does.
    std::shared_ptr<WorkDone> work_;
    Jobs jobs_;
};

}  // namespace tempera
