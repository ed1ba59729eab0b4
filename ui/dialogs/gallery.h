#pragma once

#include <QDialog>
#include <QGridLayout>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>

#include <vector>

#include "engine/experiment/presets.h"

namespace tempera {

struct GalleryItem {
    Preset preset;
    QImage thumbnail;
    Shelf shelf;
};

// Shelf by shelf. It reads files, so it is not for the GUI thread.
std::vector<GalleryItem> loadGallery();

class Gallery : public QDialog {
    Q_OBJECT

public:
    Gallery(const std::vector<GalleryItem>& items, QWidget* parent);

signals:
    void chosen(const QString& preset);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::vector<std::pair<GalleryItem, QPushButton*>> cards_;
    QTabBar* shelves_;
    QLineEdit* search_;
    QLabel* about_;
    QGridLayout* grid_;
};

}  // namespace tempera
