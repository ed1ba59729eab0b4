#include "widgets/setting_row.h"

#include <QAbstractItemView>
#include <QDir>
#include <QGridLayout>
#include <QKeyEvent>
#include <QWheelEvent>

#include "engine/experiment/experiment_file.h"
#include "panels/common/text.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "widgets/controls.h"
#include "widgets/prompts.h"

namespace tempera {
namespace {

constexpr int kEditorWidth = 124;

constexpr const char* kAFile = "A file…";
constexpr const char* kAFolder = "A folder…";
constexpr int kSliderSteps = 100;  // To a unit.

// Scrolling the form must not change a value.
template <class Widget>
class Steady : public Widget {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

// Undo, Redo and Space are its own only while something typed has not been entered.
class EntryLine : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && !isModified()) {
            const auto* key = static_cast<const QKeyEvent*>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) return false;
            if (key->key() == Qt::Key_Space && cursorPosition() == 0) return false;
        }
        return QLineEdit::event(event);
    }
};

}  // namespace

SettingRow::SettingRow(const Setting& setting)
    : setting_(&setting), error_(plainLabel({}, "error", true)) {
    if (setting.editor == Editor::Transitions) {
        editor_ = matrix_ = new MatrixEditor;
        connect(matrix_, &MatrixEditor::refused, this, &SettingRow::showError);
        connect(matrix_, &MatrixEditor::edited, this, [this](const std::vector<double>& entries) {
            clearError();
            emit edited(entries);
        });
    } else if (setting.type == SettingType::Flag) {
        editor_ = check_ = new QCheckBox;
        connect(check_, &QCheckBox::clicked, this, [this](bool on) { emit edited(on); });
    } else if (!setting.choices.empty() || setting.type == SettingType::Source) {
        editor_ = combo_ = new Steady<QComboBox>;
        reloadChoices();
        combo_->setFocusPolicy(Qt::StrongFocus);
        connect(combo_, &QComboBox::activated, this, &SettingRow::submitChoice);
    } else {
        editor_ = line_ = new EntryLine;
        connect(line_, &QLineEdit::editingFinished, this, &SettingRow::submitText);
    }
    QLabel* label = plainLabel(qText(setting.label));
    label->setBuddy(editor_);
    editor_->setObjectName(qText(setting.key));
    editor_->setAccessibleName(label->text());
    const std::string unit = setting.unit.empty() ? "" : ", in " + setting.unit;
    setToolTip(asToolTip(qText(fmt::format("{} ({}{})", setting.help, setting.key, unit))));
    error_->hide();

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(label, 0, 0);
    if (setting.editor == Editor::Usual) {
        editor_->setFixedWidth(kEditorWidth + (setting.type == SettingType::Source ? 24 : 0));
        grid->addWidget(editor_, 0, 1);
    } else {
        editor_->setProperty("role", "wide");
        grid->addWidget(editor_, 1, 0, 1, 2);
    }
    if (setting.slider) grid->addWidget(makeSlider(), 1, 0, 1, 2);
    grid->addWidget(error_, 2, 0, 1, 2);
}

void SettingRow::reloadChoices() {
    combo_->clear();
    constexpr int kListMargins = 32;
    int widest = 0;
    for (const Choice& choice : setting_->choices) {
        combo_->addItem(qText(choice.label));
        widest = std::max(widest, fontMetrics().horizontalAdvance(qText(choice.label)));
    }
    combo_->view()->setMinimumWidth(std::min(widest + kListMargins, 3 * kEditorWidth));
    if (setting_->type != SettingType::Source) return;
    combo_->addItem(kAFile);
    if (setting_->takesFolder) combo_->addItem(kAFolder);
    if (!setting_->fallback) combo_->addItem("None");
}

