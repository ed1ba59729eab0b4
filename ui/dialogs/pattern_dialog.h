#pragma once

#include <QDialog>
#include <QListWidget>
#include <QPushButton>

#include "dialogs/pattern_canvas.h"
#include "widgets/examples_view.h"
#include "widgets/setting_row.h"

namespace tempera {

// The pixel editor: a few patterns, each with a weight and a noise level.
class PatternDialog : public QDialog {
    Q_OBJECT

public:
    PatternDialog(Drawing drawing, QWidget* parent);

    const Drawing& drawing() const { return now_.drawing; }

    void accept() override;

private:
    struct Page {
        Drawing drawing;
        int chosen = 0;

        Pattern& pattern() { return drawing.patterns[chosen]; }
    };

    QLayout* buildList();
    QWidget* buildCanvas();
    QLayout* buildTools();
    SettingRow* addRow(const Setting& setting, const std::function<void(Page&, const Value&)>& set);

    // As one step that can be undone.
    void edit(const std::function<void(Page&)>& change);
    void travel(std::vector<Page>& from, std::vector<Page>& to);
    void addPattern(bool asCopy);
    void refresh();
    void refreshList();

    Page now_;
    std::vector<Page> past_;
    std::vector<Page> undone_;
    QListWidget* list_;
    PatternCanvas* canvas_;
    ExamplesView* examples_;
    SettingRow* weight_ = nullptr;
    SettingRow* noise_ = nullptr;
    SettingRow* rows_ = nullptr;
    SettingRow* columns_ = nullptr;
    QPushButton* add_ = nullptr;
    QPushButton* copy_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* undo_ = nullptr;
    QPushButton* redo_ = nullptr;
    QPushButton* train_;
};

}  // namespace tempera
