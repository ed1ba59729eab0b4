#include <QApplication>

#include "arguments.h"
#include "commands.h"
#include "engine/presets.h"
#include "settings/input_error.h"
#include "window/main_window.h"

namespace tempera {

int windowCommand(SourceArguments arguments, const std::vector<std::string>& compared,
                  char* program) {
    if (arguments.source.empty()) arguments.source = kOpeningPreset;
#ifdef __linux__
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        runFrom(arguments);
        refuse("there is no display to open the window on; \"tempera run {}\" needs none",
               arguments.source);
    }
#endif
    int count = 1;
    const QApplication application(count, &program);
    QApplication::setOrganizationName("Tempera");
    QApplication::setApplicationName("Tempera");
    QApplication::setApplicationVersion(TEMPERA_VERSION);

    MainWindow window(arguments.threads);
    QObject::connect(&window.session(), &Session::failed, [](const QString& message) {
        std::fprintf(stderr, "tempera: %s\n", qUtf8Printable(message));
    });
    // Data goes through the import dialog, unless the command line has said what to do with it.
    if (arguments.sets.empty() && arguments.armSets.empty() && arguments.changes.empty() &&
        arguments.branch.empty() && !arguments.compare) {
        window.files().open(arguments.source);
    } else {
        window.files().open(arguments.source, [arguments](const std::stop_token& stop) {
            return runFrom(arguments, stop);
        });
    }
    for (const std::string& path : compared) window.session().compareWith(path);
    window.show();
    return QApplication::exec();
}

}  // namespace tempera