// Each value is a logged change, so a drag counts only when it ends.
QSlider* SettingRow::makeSlider() {
    slider_ = new Steady<QSlider>;
    slider_->setOrientation(Qt::Horizontal);
    slider_->setAccessibleName(qText(setting_->label + " slider"));
    slider_->setRange(static_cast<int>(setting_->least * kSliderSteps),
                      static_cast<int>(setting_->most * kSliderSteps));
    slider_->setPageStep((slider_->maximum() - slider_->minimum()) / 10);
    slider_->setFocusPolicy(Qt::StrongFocus);
    slider_->setTracking(false);
    const auto valueAt = [](int position) { return Value(1.0 * position / kSliderSteps); };
    connect(slider_, &QSlider::sliderMoved, this,
            [=, this](int position) { line_->setText(qText(toText(valueAt(position)))); });
    connect(slider_, &QSlider::actionTriggered, this,
            [this](int action) { isNudged_ = action != QSlider::SliderMove; });
    connect(slider_, &QSlider::valueChanged, this,
            [=, this](int position) { emit edited(valueAt(position), isNudged_); });
    return slider_;
}

void SettingRow::display(const std::optional<Value>& value, const QString& hint) {
    const bool same = value == shown_ && hint == hint_;
    shown_ = value;
    hint_ = hint;
    editor_->setToolTip(hint.contains(" / ") ? asToolTip("The arms differ: " + hint) : QString());
    if (same && !error_->isHidden()) return;  // A refused entry stays until it is mended.
    clearError();
    const QString text = value ? qText(toText(*value)) : QString();
    if (slider_ && value && !slider_->isSliderDown()) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(qRound(std::get<double>(*value) * kSliderSteps));
    }
    if (matrix_) {
        matrix_->display(value ? std::get<std::vector<double>>(*value) : std::vector<double>());
    } else if (check_) {
        check_->setChecked(value == Value(true));
        check_->setText(value ? QString() : hint);
    } else if (combo_) {
        const Choice* choice = setting_->choice(text.toStdString());
        const QString blank = value ? QFileInfo(QDir::cleanPath(text)).fileName() : hint;
        const QString fitted =
            fontMetrics().elidedText(blank, Qt::ElideRight, combo_->width() - 28);
        combo_->setPlaceholderText(fitted != blank && hint.contains(" / ") ? "By arm" : fitted);
        combo_->setCurrentIndex(choice ? static_cast<int>(choice - setting_->choices.data()) : -1);
    } else if (!line_->isModified()) {
        const QString blank = value ? QString() : hint;
        const QString noList =
            setting_->automatic.empty() ? "1, 0.6, 0.3, 0" : qText(setting_->automatic);
        line_->setPlaceholderText(text == "[]" ? noList : blank);
        line_->setText(text == "[]" ? QString() : text);
        line_->setCursorPosition(0);
    }
}

void SettingRow::showError(const QString& message) {
    const QString key = qText(setting_->key + ' ');
    error_->setText(asSentence(
        message.startsWith(key) ? qText(setting_->label) + message.mid(key.size() - 1) : message));
    error_->show();
    setStyleProperty(editor_, "invalid", true);
}

void SettingRow::clearError() {
    error_->hide();
    setStyleProperty(editor_, "invalid", false);
}

void SettingRow::submitText() {
    if (!line_->isModified()) return;
    line_->setModified(false);
    line_->setCursorPosition(0);
    clearError();
    const std::string text = line_->text().trimmed().toStdString();
    try {
        if (text.empty() && !setting_->fallback) {
            emit edited(std::nullopt);
        } else {
            emit edited(setting_->type == SettingType::Text ? Value(text)
                                                            : parseValue(*setting_, text));
        }
    } catch (const InputError& error) {
        showError(error.what());
    }
}

void SettingRow::submitChoice(int index) {
    clearError();
    const auto choices = static_cast<int>(setting_->choices.size());
    if (index < choices) {
        emit edited(setting_->choices[index].value);
    } else if (const QString item = combo_->itemText(index); item == kAFile || item == kAFolder) {
        display(shown_, hint_);
        choosePath(item == kAFolder);
    } else {
        emit edited(std::nullopt);
    }
}

void SettingRow::choosePath(bool folder) {
    const auto take = [this](const std::filesystem::path& path) { emit edited(asText(path)); };
    if (folder) {
        askFolder(this, "Choose a folder", take);
    } else {
        askOpenPath(this, "Choose a file", {}, take);
    }
}

}  // namespace tempera
