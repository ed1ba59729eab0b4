#include "dialogs/column_types.h"

#include <QComboBox>
#include <QHeaderView>

#include "panels/common/text.h"

namespace tempera {

ColumnTypes::ColumnTypes() : QTableWidget(0, 2) {
    setAccessibleName("Types of the columns");
    horizontalHeader()->hide();
    verticalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    setColumnWidth(1, 118);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    hide();
}

void ColumnTypes::display(const FileFindings& found, const std::string& list) {
    // More are better typed in as data.types.
    constexpr std::size_t kMostListed = 200;
    const QStringList labels{"Binary", "Categorical", "Gaussian"};
    list_ = list;
    setVisible(!found.types.empty() && found.types.size() <= kMostListed && !found.columns.empty());
    if (isHidden() || std::exchange(types_, found.types) == found.types) return;
    setRowCount(static_cast<int>(types_.size()));
    for (int row = 0; const auto& [column, type] : types_) {
        const QString name = qText(found.columns.at(column).label);
        auto* choice = new QComboBox;
        choice->addItems(labels);
        choice->setAccessibleName("Type of " + name);
        choice->setCurrentText(capitalised(qText(type)));
        connect(choice, &QComboBox::textActivated, this,
                [this, place = column](const QString& label) {
                    // A later entry for a column takes the place of an earlier one.
                    types_[place] = label.toLower().toStdString();
                    emit edited(list_ + (list_.empty() ? "" : ", ") + std::to_string(place) + ": " +
                                types_[place]);
                });
        setItem(row, 0, new QTableWidgetItem(name));
        setCellWidget(row++, 1, choice);
    }
    // Half a row shows that there are more.
    setFixedHeight(qRound(std::min<double>(6.5, rowCount()) * rowHeight(0)) + 2 * frameWidth());
}

}  // namespace tempera
