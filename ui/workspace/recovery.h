#pragma once

#include <QLockFile>

#include <filesystem>

#include "engine/run.h"

namespace tempera {

// A window's safety copy of its run. A lock marks it as in use, so a copy whose lock is stale was
// left by a crash. All of this touches files, and is not for the GUI thread.
class Recovery {
public:
    Recovery();
    ~Recovery();
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;

    void save(const Run& run);
    // Makes an abandoned copy this window's own; with no path, removes the copy.
    void replaceWith(const std::filesystem::path& abandoned);

    static std::filesystem::path folder();
    static std::filesystem::path newestAbandoned();  // Empty if there is none.
    static void remove(const std::filesystem::path& file);

private:
    void lock();

    std::filesystem::path file_;
    QLockFile lock_;
};

}  // namespace tempera
