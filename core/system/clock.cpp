#include "system/clock.h"

#include <chrono>
#include <ctime>

#ifdef _WIN32
#include <windows.h>
#endif

namespace tempera {

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

double threadSeconds() {
#ifdef _WIN32
    FILETIME started, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &started, &ended, &kernel, &user);
    return 1e-7 * (0x1p32 * (kernel.dwHighDateTime + user.dwHighDateTime) + kernel.dwLowDateTime +
                   user.dwLowDateTime);
#else
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
#endif
}

}  // namespace tempera
