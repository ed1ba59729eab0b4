#pragma once

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include "workspace/session.h"

namespace tempera {

// The finished runs that were kept, to open again, draw beside this one, or compare.
class HistoryDialog : public QDialog {
    Q_OBJECT

public:
    HistoryDialog(Session& session, QWidget* parent);

private:
    void read(const std::vector<KeptRun>& removed = {});
    void display(const std::vector<KeptRun>& runs);
    std::vector<KeptRun> chosen() const;
    void enableButtons();
    void reopen();
    void drawBeside();
    void compare();

    Session* session_;
    std::vector<KeptRun> runs_;
    QTableWidget* table_;
    QLabel* about_;
    QPushButton* open_;
    QPushButton* beside_;
    QPushButton* compare_;
    QPushButton* remove_;
    Jobs files_;
};

}  // namespace tempera
