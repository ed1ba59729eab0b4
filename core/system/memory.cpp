#include "system/memory.h"

#include <algorithm>
#include <fstream>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tempera {

double usableMemoryBytes() {
#ifdef _WIN32
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return static_cast<double>(status.ullTotalPhys);
#else
    static const double kBytes = [] {
        double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                       static_cast<double>(sysconf(_SC_PAGESIZE));
        if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
            bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
        }
        for (const char* file :
             {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
            if (double limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
        }
        return bytes;
    }();
    return kBytes;
#endif
}

void releaseFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace tempera
