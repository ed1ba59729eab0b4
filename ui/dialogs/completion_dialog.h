#pragma once

#include <QDialog>
#include <QTimer>

#include "dialogs/completion_canvas.h"
#include "jobs/jobs.h"
#include "record/recording.h"
#include "widgets/figure_view.h"

namespace tempera {

// Clamped chains fill in, as one watches, what has been erased from a picture or not yet drawn.
class CompletionDialog : public QDialog {
public:
    CompletionDialog(const ArmRecording& arm, const Checkpoints::Entry& checkpoint,
                     QWidget* parent);

private:
    struct Completion;

    void showNextExample();
    void eraseLowerHalf();
    void advance();

    DataSummary data_;
    Mosaic examples_;
    int shown_ = -1;
    bool hasChanged_ = true;
    CompletionCanvas* canvas_;
    FigureView* view_;
    std::shared_ptr<Completion> completion_;  // Only the jobs touch it.
    QTimer timer_;
    Jobs jobs_;
};

}  // namespace tempera
