#include "dialogs/gallery.h"

#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>

#include "panels/common/text.h"
#include "system/paths.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

constexpr int kColumns = 4;
constexpr QSize kThumbnail(232, 130);
constexpr QSize kCard(kThumbnail.width() + 24, 264);

QPushButton* cardFor(const GalleryItem& item, double pixelRatio) {
    QPixmap picture = QPixmap::fromImage(item.thumbnail.scaled(
        kThumbnail * pixelRatio, Qt::KeepAspectRatio, Qt::SmoothTransformation));
    picture.setDevicePixelRatio(pixelRatio);
    auto* thumbnail = new QLabel;
    thumbnail->setPixmap(picture);

    auto* card = new QPushButton;
    card->setProperty("role", "preset");
    card->setObjectName(qText(item.preset.name));
    card->setAccessibleName(qText(item.preset.title));
    card->setCursor(Qt::PointingHandCursor);
    card->setFixedSize(kCard);
    card->setLayout(columnOf({thumbnail, plainLabel(card->accessibleName(), "title", true),
                              plainLabel(qText(item.preset.description), "muted", true), kGap},
                             4, {12, 12, 12, 8}));
    return card;
}

}  // namespace

std::vector<GalleryItem> loadGallery() {
    std::vector<GalleryItem> items;
    for (const Preset& preset : presets()) {
        items.push_back({preset, QImage(qText(asText(preset.thumbnail)))});
    }
    return items;
}

Gallery::Gallery(const std::vector<GalleryItem>& items, QWidget* parent) : QDialog(parent) {
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(16, 16, 16, 16);
    grid->setSpacing(12);
    int index = 0;
    for (const GalleryItem& item : items) {
        QPushButton* card = cardFor(item, devicePixelRatio());
        grid->addWidget(card, index / kColumns, index % kColumns);
        ++index;
        connect(card, &QPushButton::clicked, this, [this, card] {
            accept();
            emit chosen(card->objectName());
        });
    }
    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setAlignment(Qt::AlignHCenter);
    scroller->setFocusPolicy(Qt::NoFocus);
    setUpDialog(this, "Gallery", columnOf({scroller}));
    resize((content->sizeHint() + QSize(10, 0)).boundedTo(parent->size()));
}

}  // namespace tempera
