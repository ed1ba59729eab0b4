#include "offscreen.h"

#include "fonts.h"
#include "output.h"

namespace tempera {

std::unique_ptr<QApplication> offscreenApplication() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type == QtCriticalMsg || type == QtFatalMsg) warn(message.toStdString());
    });
    // The application keeps references to these.
    static int count = 1;
    static std::string name = "tempera";
    static char* program = name.data();
    auto application = std::make_unique<QApplication>(count, &program);
    addBundledFonts();
    return application;
}

}  // namespace tempera
