#include "dialogs/pattern_dialog.h"

#include <QBoxLayout>
#include <QShortcut>

#include "widgets/controls.h"

namespace tempera {
namespace {

const Setting kPatternWeight{.key = "weight",
                             .label = "Weight",
                             .fallback = 1.0,
                             .least = 0.001,
                             .most = 1e6,
                             .help = "How often this pattern occurs, in proportion to the others."};
const Setting kPatternNoise{.key = "noise",
                            .label = "Noise",
                            .fallback = 0.0,
                            .most = 0.5,
                            .help = "The chance that each pixel of a copy is inverted.",
                            .slider = true};

Setting sideSetting(const char* key, const char* label) {
    return {.key = key,
            .label = label,
            .type = SettingType::Integer,
            .fallback = 1,
            .least = 1,
            .most = Drawing::kLongestSide,
            .help = "Of every pattern. Pixels are added or cut off below and on the right."};
}
const Setting kPatternRows = sideSetting("rows", "Rows");
const Setting kPatternColumns = sideSetting("columns", "Columns");

QPushButton* buttonWithKey(const QString& text, const QKeySequence& key,
                           const std::function<void()>& act) {
    QPushButton* button = textButton(text, act);
    button->setToolTip(key.toString(QKeySequence::NativeText));
    QObject::connect(new QShortcut(key, button), &QShortcut::activated, button, act);
    return button;
}

QIcon thumbnailOf(const Pattern& pattern, ImageShape shape) {
    constexpr int kSide = 96;  // Enough for a screen at 300%.
    const QImage picture =
        pictureOf([&](int pixel) { return pattern.pixels[pixel] ? 1.F : 0.F; }, shape);
    QIcon icon;
    // Without its own picture for that mode, the chosen one would be tinted.
    for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected})
        icon.addPixmap(QPixmap::fromImage(picture.scaled(kSide, kSide, Qt::KeepAspectRatio)), mode);
    return icon;
}

}  // namespace

PatternDialog::PatternDialog(Drawing drawing, QWidget* parent)
    : QDialog(parent),
      now_{std::move(drawing)},
      list_(new QListWidget),
      canvas_(new PatternCanvas),
      examples_(new ExamplesView("Noisy copies of the patterns")),
      train_(textButton("Train on them", [this] { accept(); }, true)) {
    new QShortcut(QKeySequence("Ctrl+Return"), this, this, &PatternDialog::accept);
    examples_->setFixedHeight(48);

    QLabel* help = plainLabel(
        "Click or drag to draw and to erase. With keys: the arrows move, Space flips a "
        "pixel, and Shift with an arrow drags.",
        "muted", true);
    QLayout* middle = rowOf({buildList(), {buildCanvas(), 1}, buildTools()}, 14, {0, 4, 0, 0});
    QLayout* buttons = dialogButtons(this, train_);
    buttons->setContentsMargins(0, 6, 0, 0);
    setUpDialog(this, "Draw patterns",
                columnOf({plainLabel("Draw your own data", "headline"),
                          help,
                          {middle, 1},
                          plainLabel("WHAT THE MODEL WILL SEE", "section"),
                          examples_,
                          buttons},
                         -1, kDialogMargins));
    resize(860, 590);
    canvas_->setFocus();
    refresh();
}

QLayout* PatternDialog::buildList() {
    list_->setAccessibleName("Patterns");
    list_->setProperty("role", "pictures");
    list_->setIconSize({32, 32});
    list_->setFixedWidth(204);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        now_.chosen = std::max(0, row);
        refresh();
    });
    add_ = buttonWithKey("Add", QKeySequence("Ctrl+N"), [this] { addPattern(false); });
    copy_ = buttonWithKey("Copy", QKeySequence("Ctrl+D"), [this] { addPattern(true); });
    remove_ = buttonWithKey("Remove", QKeySequence("Ctrl+W"), [this] {
        edit([](Page& page) {
            page.drawing.patterns.erase(page.drawing.patterns.begin() + page.chosen);
            page.chosen = std::max(0, page.chosen - 1);
        });
    });
    return columnOf({list_, rowOf({add_, copy_, remove_})}, 6);
}

QWidget* PatternDialog::buildCanvas() {
    connect(canvas_, &PatternCanvas::painted, this, [this](int pixel, bool on, bool startsStroke) {
        const auto paint = [=](Page& page) { page.pattern().pixels[pixel] = on; };
        if (startsStroke) {
            edit(paint);
        } else {
            paint(now_);
            refresh();
        }
    });
    auto* card = new QFrame;
    card->setProperty("role", "card");
    (new QVBoxLayout(card))->addWidget(canvas_);
    return card;
}

