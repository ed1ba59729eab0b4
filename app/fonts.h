#pragma once

#include <QDir>
#include <QFontDatabase>

#include "system/files.h"
#include "system/paths.h"

namespace tempera {

// The relocatable bundle brings its own; elsewhere they are the system's.
inline void addBundledFonts() {
    const QDir folder(QString::fromStdString(asText(resourceFolder() / "fonts")));
    for (const QFileInfo& font : folder.entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
}

}  // namespace tempera
