#include "interrupt.h"

#include <atomic>
#include <csignal>

namespace tempera {
namespace {

std::atomic<bool> interrupted = false;

void onInterrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

void catchInterrupts() {
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt);
}

bool wasInterrupted() {
    return interrupted;
}

}  // namespace tempera
