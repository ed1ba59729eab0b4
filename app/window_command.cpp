#include <QApplication>

#include "commands.h"
#include "engine/presets.h"
#include "settings/input_error.h"
#include "source.h"
#include "window/main_window.h"

namespace tempera {

int windowCommand(const SourceArguments& arguments, char* program) {
    const std::string source = arguments.source.empty() ? kOpeningPreset : arguments.source;
    const auto load = [source, arguments] {
        return withArguments(loadExperiment(source), arguments);
    };
#ifdef __linux__
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        load();
        refuse("there is no display to open the window on; \"tempera run {}\" needs none", source);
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
    window.session().open([load](const std::stop_token& stop) { return prepareRun(load(), stop); });
    window.show();
    return QApplication::exec();
}

}  // namespace tempera
