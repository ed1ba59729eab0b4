#pragma once

#include <QWidget>

#include <optional>

#include "export/sheet.h"
#include "jobs/jobs.h"

namespace tempera {

// A sheet as it will be exported, scaled to fit.
class SheetPreview : public QWidget {
public:
    SheetPreview();

    // With a resolution, it is no sharper than that image would be.
    void display(Sheet sheet, std::optional<double> dotsPerInch);
    void displayProblem(const QString& problem);
    const std::optional<Sheet>& sheet() const { return sheet_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QRect pageArea() const;
    void redraw();

    std::optional<Sheet> sheet_;
    QImage pixels_;
    std::optional<double> dotsPerInch_;
    QString problem_;
    Jobs drawing_;
};

}  // namespace tempera
