#include "dialogs/history_dialog.h"

#include <QHeaderView>

#include "dialogs/differences_dialog.h"
#include "panels/common/text.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

QString whenOf(const KeptRun& run) {
    return QLocale(QLocale::English).toString(run.date.toLocalTime(), "d MMM HH:mm:ss");
}

}  // namespace

HistoryDialog::HistoryDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(&session),
      table_(plainTable("Finished runs", {"When", "Run", "Data", "Score", "What changed"})),
      about_(plainLabel("Reading…", "muted", true)),
      open_(textButton(
          "Open", [this] { reopen(); }, true)),
      beside_(textButton("Draw beside this run", [this] { drawBeside(); })),
      compare_(textButton("Compare settings", [this] { compare(); })),
      remove_(textButton("Delete", [this] { read(chosen()); })) {
    for (const int column : {0, 2})
        table_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
    connect(table_, &QTableWidget::itemSelectionChanged, this, &HistoryDialog::enableButtons);
    connect(table_, &QTableWidget::itemActivated, open_, &QPushButton::click);
    QLayout* buttons =
        rowOf({remove_, compare_, beside_, {dialogButtons(this, open_, "Close"), 1}});
    setUpDialog(this, "History", columnOf({about_, {table_, 1}, buttons}, -1, kDialogMargins));
    resize(QSize(1060, 560).boundedTo(parent->size()));
    enableButtons();
    read();
}

void HistoryDialog::read(const std::vector<KeptRun>& removed) {
    files_.enqueue(
        [removed] {
            for (const KeptRun& run : removed) removeFromHistory(run.file);
            return readHistory();
        },
        [this](const std::vector<KeptRun>& runs) { display(runs); });
}

void HistoryDialog::display(const std::vector<KeptRun>& runs) {
    table_->setRowCount(0);
    runs_ = runs;
    for (const KeptRun& run : runs_)
        addRow(table_, {whenOf(run), qText(run.title), qText(run.data),
                        withLabels(qText(run.score)), qText(run.changes)});
    table_->selectRow(0);
    about_->setText(
        runs_.empty() ? "No run has finished yet. Each that does will be kept here."
                      : "Finished runs are kept here until newer ones need the room. Choose one to "
                        "compare it with the run in the window, or several to compare them.");
    enableButtons();
}

std::vector<KeptRun> HistoryDialog::chosen() const {
    std::vector<KeptRun> runs;
    for (int row = 0; row < table_->rowCount(); ++row) {
        if (table_->selectionModel()->isRowSelected(row)) runs.push_back(runs_[row]);
    }
    return runs;
}

void HistoryDialog::enableButtons() {
    const auto count = table_->selectionModel()->selectedRows().size();
    const bool hasRun = session_->playback.hasRun();
    open_->setEnabled(count == 1);
    remove_->setEnabled(count > 0);
    beside_->setEnabled(count > 0 && hasRun);
    compare_->setEnabled(count > (hasRun ? 0 : 1));
}

void HistoryDialog::reopen() {
    const Opening opening = session_->reopening(chosen().front().file);
    accept();
    session_->open(opening);
}

void HistoryDialog::drawBeside() {
    for (const KeptRun& run : chosen())
        session_->compareWith(run.file, run.date.toLocalTime().toString("HH:mm:ss").toStdString());
    accept();
}

void HistoryDialog::compare() {
    QStringList names;
    std::vector<Experiment> experiments;
    for (const KeptRun& run : chosen()) {
        names << whenOf(run);
        experiments.push_back(run.experiment);
    }
    if (names.size() == 1) {
        names << "In the window";
        experiments.push_back(session_->run().asWritten());
    }
    showDifferences(names, experiments, this);
}

}  // namespace tempera
