#pragma once

#include <QWidget>

#include <optional>

#include "export/sheet.h"

namespace tempera {

// A sheet as it will be exported, scaled to fit.
class SheetPreview : public QWidget {
public:
    SheetPreview();

    // With a resolution, the pixels of that image are what is scaled; without, the vectors.
    void display(Sheet sheet, std::optional<double> dotsPerInch);
    void displayProblem(const QString& problem);
    const std::optional<Sheet>& sheet() const { return sheet_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Sheet> sheet_;
    QImage pixels_;
    QString problem_;
};

}  // namespace tempera
