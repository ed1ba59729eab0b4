#pragma once

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include "support/helpers.h"
#include "system/paths.h"

namespace tempera {

// The real program, started with no display.
class Program {
public:
    static QString path() { return QCoreApplication::applicationDirPath() + "/tempera"; }

    explicit Program(const QStringList& arguments, const std::filesystem::path& folder = {},
                     const QString& program = path()) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(asText(folder)));
        process.start(program, arguments);
        process.waitForStarted();
    }

    struct Result {
        int status = -1;
        QByteArray out;
        QString err;

        QJsonDocument json() const { return QJsonDocument::fromJson(out); }
        QJsonValue arm(int index) const { return json()["arms"].toArray().at(index); }
    };

    Result finish() {
        process.waitForFinished(300'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput(), QString::fromUtf8(process.readAllStandardError())};
    }

    QProcess process;
};

inline Program::Result invoke(const QString& commandLine,
                              const std::filesystem::path& folder = {}) {
    return Program(QProcess::splitCommand(commandLine), folder).finish();
}

}  // namespace tempera
