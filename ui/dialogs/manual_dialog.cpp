#include "dialogs/manual_dialog.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextTable>

#include "panels/common/text.h"
#include "system/files.h"
#include "system/paths.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

namespace tempera {
namespace {

std::map<QString, QString> readManual() {
    std::map<QString, QString> pages;
    const QDir folder(resourceFolder().parent_path() / "doc" / "tempera" / "docs");
    for (const QFileInfo& file : folder.entryInfoList({"*.md"}))
        pages[file.fileName()] = qText(readFile(file.filesystemFilePath(), 1'000'000));
    return pages;
}

QString anchorOf(const QTextBlock& heading) {
    static const QRegularExpression kDropped(R"([^\w\s-])");
    return heading.text().toLower().remove(kDropped).replace(' ', '-');
}

void showAtTop(QTextBrowser& text, const QTextCursor& place) {
    text.moveCursor(QTextCursor::End);
    text.setTextCursor(place);
}

void spaceOut(QTextDocument& document) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (!table) continue;
        QTextTableFormat format = table->format();
        format.setBorder(1);
        format.setBorderCollapse(true);
        format.setBorderBrush(screenStyle().grid);
        format.setCellPadding(5);
        table->setFormat(format);
    }
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (QTextCursor(block).currentTable()) continue;
        const auto isCode = [](const QTextBlock& each) {
            return each.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
        };
        const bool goesOn = isCode(block) && isCode(block.previous());
        format.setTopMargin(format.headingLevel() > 0 ? 20 : (goesOn ? 0 : 10));
        format.setBottomMargin(isCode(block) ? 0 : 4);
        if (isCode(block)) format.setBackground(screenStyle().grid);
        QTextCursor(block).setBlockFormat(format);
    }
}

}  // namespace

QString keysOf(const QMenuBar& menus) {
    QString page = "# Keys\n";
    for (const QAction* top : menus.actions()) {
        page += "\n## " + top->iconText() + "\n\n| key | does |\n| --- | --- |\n";
        for (const QAction* action : top->menu()->actions()) {
            if (action->shortcut().isEmpty()) continue;
            page += QString("| `%1` | %2 |\n")
                        .arg(action->shortcut().toString(QKeySequence::NativeText),
                             action->text().remove('&'));
        }
    }
    return page + "\nCtrl+1 to Ctrl+9 choose a page.\n";
}

ManualDialog::ManualDialog(const QString& page, const QString& keys, QWidget* parent)
    : QDialog(parent), search_(new QLineEdit), contents_(new QListWidget), text_(new QTextBrowser) {
    search_->setAccessibleName("Search the manual");
    search_->setPlaceholderText("Search");
    contents_->setAccessibleName("Pages of the manual");
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    text_->setAccessibleName("The manual");
    text_->setOpenLinks(false);
    text_->document()->setDocumentMargin(20);
    for (QWidget* side : std::initializer_list<QWidget*>{search_, contents_})
        side->setFixedWidth(220);
    connect(search_, &QLineEdit::textChanged, this, &ManualDialog::list);
    connect(contents_, &QListWidget::currentRowChanged, this, &ManualDialog::display);
    connect(text_, &QTextBrowser::anchorClicked, this, &ManualDialog::follow);
    setUpDialog(this, "Manual",
                rowOf({columnOf({search_, {contents_, 1}}), {text_, 1}}, -1, kDialogMargins));
    resize(QSize(1040, 720).boundedTo(parent->size()));
    reading_.enqueue(readManual, [=, this](const std::map<QString, QString>& pages) {
        pages_ = pages;
        pages_[kKeysPage] = keys;
        list();
        follow(QUrl(page));
    });
}

void ManualDialog::list() {
    contents_->clear();
    for (const auto& [name, markdown] : pages_) {
        if (!markdown.contains(search_->text(), Qt::CaseInsensitive)) continue;
        (new QListWidgetItem(markdown.section('\n', 0, 0).mid(2), contents_))
            ->setData(Qt::UserRole, name);
    }
    contents_->sortItems();
    contents_->setCurrentRow(0);
    if (contents_->count() == 0) text_->setPlainText("No page has these words.");
}

void ManualDialog::follow(const QUrl& link) {
    if (pages_.contains(link.path())) search_->clear();
    for (int row = 0; row < contents_->count(); ++row) {
        if (contents_->item(row)->data(Qt::UserRole) == link.path()) contents_->setCurrentRow(row);
    }
    for (QTextBlock block = text_->document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0 || anchorOf(block) != link.fragment()) continue;
        showAtTop(*text_, QTextCursor(block));
    }
}

void ManualDialog::display() {
    if (!contents_->currentItem()) return;
    // Otherwise a long table is laid out again for each of its cells.
    text_->document()->setLayoutEnabled(false);
    text_->setMarkdown(pages_[contents_->currentItem()->data(Qt::UserRole).toString()]);
    spaceOut(*text_->document());
    text_->document()->setLayoutEnabled(true);
    if (text_->find(search_->text())) showAtTop(*text_, text_->textCursor());
}

}  // namespace tempera
