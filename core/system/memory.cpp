#include "system/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace tempera {

double usableMemoryBytes() {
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
}

void releaseFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace tempera
