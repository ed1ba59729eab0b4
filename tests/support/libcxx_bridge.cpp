// Debian's Qt is built for libstdc++, and so lacks those of its functions that take or give a type
// of libc++. With these few, a build with libc++ can be linked and run there.
#include <QByteArray>
#include <QThreadPool>

#include <string>

std::string QByteArray::toStdString() const {
    return {begin(), end()};
}

QByteArray QByteArray::fromStdString(const std::string& s) {
    return {s.data(), std::ssize(s)};
}

#if QT_VERSION < QT_VERSION_CHECK(6, 6, 0)
void QThreadPool::start(std::function<void()> functionToRun, int priority) {
    struct Work : QRunnable {
        explicit Work(std::function<void()> given) : function(std::move(given)) {}
        void run() override { function(); }
        std::function<void()> function;
    };
    start(new Work(std::move(functionToRun)), priority);
}
#endif
