#include "formats/arrays/matlab_file.h"

#include "system/input_error.h"
#include "system/paths.h"

#ifdef TEMPERA_WITH_MATIO
#include <matio.h>

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace tempera {
namespace {

using MatVariable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

// matio tells of damage only through its log, and then goes on with what it has.
std::string& lastMatioComplaint() {
    thread_local std::string complaint;
    return complaint;
}

void refuseIfMatioComplained() {
    if (const std::string complaint = std::exchange(lastMatioComplaint(), {}); !complaint.empty())
        refuse("it is cut short or damaged ({:.200}); copy it again", complaint);
}

std::optional<RawArray> layoutOf(const matvar_t& variable) {
    if (variable.class_type < MAT_C_DOUBLE || variable.class_type > MAT_C_UINT64 ||
        variable.isComplex != 0 || !variable.name || !variable.dims)
        return std::nullopt;
    // The classes are double, single, and then a signed and an unsigned one for each width.
    const char whole = variable.class_type % 2 == MAT_C_INT8 % 2 ? 'i' : 'u';
    RawArray raw{.kind = variable.class_type <= MAT_C_SINGLE ? 'f' : whole,
                 .width = static_cast<int>(Mat_SizeOfClass(variable.class_type)),
                 .columnMajor = true,
                 .shape = {variable.dims, variable.dims + variable.rank}};
    if (raw.shape.size() == 2 && raw.shape[0] == 1) raw.shape.erase(raw.shape.begin());
    return raw;
}

}  // namespace

std::vector<ArrayEntry> arraysInMatlab(const std::filesystem::path& path,
                                       const std::stop_token& stop) {
    static std::once_flag once;
    std::call_once(once, [] {
        // The message is const from matio 1.5.28.
        Mat_LogInitFunc("tempera", [](int level, auto* message) {
            if (level <= MATIO_LOG_LEVEL_WARNING) lastMatioComplaint() = message;
        });
    });
    lastMatioComplaint().clear();
    const std::shared_ptr<mat_t> file(Mat_Open(asText(path).c_str(), MAT_ACC_RDONLY), Mat_Close);
    if (!file) refuse("it is a damaged MATLAB file; copy it again");
    std::vector<ArrayEntry> entries;
    while (const MatVariable about{Mat_VarReadNextInfo(file.get()), Mat_VarFree}) {
        const std::optional<RawArray> raw = layoutOf(*about);
        if (!raw) continue;
        entries.push_back(
            {about->name, raw->shape, [file, raw = *raw, stop, name = std::string(about->name)] {
                 raw.checkSize();
                 const MatVariable whole(Mat_VarRead(file.get(), name.c_str()), Mat_VarFree);
                 refuseIfMatioComplained();
                 if (!whole || !whole->data || static_cast<double>(whole->nbytes) != raw.bytes())
                     refuse("its variable {} is cut short or damaged; copy the file again", name);
                 return raw.toTable({static_cast<const std::byte*>(whole->data), whole->nbytes},
                                    stop);
             }});
    }
    refuseIfMatioComplained();
    return entries;
}

}  // namespace tempera
#else
std::vector<tempera::ArrayEntry> tempera::arraysInMatlab(const std::filesystem::path& /*path*/,
                                                         const std::stop_token& /*stop*/) {
    refuse("it is a MATLAB file, and this build is without matio; save it as CSV or .npy");
}
#endif
