#pragma once

#include <QString>
#include <QWidget>

#include <filesystem>
#include <functional>

// Dialogs that return at once, so that the run and its panels go on behind them.
namespace tempera {

using PathTaker = std::function<void(const std::filesystem::path&)>;

void askOpenPath(QWidget* parent, const QString& title, const QString& filter,
                 const PathTaker& take);
void askOpenPaths(QWidget* parent, const QString& title, const QString& filter,
                  const std::function<void(const std::vector<std::filesystem::path>&)>& take);
void askFolder(QWidget* parent, const QString& title, const PathTaker& take);
// The ending of `suggestion` is added to a name that has none.
void askSavePath(QWidget* parent, const QString& title, const QString& filter,
                 const QString& suggestion, const PathTaker& take);

// Likewise, with no warning that the file is there.
void askPathToAddTo(QWidget* parent, const QString& title, const QString& filter,
                    const QString& suggestion, const PathTaker& take);

void askText(QWidget* parent, const QString& title, const QString& question,
             const QString& suggestion, const std::function<void(const QString&)>& take);

// Like askSavePath, and also tells which of the filters was chosen.
void askSavePathOfKind(QWidget* parent, const QString& title, const QStringList& filters,
                       const QString& suggestion,
                       const std::function<void(const std::filesystem::path&, int)>& take);

}  // namespace tempera
