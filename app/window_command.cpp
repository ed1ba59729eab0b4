#include <QApplication>

#include "arguments.h"
#include "commands.h"
#include "engine/experiment/presets.h"
#include "fonts.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/process.h"
#include "window/last_session.h"
#include "window/main_window.h"

namespace tempera {

int windowCommand(WindowArguments given, char* program) {
    SourceArguments& arguments = given.experiment;
    const bool isPlain = arguments.sets.empty() && arguments.armSets.empty() &&
                         arguments.changes.empty() && arguments.branch.empty() &&
                         arguments.readAs.empty() && !arguments.compare && !arguments.replaysDelays;
    const bool reopens = isPlain && arguments.source.empty() && given.compared.empty();
    if (arguments.source.empty()) arguments.source = kOpeningPreset;
    if (!hasDisplay()) {
        if (namesALesson(arguments.source))
            refuse("there is no display to open the window on; \"tempera lessons {}\" needs none",
                   arguments.source);
        runFrom(arguments);
        refuse("there is no display to open the window on; \"tempera run {}\" needs none",
               arguments.source);
    }
    int count = 1;
    const QApplication application(count, &program);
    QApplication::setOrganizationName("Tempera");
    QApplication::setApplicationName("Tempera");
    QApplication::setApplicationVersion(TEMPERA_VERSION);
    QApplication::setDesktopFileName("tempera");
    addBundledFonts();

    MainWindow window(arguments.threads);
    QObject::connect(&window.session(), &Session::failed, [](const Failure& failure) {
        std::fprintf(stderr, "tempera: %s\n", qUtf8Printable(failure.message));
    });
    FileActions::Paths compared(given.compared.size());
    std::ranges::transform(given.compared, compared.begin(), asPath);
    if (reopens) {
        restoreLastSession(window);
    } else if (isPlain) {
        // Data goes through the import dialog, unless the command line has said what to do with it.
        window.files().open(arguments.source, compared);
    } else {
        const auto prepare = [=](const std::stop_token& stop) { return runFrom(arguments, stop); };
        window.files().open(Opening{prepare, asPath(arguments.source)}, compared);
    }
    if (given.presents) window.presenter().setPresenting(true);
    window.show();
    return QApplication::exec();
}

}  // namespace tempera
