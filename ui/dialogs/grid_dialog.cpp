#include "dialogs/grid_dialog.h"

#include "data/sources.h"
#include "engine/experiment/experiment_file.h"
#include "engine/grid/grid.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "settings/seed.h"
#include "system/input_error.h"
#include "widgets/controls.h"
#include "workspace/workspace.h"

namespace tempera {
namespace {

QString exampleValues(const Setting& setting) {
    QStringList examples;
    for (const Choice& choice : setting.choices) examples << qText(choice.value);
    if (setting.type == SettingType::Flag) return "false, true";
    if (setting.type == SettingType::List) return "[0, 1], [0, 5]";
    if (!examples.isEmpty()) return examples.join(", ");
    return setting.type == SettingType::Integer ? "1, 2, 4" : "0.01, 0.001";
}

}  // namespace

GridDialog::GridDialog(Experiment experiment, QWidget* parent)
    : QDialog(parent),
      experiment_(std::move(experiment)),
      rowColumn_(new QVBoxLayout),
      summary_(plainLabel({}, "muted", true)),
      error_(plainLabel({}, "error", true)) {
    const Settings base = experiment_.baseSettings();
    for (const bool common : {true, false}) {
        for (const Setting& setting : experimentSchema().all()) {
            const bool swept =
                std::ranges::count(experiment_.grid, setting.key, &GridAxis::key) > 0;
            if (setting.common == common && !setting.shared &&
                (swept || setting.belongsToKindOf(base)))
                offered_.push_back(&setting);
        }
    }
    QPushButton* add = linkButton("add-swept", "Vary another setting");
    connect(add, &QPushButton::clicked, this, [this] {
        addRow(unusedKey(), {});
        rows_.back().key->setFocus();
    });
    start_ = textButton("Start the grid", [this] { accept(); }, true);
    start_->setObjectName("start-sweep");
    QLabel* help = plainLabel(
        "Every arm runs at every combination of these values. Seeds are repeats, "
        "and show as a mean and a spread.",
        "muted", true);
    QBoxLayout* budget = columnOf({plainLabel("EACH RUN", "section")});
    for (const Setting& setting : Keys{kSteps, kSeconds, kDataValidation})
        addBudgetRow(setting.key, *budget);
    setUpDialog(
        this, "A grid of runs",
        columnOf({plainLabel("Try many settings and seeds", "headline"), help, rowColumn_,
                  rowOf({add, kGap}), budget, kGap, summary_, error_, dialogButtons(this, start_)},
                 -1, kDialogMargins));

    for (const GridAxis& axis : experiment_.grid)
        addRow(axis.key, qText(valuesAsText(axis.values)));
    if (rows_.empty()) {
        if (kindOf(base).hasSampler) addRow(kSeed.key, "1, 2, 3");
        addRow(unusedKey(), {});
    }
    rows_.back().values->setFocus();
    refresh();
    resize(560, 420);
}

// The first setting that applies, is worth varying and has no row yet.
std::string GridDialog::unusedKey() const {
    const Settings settings = experiment_.settingsOf(experiment_.arms.front());
    std::vector<const Setting*> candidates;
    if (const Setting* usual = kindOf(settings).usuallySwept)
        candidates.push_back(&experimentSchema().at(usual->key));
    std::ranges::copy_if(offered_, std::back_inserter(candidates), [](const Setting* setting) {
        return setting->key.find('.') != std::string::npos;
    });
    for (const Setting* setting : candidates) {
        const auto hasIt = [&](const Row& row) {
            return row.key->currentData() == qText(setting->key);
        };
        if (setting->appliesTo(settings) && std::ranges::none_of(rows_, hasIt)) return setting->key;
    }
    return offered_.front()->key;
}

void GridDialog::addRow(const std::string& key, const QString& values) {
    const Row row{new QWidget, new QComboBox, new QLineEdit(values)};
    const QString number = QString::number(rows_.size() + 1);
    for (const Setting* setting : offered_) {
        row.key->addItem(qText(setting->label + " (" + setting->key + ')'), qText(setting->key));
        row.key->setItemData(row.key->count() - 1, asToolTip(qText(setting->help)),
                             Qt::ToolTipRole);
    }
    row.key->setCurrentIndex(row.key->findData(qText(key)));
    row.key->setAccessibleName("Swept setting " + number);
    row.key->setFixedWidth(270);
    row.values->setAccessibleName("Swept values " + number);
    QToolButton* remove = iconButton("remove", "Remove swept setting " + number);
    row.widget->setLayout(rowOf({row.key, {row.values, 1}, remove}));
    rowColumn_->addWidget(row.widget);
    rows_.push_back(row);

    connect(row.key, &QComboBox::activated, this, &GridDialog::refresh);
    connect(row.values, &QLineEdit::textEdited, this, &GridDialog::refresh);
    connect(remove, &QToolButton::clicked, this, [this, widget = row.widget] {
        std::erase_if(rows_, [&](const Row& each) { return each.widget == widget; });
        widget->hide();
        widget->deleteLater();
        refresh();
    });
    row.values->setPlaceholderText(exampleValues(experimentSchema().at(key)));
}

void GridDialog::addBudgetRow(std::string_view key, QBoxLayout& column) {
    const Setting& setting = experimentSchema().at(key);
    if (!setting.belongsToKindOf(experiment_.baseSettings())) return;
    SettingRow* row = budgetRows_.emplace_back(new SettingRow(setting));
    column.addWidget(row);
    connect(row, &SettingRow::edited, this, [this, &setting](const std::optional<Value>& value) {
        setOrErase(experiment_, std::nullopt, setting, value);
        refresh();
    });
}

bool GridDialog::refresh() {
    const Settings first = experiment_.settingsOf(experiment_.arms.front());
    for (SettingRow* row : budgetRows_) {
        row->display(valueIn(first, row->setting().key), "in epochs");
        row->setEnabled(row->setting().appliesTo(first));
    }
    experiment_.grid.clear();
    error_->clear();
    for (const Row& row : rows_) {
        const Setting& setting = *offered_[row.key->currentIndex()];
        row.values->setPlaceholderText(exampleValues(setting));
        bool invalid = false;
        try {
            std::vector<Value> values = parseValues(setting, row.values->text().toStdString());
            if (!values.empty() &&
                std::ranges::count(experiment_.grid, setting.key, &GridAxis::key) > 0)
                refuse("{} has two rows; keep one", setting.key);
            if (!values.empty()) experiment_.vary(setting.key, std::move(values));
        } catch (const InputError& error) {
            invalid = true;
            if (error_->text().isEmpty()) error_->setText(asSentence(error.what()));
        }
        setStyleProperty(row.values, "invalid", invalid);
    }
    const bool valid = error_->text().isEmpty();
    error_->setVisible(!valid);
    summary_->setText(summary());
    summary_->setVisible(valid);
    start_->setEnabled(valid);
    start_->setText(experiment_.grid.empty() ? "Run with no grid" : "Start the grid");
    return valid;
}

QString GridDialog::summary() const {
    if (experiment_.grid.empty()) return "Type some values, separated by commas.";
    const Settings first = experiment_.settingsOf(experiment_.arms.front());
    const auto cells = std::ssize(cellsOf(experiment_));
    QString text = qCounted(cells, "run") + '.';
    if (const double seconds = first[kSeconds]; seconds > 0) {
        text += qText(" They compute for " + asClock(seconds * static_cast<double>(cells)) +
                      " in all, shared among the cores, and are not reproducible bit for bit.");
    }
    if (kindOf(first).model == Kind::Model::Trained && first[kDataValidation] == 0)
        text += " Winners are chosen on validation data, so set a validation share, such as 0.1.";
    return text;
}

void GridDialog::accept() {
    if (refresh()) QDialog::accept();
}

}  // namespace tempera
