#pragma once

#include <QListWidget>

#include "data/file_findings.h"
#include "dialogs/column_types.h"
#include "widgets/setting_row.h"

namespace tempera {

// The keys that say how a file is read, each above what was guessed for it.
class ImportForm : public QWidget {
    Q_OBJECT

public:
    ImportForm();

    // `faulty` is the key that a refusal blames, if any.
    void display(const Settings& settings, const FileFindings& found, const std::string& faulty);

signals:
    void edited(const std::string& key, const std::optional<tempera::Value>& value);

private:
    struct Entry {
        SettingRow* row;
        QLabel* note;
    };

    void offerChoices(const FileFindings& found);
    void showDropped(const std::string& list, const std::vector<int>& indexColumns);
    void submitDropped();

    Setting array_;
    Setting label_;
    std::vector<Entry> entries_;
    QLabel* otherNotes_;
    QListWidget* dropped_;
    ColumnTypes* types_;
    std::vector<Choice> columns_;
};

}  // namespace tempera
