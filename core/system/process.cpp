#include "system/process.h"

#include <QThread>

#include <atomic>
#include <csignal>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tempera {
namespace {

std::atomic<bool> interrupted = false;

void onInterrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

int availableCores() {
    return QThread::idealThreadCount();
}

bool errorsGoToATerminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

bool hasDisplay() {
#ifdef __linux__
    return !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

void surviveFailedWrites() {
#ifndef _WIN32
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void catchInterrupts() {
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt);
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    // A hang-up often comes twice, from the terminal and from the shell. Under nohup it stays
    // ignored.
    if (std::signal(SIGHUP, [](int /*signal*/) { interrupted = true; }) == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN);
#endif
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace tempera
