#include "dialogs/model_task_dialog.h"

#include "panels/common/arm_looks.h"

#include <QBoxLayout>

#include "engine/kind.h"
#include "engine/loader.h"
#include "panels/common/text.h"
#include "system/files.h"
#include "system/paths.h"
#include "widgets/controls.h"
#include "widgets/prompts.h"
#include "workspace/workspace.h"

namespace tempera {
namespace {

constexpr int kProgressSteps = 1000;

QString numbersInWords(const Evaluation& evaluation, const std::filesystem::path& out) {
    QStringList lines;
    if (!out.empty()) lines << "Written to " + qText(fileNameOf(out));
    for (const Evaluation::Number& number : evaluation.numbers)
        lines << qText(number.label) + ": " + qText(number.inWords()).replace('-', QChar(0x2212));
    if (evaluation.verdict)
        lines << capitalised(qText(evaluation.verdict->words())) + ": " +
                     qText(evaluation.verdict->reason);
    return lines.join('\n') + "\n\n" + qText(evaluation.note);
}

}  // namespace

ModelTaskDialog::ModelTaskDialog(ModelTask task, const ArmRecording& arm,
                                 const Checkpoints::Entry& checkpoint, OutputGate gate, int threads,
                                 QWidget* parent)
    : QDialog(parent),
      task_(std::move(task)),
      model_([state = checkpoint.value, keys = dataSettingsOf(arm.settings), data = arm.data] {
          return TrainedModel(*state, keys, data);
      }),
      gate_(std::move(gate)),
      threads_(threads),
      progress_(progressBar("Progress")),
      result_(plainLabel({}, "", true)),
      problem_(plainLabel({}, "error", true)),
      start_(textButton("Start", [this] { startOrCancel(); }, true)) {
    const std::string heading = "The model of " + shownName(arm.name, arm.settings) + " at " +
                                stepInWords(arm.settings, checkpoint.step);
    QBoxLayout* column = columnOf({plainLabel(qText(heading), "headline", true)});
    for (const Setting& setting : task_.shown) {
        column->addWidget(rows_.emplace_back(new SettingRow(setting)));
        connect(rows_.back(), &SettingRow::edited, this,
                [this, &setting](const std::optional<Value>& value) {
                    setOrErase(task_.settings, setting.key, value);
                    finish({}, {});
                });
    }
    result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    start_->setObjectName("start-or-cancel");
    column->addSpacing(6);
    setUpDialog(
        this, task_.title,
        columnOf({column, progress_, result_, problem_, kGap, dialogButtons(this, start_, "Close")},
                 -1, kDialogMargins));

    timer_.setInterval(100);
    connect(&timer_, &QTimer::timeout, this, [this] {
        // Without a total, the bar only shows that it is busy.
        progress_->setMaximum(work_->total > 0 ? kProgressSteps : 0);
        progress_->setValue(static_cast<int>(kProgressSteps * work_->done /
                                             std::max<std::int64_t>(1, work_->total)));
    });
    finish({}, {});
    resize(460, 520);
}

void ModelTaskDialog::startOrCancel() {
    if (timer_.isActive()) {
        finish("Cancelled.", {});
    } else if (task_.filter.isEmpty()) {
        start({});
    } else {
        askSavePath(this, task_.title, task_.filter, task_.suggestion,
                    [this](const std::filesystem::path& out) { start(out); });
    }
}

void ModelTaskDialog::start(const std::filesystem::path& out) {
    finish({}, {});
    work_ = std::make_shared<WorkDone>();
    timer_.start();
    progress_->reset();
    progress_->show();
    start_->setText("Cancel");
    jobs_.replace(
        [task = task_, model = model_, gate = gate_, out, threads = threads_,
         work = work_](const std::stop_token& stop) mutable {
            Settings chosen;
            for (const Setting& setting : task.shown) {
                if (task.settings.has(setting.key))
                    chosen.set(setting.key, task.settings.at(setting.key));
            }
            const TrainedModel trained = model();
            gate.protectInputsIn(chosen, {task.shown});
            gate.protectInputsIn(trained.training.keys, experimentSchema());
            if (!out.empty()) gate.check(out, asText(out.extension()).erase(0, 1));
            ThreadPool pool(threads, stop);
            return task.work({trained, task.settings, out, pool, *work, stop});
        },
        [this, out](const Evaluation& evaluation) {
            QStringList warnings;
            for (const std::string& warning : evaluation.warnings)
                warnings << asSentence(qText(warning)) + '.';
            finish(numbersInWords(evaluation, out), warnings.join('\n'));
        },
        [this](const Failure& failure) { finish({}, asSentence(failure.message)); });
}

void ModelTaskDialog::finish(const QString& result, const QString& problem) {
    jobs_.cancel();
    timer_.stop();
    progress_->hide();
    start_->setText(task_.filter.isEmpty() ? "Start" : "Save as…");
    const bool isIdle = result.isEmpty() && problem.isEmpty();
    result_->setText(isIdle ? task_.about : withLabels(result));
    problem_->setText(withLabels(problem));
    for (SettingRow* row : rows_) {
        row->setVisible(row->setting().appliesTo(task_.settings));
        row->display(valueIn(task_.settings, row->setting().key), "automatic");
    }
}

}  // namespace tempera
