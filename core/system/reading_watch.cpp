#include "system/reading_watch.h"

#include <utility>

namespace tempera {
namespace {

thread_local ReadingWatch::Listener readingListener;

}  // namespace

ReadingWatch::ReadingWatch(Listener listener)
    : outer_(std::exchange(readingListener, std::move(listener))) {}

ReadingWatch::~ReadingWatch() {
    readingListener = std::move(outer_);
}

void ReadingWatch::report(const ReadingProgress& progress) {
    if (readingListener) readingListener(progress);
}

}  // namespace tempera
