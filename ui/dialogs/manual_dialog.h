#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QTextBrowser>

#include <map>

#include "jobs/jobs.h"

namespace tempera {

inline constexpr const char* kKeysPage = "keys";

// Every command that has a key, as a page of the manual.
QString keysOf(const QMenuBar& menus);

// The pages that are installed with the program. A link that leads elsewhere is not followed.
class ManualDialog : public QDialog {
    Q_OBJECT

public:
    ManualDialog(const QString& page, const QString& keys, QWidget* parent);

private:
    void list();
    void follow(const QUrl& link);
    void display();

    std::map<QString, QString> pages_;  // Markdown, by the name of its file.
    QLineEdit* search_;
    QListWidget* contents_;
    QTextBrowser* text_;
    Jobs reading_;
};

}  // namespace tempera
