#pragma once

#include <QLabel>
#include <QPushButton>

#include "widgets/setting_row.h"

namespace tempera {

// The settings of one or more arms: those that apply, and at first only the common ones.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(const std::function<bool(const Setting&)>& wanted);

    void display(std::vector<Settings> arms, std::vector<std::string> sweptKeys = {});

    // Null or false if the form has no such setting.
    SettingRow* reveal(std::string_view key);
    bool showError(std::string_view key, const QString& message);
    void clearErrors();

signals:
    void edited(const tempera::Setting& setting, const std::optional<tempera::Value>& value,
                bool isNudge);

private:
    struct Section {
        std::string_view table;
        QString title;
        QLabel* heading;
        std::vector<SettingRow*> rows;
    };

    void refresh();
    bool refreshRow(SettingRow& row, bool isAside) const;

    std::vector<Section> sections_;
    QPushButton* more_;
    std::vector<Settings> arms_;
    std::vector<std::string> sweptKeys_;
};

}  // namespace tempera
