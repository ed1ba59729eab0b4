#pragma once

#include <QTableWidget>

#include "data/file_findings.h"

namespace tempera {

// The type of unit that each column has been given, to be changed. Without any, it is hidden.
class ColumnTypes : public QTableWidget {
    Q_OBJECT

public:
    ColumnTypes();

    void display(const FileFindings& found, const std::string& list);

signals:
    void edited(const std::string& list);  // As data.types takes it.

private:
    std::map<int, std::string> types_;
    std::string list_;
};

}  // namespace tempera
