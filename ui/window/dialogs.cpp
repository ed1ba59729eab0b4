#include "window/dialogs.h"

#include <QFileDialog>

namespace tempera {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter,
                        const PathTaker& take) {
    auto* dialog = new QFileDialog(parent, title, {}, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the dialog is gone before whatever follows opens another.
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [take](const QString& path) { take(path.toStdString()); }, Qt::QueuedConnection);
    return dialog;
}

}  // namespace

void askOpenPath(QWidget* parent, const QString& title, const QString& filter,
                 const PathTaker& take) {
    QFileDialog* dialog = fileDialog(parent, title, filter, take);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askFolder(QWidget* parent, const QString& title, const PathTaker& take) {
    QFileDialog* dialog = fileDialog(parent, title, {}, take);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

void askSavePath(QWidget* parent, const QString& title, const QString& filter,
                 const QString& suggestion, const PathTaker& take) {
    QFileDialog* dialog = fileDialog(parent, title, filter, take);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    dialog->open();
}

}  // namespace tempera
