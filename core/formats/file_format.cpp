#include "formats/file_format.h"

#include <string>

#include "system/files.h"

namespace tempera {

FileFormat fileFormatOf(const std::filesystem::path& path) {
    constexpr std::size_t kMatlabHeader = 128;
    std::string start = FileReader(path).readUpTo(kMatlabHeader);
    start.resize(kMatlabHeader);
    if (start.starts_with("\x93NUMPY")) return FileFormat::Npy;
    if (start.starts_with("\x89HDF\r\n")) return FileFormat::Hdf5;
    if (start.starts_with("MATLAB") && (start.ends_with("IM") || start.ends_with("MI")))
        return FileFormat::Matlab;
    if (start.starts_with("PK") && static_cast<unsigned char>(start[2]) < ' ')
        return FileFormat::Zip;
    return FileFormat::Other;
}

}  // namespace tempera