QLayout* PatternDialog::buildTools() {
    weight_ = addRow(kPatternWeight, [](Page& page, const Value& value) {
        page.pattern().weight = std::get<double>(value);
    });
    noise_ = addRow(kPatternNoise, [](Page& page, const Value& value) {
        page.pattern().noise = std::get<double>(value);
    });
    rows_ = addRow(kPatternRows, [](Page& page, const Value& value) {
        page.drawing.resize(
            {static_cast<int>(std::get<std::int64_t>(value)), page.drawing.shape.columns});
    });
    columns_ = addRow(kPatternColumns, [](Page& page, const Value& value) {
        page.drawing.resize(
            {page.drawing.shape.rows, static_cast<int>(std::get<std::int64_t>(value))});
    });
    undo_ = buttonWithKey("Undo", QKeySequence("Ctrl+Z"), [this] { travel(past_, undone_); });
    redo_ = buttonWithKey("Redo", QKeySequence("Ctrl+Shift+Z"), [this] { travel(undone_, past_); });
    QPushButton* invert = buttonWithKey("Invert", QKeySequence("Ctrl+I"), [this] {
        edit([](Page& page) { page.pattern().pixels.flip(); });
    });
    QPushButton* clear = buttonWithKey("Clear", QKeySequence("Delete"), [this] {
        edit([](Page& page) { page.pattern().pixels.assign(page.drawing.shape.pixels(), false); });
    });
    QBoxLayout* column = columnOf(
        {plainLabel("THIS PATTERN", "section"), weight_, noise_, rowOf({invert, clear}),
         plainLabel("ALL PATTERNS", "section"), rows_, columns_, kGap, rowOf({undo_, redo_})},
        6);
    column->addStrut(196);
    return column;
}

SettingRow* PatternDialog::addRow(const Setting& setting,
                                  const std::function<void(Page&, const Value&)>& set) {
    auto* row = new SettingRow(setting);
    connect(row, &SettingRow::edited, this, [this, set](const std::optional<Value>& value) {
        edit([&](Page& page) { set(page, *value); });
    });
    return row;
}

void PatternDialog::edit(const std::function<void(Page&)>& change) {
    Page before = now_;
    change(now_);
    if (now_.drawing != before.drawing) {
        past_.push_back(std::move(before));
        undone_.clear();
    }
    refresh();
}

void PatternDialog::travel(std::vector<Page>& from, std::vector<Page>& to) {
    to.push_back(std::exchange(now_, from.back()));
    from.pop_back();
    refresh();
}

void PatternDialog::addPattern(bool asCopy) {
    edit([&](Page& page) {
        Pattern added = page.pattern();
        if (!asCopy)
            added = {.pixels = std::vector<bool>(added.pixels.size()), .noise = added.noise};
        page.chosen = static_cast<int>(page.drawing.patterns.size());
        page.drawing.patterns.push_back(added);
    });
    canvas_->setFocus();
}

void PatternDialog::refresh() {
    constexpr int kCopiesShown = 30;
    const Drawing& drawn = now_.drawing;
    refreshList();
    canvas_->display(now_.pattern(), drawn.shape);
    weight_->display(now_.pattern().weight, {});
    noise_->display(now_.pattern().noise, {});
    rows_->display(drawn.shape.rows, {});
    columns_->display(drawn.shape.columns, {});
    examples_->display({copiesOf(drawn, kCopiesShown, Random({})).pixels, {}},
                       {.shape = drawn.shape});
    for (QPushButton* button : {add_, copy_})
        button->setEnabled(drawn.patterns.size() < Drawing::kMostPatterns);
    remove_->setEnabled(drawn.patterns.size() > 1);
    undo_->setEnabled(!past_.empty());
    redo_->setEnabled(!undone_.empty());
}

void PatternDialog::refreshList() {
    const Drawing& drawn = now_.drawing;
    const QSignalBlocker quiet(list_);
    while (list_->count() > std::ssize(drawn.patterns)) delete list_->item(list_->count() - 1);
    for (int index = 0; const Pattern& pattern : drawn.patterns) {
        if (index == list_->count()) list_->addItem(QString());
        QListWidgetItem* item = list_->item(index++);
        item->setText(
            QString("Pattern %1 · %2%").arg(index).arg(100 * drawn.shareOf(pattern), 0, 'f', 0));
        item->setIcon(thumbnailOf(pattern, drawn.shape));
    }
    list_->setCurrentRow(now_.chosen);
}

void PatternDialog::accept() {
    // What is still being typed counts too.
    train_->setFocus();
    QDialog::accept();
}

}  // namespace tempera
