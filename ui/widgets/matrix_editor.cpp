#include "widgets/matrix_editor.h"

#include <cmath>

#include "widgets/controls.h"

namespace tempera {

MatrixEditor::MatrixEditor() : grid_(new QGridLayout) {
    grid_->setSpacing(2);
    QToolButton* add = iconButton("add", "Add a state");
    QToolButton* remove = iconButton("remove", "Remove the last state");
    setLayout(columnOf(
        {grid_,
         rowOf({{plainLabel("From each row to each column", "help", true), 1}, add, remove})},
        0));
    connect(add, &QToolButton::clicked, this, [this] { submitWithStates(states_ + 1, entries_); });
    connect(remove, &QToolButton::clicked, this,
            [this] { submitWithStates(states_ - 1, entries_); });
}

void MatrixEditor::display(const std::vector<double>& entries) {
    entries_ = entries;
    if (cells_.size() != entries.size()) buildCells();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (cells_[index]->isModified()) continue;
        cells_[index]->setText(QString::number(entries[index], 'g', 4));
        cells_[index]->setCursorPosition(0);
    }
}

void MatrixEditor::buildCells() {
    while (const std::unique_ptr<QLayoutItem> item{grid_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    cells_.clear();
    states_ = static_cast<int>(std::lround(std::sqrt(entries_.size())));
    for (int from = 0; from < states_; ++from) {
        grid_->addWidget(plainLabel(QString::number(from + 1), "muted"), from + 1, 0);
        grid_->addWidget(plainLabel(QString::number(from + 1), "muted"), 0, from + 1,
                         Qt::AlignHCenter);
        for (int to = 0; to < states_; ++to) {
            QLineEdit* cell = cells_.emplace_back(new QLineEdit);
            cell->setProperty("role", "wide");
            cell->setAccessibleName(QString("From %1 to %2").arg(from + 1).arg(to + 1));
            cell->setAlignment(Qt::AlignHCenter);
            cell->setEnabled(from != to);
            grid_->addWidget(cell, from + 1, to + 1);
            connect(cell, &QLineEdit::editingFinished, this,
                    [this, index = from * states_ + to] { submitCell(index); });
        }
    }
}

void MatrixEditor::submitCell(int index) {
    if (index >= std::ssize(cells_) || !cells_[index]->isModified()) return;
    cells_[index]->setModified(false);
    bool isNumber = false;
    std::vector<double> entries = entries_;
    entries[index] = cells_[index]->text().toDouble(&isNumber);
    if (isNumber && entries[index] >= 0 && entries[index] <= 1) {
        submitWithStates(states_, entries);
    } else {
        emit refused("A chance is a number from 0 to 1, such as 0.25.");
    }
}

void MatrixEditor::submitWithStates(int states, const std::vector<double>& entries) {
    if (states_ == 0) return;
    std::vector<double> matrix(static_cast<std::size_t>(states) * states);
    const int kept = std::min(states, states_);
    for (int from = 0; from < states; ++from) {
        double left = 1;
        for (int to = 0; to < kept && from < kept; ++to) {
            if (to != from) left -= matrix[from * states + to] = entries[from * states_ + to];
        }
        if (left < -1e-9) {
            emit refused(
                QString("The chances of leaving state %1 add up to more than 1.").arg(from + 1));
            return;
        }
        matrix[from * (states + 1)] = std::abs(std::round(left * 1e9) / 1e9);
    }
    emit edited(matrix);
}

}  // namespace tempera
