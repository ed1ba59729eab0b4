#include "widgets/prompts.h"

#include "system/paths.h"

#include <QFileDialog>
#include <QFileIconProvider>
#include <QInputDialog>
#include <QLineEdit>

namespace tempera {
namespace {

// Qt's own provider opens every file in view, on the GUI thread, to learn its type.
class NameOnlyProvider : public QFileIconProvider {
public:
    using QFileIconProvider::icon;
    QIcon icon(const QFileInfo& file) const override { return icon(file.isDir() ? Folder : File); }
    QString type(const QFileInfo& file) const override {
        return file.isDir() ? "Folder" : file.suffix();
    }
};

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter,
                        const PathTaker& take) {
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    // It must outlive the dialog's model, whose thread uses it, so it is never freed.
    static auto* const kProvider = new NameOnlyProvider;
    dialog->setIconProvider(kProvider);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the dialog is gone before whatever follows opens another.
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [take](const QString& path) { take(asPath(path.toStdString())); }, Qt::QueuedConnection);
    return dialog;
}

void openToSave(QFileDialog& dialog, const QString& suggestion) {
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog.selectFile(suggestion);
    dialog.open();
}

}  // namespace

void askOpenPath(QWidget* parent, const QString& title, const QString& filter,
                 const PathTaker& take) {
    QFileDialog* dialog = fileDialog(parent, title, filter, take);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askOpenPaths(QWidget* parent, const QString& title, const QString& filter,
                  const std::function<void(const std::vector<std::filesystem::path>&)>& take) {
    QFileDialog* dialog = fileDialog(parent, title, filter, [](const auto& /*single*/) {});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    const auto takeAll = [take](const QStringList& names) {
        std::vector<std::filesystem::path> paths(names.size());
        std::ranges::transform(names, paths.begin(), &QString::toStdU16String);
        if (!paths.empty()) take(paths);
    };
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, takeAll, Qt::QueuedConnection);
    dialog->open();
}

void askFolder(QWidget* parent, const QString& title, const PathTaker& take) {
    QFileDialog* dialog = fileDialog(parent, title, {}, take);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askSavePath(QWidget* parent, const QString& title, const QString& filter,
                 const QString& suggestion, const PathTaker& take) {
    askSavePathOfKind(parent, title, {filter}, suggestion,
                      [take](const std::filesystem::path& path, int /*kind*/) { take(path); });
}

void askPathToAddTo(QWidget* parent, const QString& title, const QString& filter,
                    const QString& suggestion, const PathTaker& take) {
    QFileDialog* dialog = fileDialog(parent, title, filter, take);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    openToSave(*dialog, suggestion);
}

void askText(QWidget* parent, const QString& title, const QString& question,
             const QString& suggestion, const std::function<void(const QString&)>& take) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(question);
    dialog->setTextValue(suggestion);
    dialog->findChild<QLineEdit*>()->setAccessibleName(question);
    QObject::connect(
        dialog, &QInputDialog::textValueSelected, parent,
        [take](const QString& text) { take(text.trimmed()); }, Qt::QueuedConnection);
    dialog->open();
}

void askSavePathOfKind(QWidget* parent, const QString& title, const QStringList& filters,
                       const QString& suggestion,
                       const std::function<void(const std::filesystem::path&, int)>& take) {
    const auto kind = std::make_shared<int>(0);
    QFileDialog* dialog =
        fileDialog(parent, title, filters.join(";;"),
                   [take, kind](const std::filesystem::path& path) { take(path, *kind); });
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [kind, filters](const QString& filter) {
                         *kind = static_cast<int>(filters.indexOf(filter));
                     });
    openToSave(*dialog, suggestion);
}

}  // namespace tempera
