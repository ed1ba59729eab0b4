#pragma once

#include <QGridLayout>
#include <QLineEdit>

namespace tempera {

// A transition matrix as a grid. The diagonal takes what is left of each row.
class MatrixEditor : public QWidget {
    Q_OBJECT

public:
    MatrixEditor();

    void display(const std::vector<double>& entries);  // Row after row.

signals:
    void edited(const std::vector<double>& entries);
    void refused(const QString& why);

private:
    void buildCells();
    void submitCell(int index);
    void submitWithStates(int states, const std::vector<double>& entries);

    int states_ = 0;
    std::vector<double> entries_;
    QGridLayout* grid_;
    std::vector<QLineEdit*> cells_;
};

}  // namespace tempera
