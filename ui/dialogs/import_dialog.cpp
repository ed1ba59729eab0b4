#include "dialogs/import_dialog.h"

#include <fmt/format.h>

#include <QDir>
#include <QScrollArea>
#include <QShortcut>

#include "data/guesses/column_types.h"
#include "data/guesses/column_units.h"
#include "data/guesses/grey_range.h"
#include "data/sources.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/proposal.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/words.h"
#include "widgets/controls.h"
#include "widgets/loading_bar.h"

namespace tempera {
namespace {

QString setsInWords(const DataSet& data) {
    std::string text = sizeInWords(data.summary);
    if (data.validation.size() > 0)
        text += fmt::format(" {} more are for validation.", withCommas(data.validation.size()));
    if (data.test.size() > 0)
        text += fmt::format(" The test set has {}.", withCommas(data.test.size()));
    return qText(text);
}

}  // namespace

ImportDialog::ImportDialog(Settings keys, Training training, QWidget* parent)
    : QDialog(parent),
      keys_(std::move(keys)),
      title_(plainLabel({}, "headline", true)),
      summary_(plainLabel("Reading…", "muted", true)),
      warnings_(plainLabel({}, "error", true)),
      form_(new ImportForm),
      examples_(new ExamplesView("The first examples")),
      question_(new QWidget),
      asked_(plainLabel({}, "headline", true)),
      cause_(plainLabel({}, "", true)),
      answers_(columnOf({}, 6)),
      train_(textButton(
          training == Training::Proposed ? "Train" : "Apply and restart", [this] { accept(); },
          true)) {
    offersValidation_ = training == Training::Proposed && !keys_.has(kDataValidation);
    offersTypes_ = training == Training::Proposed && !keys_.has(kVisibleUnits);
    new QShortcut(QKeySequence("Ctrl+Return"), this, this, &ImportDialog::accept);
    connect(this, &QDialog::rejected, this, [this] { loading_.cancel(); });
    connect(form_, &ImportForm::edited, this,
            [this](const std::string& key, const std::optional<Value>& value) {
                choose(key, value);
                read();
            });

    QScrollArea* scroller = scrollArea(form_);
    scroller->setFixedWidth(310);
    QBoxLayout* right = columnOf({{buildPreview(), 1}});
    if (training == Training::Proposed) right->addWidget(training_ = buildTraining());
    QLayout* middle = rowOf({scroller, {right, 1}}, -1, {0, 4, 0, 4});
    QLayout* bottom = rowOf({{new LoadingBar(loading_, LoadingBar::Cancel::Elsewhere), 1},
                             dialogButtons(this, train_)});
    setUpDialog(this, "Import data",
                columnOf({title_, summary_, warnings_, {middle, 1}, bottom}, -1, kDialogMargins));
    warnings_->hide();
    resize(940, 640);
    train_->setFocus();
    form_->display(Experiment{keys_}.baseSettings(), {}, {});
    read();
}

QWidget* ImportDialog::buildPreview() {
    auto* card = new QFrame;
    card->setProperty("role", "card");
    cause_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    question_->setLayout(columnOf({kGap, asked_, cause_, answers_, kGap}, 10, {48, 0, 48, 0}));
    question_->hide();
    card->setLayout(columnOf({examples_, question_}, -1, {12, 12, 12, 12}));
    return card;
}

QWidget* ImportDialog::buildTraining() {
    auto* training = new QWidget;
    training->hide();
    auto* grid = new QGridLayout(training);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(28);
    grid->setVerticalSpacing(4);
    grid->addWidget(plainLabel("TRAINING, TO SUIT THE SIZE OF THE DATA", "section"), 0, 0, 1, 2);
    for (int place = 0; const Setting& setting :
                        Keys{kHidden, kTrainMethod, kSteps, kLearningRate, kBatch, kTrainChains}) {
        const std::string& key = setting.key;
        SettingRow* row = trainingRows_.emplace_back(new SettingRow(experimentSchema().at(key)));
        connect(row, &SettingRow::edited, this, [this, key](const std::optional<Value>& value) {
            choose(key, value);
            propose();
        });
        grid->addWidget(row, 1 + place / 2, place % 2);
        ++place;
    }
    return training;
}

void ImportDialog::choose(const std::string& key, const std::optional<Value>& value) {
    keys_.erase(key);
    offersValidation_ &= key != kDataValidation.key;
    offersTypes_ &= key != kVisibleUnits.key && key != kDataPerColumn.key && key != kDataRange.key;
    if (value) experimentSchema().assign(keys_, key, *value);
}

void ImportDialog::read() {
    title_->setText(QFileInfo(QDir::cleanPath(qText(keys_[kDataSource]))).fileName());
    train_->setEnabled(true);
    const auto found = std::make_shared<FileFindings>();
    loading_.replace([found, settings = Experiment{keys_}.baseSettings()](
                         const std::stop_token& stop) { return loadData(settings, *found, stop); },
                     [this](const std::shared_ptr<const DataSet>& loaded) { showData(loaded); },
                     [this, found](const Failure& failure) { showRefusal(failure, *found); });
}

void ImportDialog::showData(const std::shared_ptr<const DataSet>& loaded) {
    // Binary units would merge a table's values.
    if (std::exchange(offersTypes_, false) && loaded->findings.suitsTypes) {
        choose(kVisibleUnits.key, kVisibleUnits.encoded(VisibleUnits::ByColumn));
        read();
        return;
    }
    // Without rows that are held out, methods could only be ranked on what they have memorised.
    constexpr int kFewestToSplit = 50;
    if (std::exchange(offersValidation_, false) && loaded->validation.size() == 0 &&
        loaded->train.size() >= kFewestToSplit) {
        choose(kDataValidation.key, kUsualValidationShare);
        read();
        return;
    }
    proposal_.data = loaded;
    summary_->setText(setsInWords(*loaded));
    QStringList warnings;
    for (const FileFindings::Note& note : loaded->findings.notes) {
        if (note.isWarning) warnings << withLabels(qText(note.text)) + '.';
    }
    warnings_->setText(warnings.join('\n'));
    warnings_->setVisible(!warnings.isEmpty());
    form_->display(Experiment{keys_}.baseSettings(), loaded->findings, {});
    examples_->display(loaded->train, loaded->summary);
    question_->hide();
    examples_->show();
    propose();
    if (acceptsWhenRead_) QDialog::accept();
}

void ImportDialog::showRefusal(const Failure& failure, const FileFindings& found) {
    constexpr std::size_t kMostAnswers = 6;
    proposal_ = {};
    warnings_->hide();
    acceptsWhenRead_ = false;
    const bool wasOnTrain = focusWidget() == train_;
    train_->setEnabled(false);
    if (training_) training_->hide();
    summary_->setText(found.answers.empty() ? "Nothing has been imported."
                                            : "Something has to be settled first.");
    form_->display(Experiment{keys_}.baseSettings(), found, failure.key.toStdString());
    asked_->setText(found.answers.empty() ? "It cannot be read like this" : qText(found.question));
    // The title names the file already.
    const QString folder = QFileInfo(QDir::cleanPath(qText(keys_[kDataSource]))).path() + '/';
    QString cause = failure.message;
    if (folder.size() > 2) cause.remove(folder);
    cause_->setText(asSentence(cause.startsWith("data.source: ") ? cause.section(' ', 1) : cause));
    qDeleteAll(question_->findChildren<QPushButton*>());
    for (const auto& answer :
         std::span(found.answers).first(std::min(kMostAnswers, found.answers.size()))) {
        QPushButton* button = textButton(asMenuText(qText(answer.label)), [this, answer] {
            choose(answer.key, answer.value);
            read();
            train_->setFocus();
        });
        answers_->addWidget(button, 0, Qt::AlignLeft);
    }
    examples_->hide();
    question_->show();
    if (auto* first = question_->findChild<QPushButton*>(); first && wasOnTrain) first->setFocus();
}

void ImportDialog::propose() {
    if (!proposal_.data) return;
    proposal_.experiment = learningFile(keys_, proposal_.data->summary);
    const Settings settings = proposal_.experiment.baseSettings();
    for (SettingRow* row : trainingRows_) row->display(settings.at(row->setting().key), {});
    if (training_) training_->show();
}

void ImportDialog::accept() {
    // What is still being typed counts too.
    train_->setFocus();
    acceptsWhenRead_ = loading_.isBusy();
    if (!acceptsWhenRead_ && proposal_.data) QDialog::accept();
}

}  // namespace tempera
