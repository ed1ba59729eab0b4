#include "dialogs/import_form.h"

#include <QVBoxLayout>

#include "data/guesses/column_roles.h"
#include "data/guesses/column_types.h"
#include "data/guesses/column_units.h"
#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "panels/common/text.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

constexpr std::array<std::string_view, 17> kImportKeys{
    "model.visible",   "data.identity",    "data.array", "data.example_axis",
    "data.header",     "data.label",       "data.drop",  "data.drop_incomplete",
    "data.per_column", "data.examples_in", "data.shape", "data.order",
    "data.range",      "data.binarize",    "data.test",  "data.test_share",
    "data.validation"};

Setting asChoiceOf(const char* key, std::vector<Choice> choices) {
    Setting setting = experimentSchema().at(key);
    setting.type = SettingType::Choice;
    setting.choices = std::move(choices);
    return setting;
}

Setting arraySetting(const FileFindings& found) {
    Setting setting = asChoiceOf("data.array", found.arrays);
    setting.choices.insert(setting.choices.begin(), {"", "Guessed"});
    return setting;
}

Setting labelSetting(const FileFindings& found) {
    Setting setting = asChoiceOf("data.label", {{"auto", "Guessed"}, {"none", "None"}});
    if (found.columns.empty()) return setting;
    setting.choices.insert(setting.choices.end(),
                           {{"first", "The first"}, {"last", "The last"}, {"one-hot", "One-hot"}});
    std::ranges::copy(found.columns, std::back_inserter(setting.choices));
    return setting;
}

QString notesOn(std::string_view key, const FileFindings& found) {
    QStringList sentences;
    for (const FileFindings::Note& note : found.notes) {
        if (note.key == key && !note.isWarning) sentences << qText(note.text) + '.';
    }
    return sentences.join(' ');
}

void showNote(QLabel* label, const QString& text) {
    label->setText(withLabels(text));
    label->setVisible(!text.isEmpty());
}

bool isWorthShowing(std::string_view key, const Settings& settings, const FileFindings& found) {
    const bool isOfPixels = key == "data.shape" || key == "data.order" || key == "data.range";
    const bool isBinary = settings[kVisibleUnits] <= VisibleUnits::Binary && found.types.empty() &&
                          notesOn("data.identity", found).isEmpty();
    if (isOfPixels && (settings[kDataPerColumn] || !isBinary))
        return !notesOn(key, found).isEmpty();
    if (key == "data.binarize" || key == "data.per_column")
        return isBinary && (key == "data.binarize" || !found.columns.empty());
    if (key == "model.visible" || key == "data.validation") return true;
    if (key == "data.identity") return !notesOn(key, found).isEmpty();
    if (key == "data.header" || key == "data.example_axis") return !notesOn(key, found).isEmpty();
    if (key == "data.array") return found.arrays.size() > 1;
    if (key == "data.drop" || key == "data.examples_in" || key == "data.drop_incomplete")
        return !found.columns.empty();
    // No note on an IDX file has a key, as the other keys do not apply to it.
    return std::ranges::any_of(found.notes, [](const auto& note) { return !note.key.empty(); });
}

}  // namespace

