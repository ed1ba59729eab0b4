#include "dialogs/evaluate_dialog.h"

#include <QBoxLayout>

#include "engine/loader.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/likelihood/scorer.h"
#include "kinds/rbm/model/model_file.h"
#include "panels/common/text.h"
#include "widgets/controls.h"
#include "workspace/workspace.h"

namespace tempera {
namespace {

constexpr int kProgressSteps = 1000;

QString numbersInWords(const Evaluation& evaluation) {
    QStringList lines;
    for (const Evaluation::Number& number : evaluation.numbers) {
        lines << qText(number.label) + ": " +
                     QString::number(number.value, 'g', 6).replace('-', QChar(0x2212));
    }
    return lines.join('\n') + "\n\n" + qText(evaluation.note);
}

}  // namespace

EvaluateDialog::EvaluateDialog(const ArmRecording& arm, const Checkpoints::Entry& checkpoint,
                               int threads, QWidget* parent)
    : QDialog(parent),
      state_(checkpoint.value),
      training_{dataSettingsOf(arm.settings), arm.data},
      settings_(
          evaluationSchema().overlaid(evaluationSchema().defaults(), evaluationSettingsOf(arm))),
      threads_(threads),
      progress_(progressBar("Progress")),
      result_(plainLabel({}, "", true)),
      problem_(plainLabel({}, "error", true)),
      start_(textButton("Start", [this] { startOrCancel(); }, true)) {
    if (arm.findSeries(series::kLogLikelihood)) settings_.set(kScoringMethod, ScoringMethod::Exact);
    if (arm.findSeries(series::kPseudoLikelihood + std::string(series::kTestSuffix)))
        settings_.set(kScoredSplit, "test");

    const std::string heading =
        "The model of " + arm.name + " at " + stepInWords(arm.settings, checkpoint.step);
    QBoxLayout* column = columnOf({plainLabel(qText(heading), "headline", true)});
    for (const Setting& setting : evaluationSchema().all()) {
        if (!setting.key.starts_with("evaluate.")) continue;
        column->addWidget(rows_.emplace_back(new SettingRow(setting)));
        connect(rows_.back(), &SettingRow::edited, this,
                [this, &setting](const std::optional<Value>& value) {
                    setOrErase(settings_, setting.key, value);
                    finish({}, {});
                });
    }
    result_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    start_->setObjectName("start-or-cancel");
    column->addSpacing(6);
    setUpDialog(
        this, "Score the model",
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
    resize(400, 520);
}

void EvaluateDialog::startOrCancel() {
    if (timer_.isActive()) {
        finish("Cancelled.", {});
        return;
    }
    finish({}, {});
    work_ = std::make_shared<WorkDone>();
    timer_.start();
    progress_->reset();
    progress_->show();
    start_->setText("Cancel");
    scoring_.replace(
        [state = state_, training = training_, settings = settings_, threads = threads_,
         work = work_](const std::stop_token& stop) {
            return evaluate(modelIn(*state), settings, threads, stop, *work, training);
        },
        [this](const Evaluation& evaluation) {
            QStringList warnings;
            for (const std::string& warning : evaluation.warnings)
                warnings << asSentence(qText(warning)) + '.';
            finish(numbersInWords(evaluation), warnings.join('\n'));
        },
        [this](const Failure& failure) { finish({}, asSentence(failure.message)); });
}

void EvaluateDialog::finish(const QString& result, const QString& problem) {
    scoring_.cancel();
    timer_.stop();
    progress_->hide();
    start_->setText("Start");
    const bool isIdle = result.isEmpty() && problem.isEmpty();
    result_->setText(
        isIdle ? "The exact sum needs a layer of at most 25 units. AIS and stepping stones "
                 "estimate the log-likelihood of any model, and Parzen scores its samples."
               : result);
    problem_->setText(problem);
    for (SettingRow* row : rows_) {
        row->setVisible(row->setting().appliesTo(settings_));
        row->display(valueIn(settings_, row->setting().key), "automatic");
    }
}

}  // namespace tempera
