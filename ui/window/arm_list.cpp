#include "window/arm_list.h"

#include <QBoxLayout>

#include "panels/common/common.h"
#include "widgets/theme.h"

namespace tempera {

ArmList::ArmList()
    : list_(new QListWidget), remove_(iconButton("remove", "Remove the chosen arm")) {
    QToolButton* add = iconButton("add", "Add an arm");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    list_->setAccessibleName("Arms");
    list_->setToolTip(asToolTip(
        "Arms run side by side. Choose one to edit it alone; double-click to rename it."));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->addItem(new QListWidgetItem(themedIcon("compare"), "All arms"));
    list_->setCurrentRow(0);

    auto* header = new QHBoxLayout;
    header->setSpacing(0);
    header->addWidget(plainLabel("ARMS", "section"), 1);
    header->addWidget(add, 0, Qt::AlignBottom);
    header->addWidget(remove_, 0, Qt::AlignBottom);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    column->addLayout(header);
    column->addWidget(list_);

    connect(add, &QToolButton::clicked, this, &ArmList::addWanted);
    connect(remove_, &QToolButton::clicked, this, &ArmList::removeWanted);
    connect(list_, &QListWidget::currentRowChanged, this, &ArmList::chosenChanged);
    connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        emit renamed(list_->row(item) - 1, item->text());
    });
}

void ArmList::display(const Experiment& experiment) {
    const QSignalBlocker quiet(list_);
    const int rows = static_cast<int>(experiment.arms.size()) + 1;
    while (list_->count() > rows) delete list_->takeItem(rows);
    for (int row = 1; row < rows; ++row) {
        if (row == list_->count()) {
            auto* item = new QListWidgetItem(list_);
            item->setFlags(item->flags() | Qt::ItemIsEditable);
        }
        // In a sweep the colours belong to groups.
        list_->item(row)->setIcon(experiment.grid.empty() ? armIcon(row - 1) : QIcon());
        list_->item(row)->setText(qText(experiment.arms[row - 1].name));
    }
    constexpr int kMostRows = 6;
    list_->setFixedHeight(std::min(rows, kMostRows) * 22 + 6);
    remove_->setEnabled(rows > 2 && chosen());
}

std::optional<std::size_t> ArmList::chosen() const {
    if (list_->currentRow() < 1) return std::nullopt;
    return list_->currentRow() - 1;
}

void ArmList::choose(std::optional<std::size_t> arm) {
    list_->setCurrentRow(arm ? static_cast<int>(*arm) + 1 : 0);
}

}  // namespace tempera