ImportForm::ImportForm()
    : array_(arraySetting({})),
      label_(labelSetting({})),
      otherNotes_(plainLabel({}, "muted", true)),
      dropped_(new QListWidget),
      types_(new ColumnTypes) {
    connect(types_, &ColumnTypes::edited, this,
            [this](const std::string& list) { emit edited(kDataTypes.key, list); });
    dropped_->setAccessibleName("Columns to drop");
    dropped_->setUniformItemSizes(true);
    dropped_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(dropped_, &QListWidget::itemChanged, this, &ImportForm::submitDropped);

    QBoxLayout* column = columnOf({otherNotes_}, 3, {0, 0, 10, 0});
    setLayout(column);
    for (const std::string_view key : kImportKeys) {
        const Setting* setting = &experimentSchema().at(key);
        for (const Setting* own : {&array_, &label_}) setting = own->key == key ? own : setting;
        const Entry entry =
            entries_.emplace_back(Entry{new SettingRow(*setting), plainLabel({}, "help", true)});
        connect(entry.row, &SettingRow::edited, this,
                [this, setting](const std::optional<Value>& value) {
                    const bool isUnset = !setting->fallback && value == Value(std::string());
                    emit edited(setting->key, isUnset ? std::nullopt : value);
                });
        entry.note->setContentsMargins(0, 0, 0, 4);
        column->addWidget(entry.row);
        if (key == "data.drop") column->addWidget(dropped_);
        if (key == "model.visible") column->addWidget(types_);
        column->addWidget(entry.note);
    }
    column->addStretch();
    setTabOrder(findChild<QWidget*>("data.drop"), dropped_);
}

void ImportForm::display(const Settings& settings, const FileFindings& found,
                         const std::string& faulty) {
    offerChoices(found);
    showDropped(settings[kDataDrop], found.indexColumns);
    types_->display(found, settings[kDataTypes]);
    showNote(otherNotes_, notesOn("", found));
    for (const auto& [row, note] : entries_) {
        const Setting& setting = row->setting();
        const Value value = settings.has(setting.key) ? settings.at(setting.key) : std::string();
        // What has been chosen stays in view, so that it can be taken back.
        const bool isChosen = settings.has(setting.key) && value != setting.fallback;
        row->display(value, {});
        row->setVisible(isChosen || setting.key == faulty ||
                        isWorthShowing(setting.key, settings, found));
        setStyleProperty(row->findChild<QWidget*>(qText(setting.key)), "invalid",
                         setting.key == faulty);
        showNote(note, notesOn(setting.key, found));
    }
}

void ImportForm::offerChoices(const FileFindings& found) {
    array_ = arraySetting(found);
    label_ = labelSetting(found);
    for (const auto& [row, note] : entries_) {
        if (&row->setting() == &array_ || &row->setting() == &label_) row->reloadChoices();
    }
    dropped_->setVisible(!found.columns.empty());
    if (std::ranges::equal(columns_, found.columns, {}, &Choice::label, &Choice::label)) return;
    columns_ = found.columns;
    const QSignalBlocker quiet(dropped_);
    dropped_->clear();
    for (const Choice& column : columns_) dropped_->addItem(qText(column.label));
    // Half a row shows that there are more.
    const double rows = std::min<double>(6.5, dropped_->count());
    dropped_->setFixedHeight(qRound(rows * dropped_->sizeHintForRow(0)) +
                             2 * dropped_->frameWidth());
}

void ImportForm::showDropped(const std::string& list, const std::vector<int>& indexColumns) {
    QSet<QString> names;
    for (const QString& piece : qText(list).split(',')) names << piece.trimmed().toLower();
    const QSignalBlocker quiet(dropped_);
    for (int index = 0; index < dropped_->count(); ++index) {
        const bool isIndex = std::ranges::count(indexColumns, index) > 0;
        const bool isDropped = isIndex || names.contains(qText(columns_[index].value).toLower()) ||
                               names.contains(QString::number(index));
        QListWidgetItem* item = dropped_->item(index);
        item->setCheckState(isDropped ? Qt::Checked : Qt::Unchecked);
        item->setFlags(item->flags().setFlag(Qt::ItemIsEnabled, !isIndex));
    }
}

void ImportForm::submitDropped() {
    std::string list;
    for (int index = 0; index < dropped_->count(); ++index) {
        const QListWidgetItem* item = dropped_->item(index);
        if (item->checkState() == Qt::Checked && item->flags().testFlag(Qt::ItemIsEnabled))
            list += (list.empty() ? "" : ", ") + columns_[index].value;
    }
    emit edited("data.drop", list);
}

}  // namespace tempera
