#include "dialogs/gallery.h"

#include "panels/common/text.h"
#include "system/paths.h"
#include "widgets/controls.h"

namespace tempera {
namespace {

constexpr QSize kThumbnail(208, 116);
constexpr int kCardWidth = kThumbnail.width() + 24;
constexpr int kCardGap = 12;

QString runningTime(double seconds) {
    if (seconds < 5) return "A few seconds";
    if (seconds < 55) return QString("About %1 seconds").arg(5 * qRound(seconds / 5));
    return "About " + qCounted(qRound(seconds / 60), "minute");
}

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
    card->setAutoDefault(false);
    card->setLayout(columnOf({thumbnail, plainLabel(card->accessibleName(), "title", true),
                              plainLabel(qText(item.preset.description), "muted", true), kGap,
                              plainLabel(runningTime(item.preset.seconds), "help")},
                             4, {12, 12, 12, 10}));
    return card;
}

bool hasAllWords(const Preset& preset, const QString& wanted) {
    const QString text = qText(preset.name + ' ' + preset.title + ' ' + preset.description);
    return std::ranges::all_of(wanted.split(' '), [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
    });
}

}  // namespace

std::vector<GalleryItem> loadGallery() {
    std::vector<GalleryItem> items;
    const std::vector<Preset> all = presets();
    for (const Shelf& shelf : shelves()) {
        for (const Preset& preset : all) {
            if (preset.shelf == shelf.name)
                items.push_back({preset, QImage(qText(asText(preset.thumbnail))), shelf});
        }
    }
    return items;
}

Gallery::Gallery(const std::vector<GalleryItem>& items, QWidget* parent)
    : QDialog(parent),
      shelves_(new QTabBar),
      search_(new QLineEdit),
      about_(plainLabel({}, "muted", true)),
      grid_(new QGridLayout) {
    auto* content = new QWidget;
    grid_->setSpacing(kCardGap);
    content->setLayout(columnOf({rowOf({grid_, kGap}), kGap}));
    shelves_->setAccessibleName("Shelves");
    shelves_->setExpanding(false);
    search_->setAccessibleName("Search the gallery");
    search_->setPlaceholderText("Search all shelves");
    search_->setFixedWidth(220);
    for (const GalleryItem& item : items) {
        if (cards_.empty() || cards_.back().first.shelf.name != item.shelf.name)
            shelves_->addTab(qText(item.shelf.name));
        QPushButton* card = cards_.emplace_back(item, cardFor(item, devicePixelRatio())).second;
        card->setParent(content);
        connect(card, &QPushButton::clicked, this, [this, card] {
            accept();
            emit chosen(card->objectName());
        });
    }
    connect(shelves_, &QTabBar::tabBarClicked, search_, &QLineEdit::clear);
    connect(shelves_, &QTabBar::currentChanged, this, &Gallery::arrange);
    connect(search_, &QLineEdit::textChanged, this, &Gallery::arrange);
    setUpDialog(this, "Gallery",
                columnOf({rowOf({{shelves_, 1}, search_}), about_, {scrollArea(content), 1}}, 8,
                         {16, 12, 8, 8}));
    search_->setFocus();
    resize(QSize(4 * (kCardWidth + kCardGap) + 24, 720).boundedTo(parent->size()));
}

void Gallery::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    arrange();
}

void Gallery::arrange() {
    const int columns = std::max(1, (width() - 20) / (kCardWidth + kCardGap));
    const QString wanted = search_->text().simplified();
    QList<QPushButton*> shown;
    int height = 0;
    for (const auto& [item, card] : cards_) {
        const bool isOnShelf =
            qText(item.shelf.name) == shelves_->tabText(shelves_->currentIndex());
        const bool isShown = wanted.isEmpty() ? isOnShelf : hasAllWords(item.preset, wanted);
        grid_->removeWidget(card);
        card->setVisible(isShown);
        if (!isShown) continue;
        about_->setText(qText(item.shelf.about));
        card->ensurePolished();
        height = std::max(height, card->layout()->totalHeightForWidth(kCardWidth));
        shown << card;
    }
    if (!wanted.isEmpty()) about_->setText(qCounted(shown.size(), "experiment") + " found.");
    for (int index = 0; index < shown.size(); ++index) {
        shown[index]->setFixedSize(kCardWidth, height);
        grid_->addWidget(shown[index], index / columns, index % columns);
    }
}

}  // namespace tempera
