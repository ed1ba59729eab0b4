#pragma once

#include <QWidget>

#include "data/data_set.h"
#include "figure/figure.h"

namespace tempera {

// The first examples of a set, as many as fit: pictures, or rows if they are no images.
class ExamplesView : public QWidget {
public:
    static constexpr int kMostExamples = 120;

    explicit ExamplesView(const QString& name);

    void display(const Examples& examples, const DataSummary& summary);
    const Examples& examples() const { return examples_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintPictures(QPainter& painter) const;
    void paintRows(QPainter& painter) const;
    QString labelOf(int example) const;

    Examples examples_;
    DataSummary data_;
    Mosaic mosaic_;
};

QColor pixelColour(bool on);
QImage pictureOf(const std::function<float(int)>& greyOf, ImageShape shape);

}  // namespace tempera
