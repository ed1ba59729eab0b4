#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include <optional>

#include "settings/schema.h"
#include "widgets/matrix_editor.h"

namespace tempera {

// The label and editor that a setting's declaration calls for, with a place for its error.
class SettingRow : public QWidget {
    Q_OBJECT

public:
    // `setting` must outlive the row.
    explicit SettingRow(const Setting& setting);

    const Setting& setting() const { return *setting_; }

    // Without a value the editor is blank, with the hint in it. Typing in progress is left alone.
    void display(const std::optional<Value>& value, const QString& hint);
    void reloadChoices();  // After those of the setting have changed.
    void showError(const QString& message);
    void clearError();

signals:
    // No value means automatic. A nudge is a step of the slider, by a key or beside its handle.
    void edited(const std::optional<tempera::Value>& value, bool isNudge = false);

private:
    QSlider* makeSlider();
    void submitText();
    void submitChoice(int index);
    void choosePath(bool folder);

    const Setting* setting_;
    QWidget* editor_ = nullptr;
    QLineEdit* line_ = nullptr;
    QComboBox* combo_ = nullptr;
    QCheckBox* check_ = nullptr;
    MatrixEditor* matrix_ = nullptr;
    QSlider* slider_ = nullptr;
    QLabel* error_;
    std::optional<Value> shown_;
    QString hint_;
    bool isNudged_ = false;
};

}  // namespace tempera
