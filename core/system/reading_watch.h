#pragma once

#include <cstdint>
#include <functional>

namespace tempera {

struct ReadingProgress {
    std::int64_t done = 0;
    std::int64_t total = 0;
    const char* unit = "";
    const char* task = "Reading";
};

// While it lives, it hears how far its thread has come with each large file or folder. Readers
// lie many calls below whoever shows that, and the calls between need not know of it. It may throw,
// to end the reading.
class ReadingWatch {
public:
    using Listener = std::function<void(const ReadingProgress&)>;

    explicit ReadingWatch(Listener listener);
    ~ReadingWatch();
    ReadingWatch(const ReadingWatch&) = delete;
    ReadingWatch& operator=(const ReadingWatch&) = delete;

    static void report(const ReadingProgress& progress);

private:
    Listener outer_;
};

}  // namespace tempera
