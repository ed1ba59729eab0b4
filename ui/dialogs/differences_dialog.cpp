#include "dialogs/differences_dialog.h"

#include "engine/experiment/setting_differences.h"
#include "panels/common/text.h"
#include "widgets/controls.h"

namespace tempera {

void showDifferences(const QStringList& names, const std::vector<Experiment>& experiments,
                     QWidget* parent) {
    QTableWidget* table = plainTable("Settings that differ", QStringList("Setting") + names);
    for (const auto& [setting, values] : differencesAmong(experiments)) {
        QStringList cells(qText(setting->label));
        for (const std::string& value : values) cells << qText(value);
        addRow(table, cells);
    }
    auto* dialog = new QDialog(parent);
    const char* words = table->rowCount() > 0 ? "All other settings are the same."
                                              : "All their settings are the same.";
    QLayout* bottom = rowOf(
        {{plainLabel(words, "muted"), 1}, textButton("Close", [dialog] { dialog->accept(); })});
    setUpDialog(dialog, "How they differ", columnOf({{table, 1}, bottom}, -1, kDialogMargins));
    dialog->resize(QSize(220 * table->columnCount(), 420).boundedTo(parent->size()));
    dialog->open();
}

void showHowArmsDiffer(const Experiment& experiment, QWidget* parent) {
    QStringList names;
    for (const Arm& arm : experiment.arms) names << qText(arm.name);
    showDifferences(names, eachArmOf(experiment), parent);
}

}  // namespace tempera
