#pragma once

#include <QDialog>
#include <QImage>

#include <vector>

#include "engine/experiment/presets.h"

namespace tempera {

struct GalleryItem {
    Preset preset;
    QImage thumbnail;
};

// Reads files, so it is not for the GUI thread.
std::vector<GalleryItem> loadGallery();

class Gallery : public QDialog {
    Q_OBJECT

public:
    Gallery(const std::vector<GalleryItem>& items, QWidget* parent);

signals:
    void chosen(const QString& preset);
};

}  // namespace tempera
