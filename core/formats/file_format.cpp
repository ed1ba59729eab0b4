#include "formats/file_format.h"

#include <array>
#include <string>

#include "formats/arrays/zip.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

using namespace std::string_view_literals;

struct UnreadFormat {
    std::string_view mark;  // How it starts; of a zip file, how the name of a member ends.
    const char* name;
    const char* remedy;
};

constexpr const char* kSaveAsCsv = "save the sheet as CSV";
constexpr const char* kSaveAsText = "save it as plain text";
constexpr const char* kUnpack = "unpack it first, or pack it with gzip";
constexpr const char* kFromR = "load it in R, and save it with write.csv";
constexpr const char* kFromPython = "load it in Python, and save its arrays with numpy.savez";

constexpr std::array kUnreadFiles{
    UnreadFormat{"\xD0\xCF\x11\xE0", "an old Excel or Word file", "save it as CSV or plain text"},
    UnreadFormat{"%PDF-", "a PDF", "take its text out with pdftotext"},
    UnreadFormat{"PAR1\x15", "a Parquet table", "read it with pandas.read_parquet, and use to_csv"},
    UnreadFormat{"ARROW1\0"sv, "a Feather table",
                 "read it with pandas.read_feather, and use to_csv"},
    UnreadFormat{"<stata_dta>", "a Stata table", "use Stata's \"export delimited\""},
    UnreadFormat{"$FL2", "an SPSS table", kSaveAsCsv},
    UnreadFormat{"SQLite format 3\0"sv, "an SQLite database", "export a table with sqlite3 -csv"},
    UnreadFormat{"X\n\0\0\0"sv, "an RDS file of R", kFromR},
    UnreadFormat{"RDX2\n", "a workspace of R", kFromR},
    UnreadFormat{"RDX3\n", "a workspace of R", kFromR},
    UnreadFormat{"\x80\x02", "a Python pickle", kFromPython},
    UnreadFormat{"\x80\x03", "a Python pickle", kFromPython},
    UnreadFormat{"\x80\x04", "a Python pickle", kFromPython},
    UnreadFormat{"\x80\x05", "a Python pickle", kFromPython},
    UnreadFormat{"CDF\x01", "classic NetCDF", "convert it with nccopy -k nc4"},
    UnreadFormat{"CDF\x02", "classic NetCDF", "convert it with nccopy -k nc4"},
    UnreadFormat{"Octave-1-", "Octave's own binary format", "use save -v7"},
    UnreadFormat{"BZh91AY", "packed with bzip2", kUnpack},
    UnreadFormat{"\xFD\x37zXZ", "packed with xz", kUnpack},
    UnreadFormat{"\x28\xB5\x2F\xFD", "packed with Zstandard", kUnpack},
    UnreadFormat{"7z\xBC\xAF", "packed with 7-Zip", kUnpack},
    UnreadFormat{"#NEXUS", "a NEXUS file of sequences or trees", "for MrBayes, give its .p files"},
    UnreadFormat{"{\\rtf", "an RTF document", kSaveAsText}};

constexpr std::array kUnreadZips{
    UnreadFormat{"xl/workbook.xml", "an Excel workbook", kSaveAsCsv},
    UnreadFormat{"word/document.xml", "a Word document", kSaveAsText},
    UnreadFormat{"content.xml", "an OpenDocument file", "save it as CSV or plain text"},
    UnreadFormat{"indptr.npy", "a sparse matrix of SciPy", "use its toarray, and numpy.save"},
    UnreadFormat{"/data.pkl", "a PyTorch file",
                 "load it with torch.load, and save its tensors with numpy.savez"}};

[[noreturn]] void refuseAs(const std::filesystem::path& path, const char* name,
                           const char* remedy) {
    refuse("{} is {}, which Tempera does not read; {}", asText(path), name, remedy);
}

void refuseUnreadZip(const std::filesystem::path& path) {
    std::vector<std::string> members;
    try {
        members = ZipReader(path).namesUnder("");
    } catch (const InputError&) {
        return;  // Its reader will say what is wrong.
    }
    for (const auto& [mark, name, remedy] : kUnreadZips) {
        for (const std::string& member : members) {
            if (member.ends_with(mark)) refuseAs(path, name, remedy);
        }
    }
}

void refuseUnreadText(const std::filesystem::path& path, const std::string& start) {
    std::vector<std::string> lines = splitAt(inLowerCase(start), '\n');
    for (std::string& line : lines) line = withoutSpaceAround(line);
    std::erase_if(lines, [](const std::string& line) { return line.empty() || line[0] == '%'; });
    if (lines.empty()) return;
    if (lines[0].starts_with("@relation"))
        refuseAs(path, "an ARFF table of Weka", "save the rows under @data as CSV");
}

}  // namespace

FileFormat fileFormatOf(const std::filesystem::path& path) {
    constexpr std::size_t kMatlabHeader = 128;
    constexpr std::size_t kTarMark = 257;
    const std::string start = FileReader(path).readUpTo(1U << 14U);
    const auto hasAt = [&](std::size_t place, std::string_view mark) {
        return place < start.size() && start.compare(place, mark.size(), mark) == 0;
    };
    if (hasAt(0, "\x93NUMPY")) return FileFormat::Npy;
    if (hasAt(0, "\x89HDF\r\n")) return FileFormat::Hdf5;
    if (hasAt(0, "MATLAB") && (hasAt(kMatlabHeader - 2, "IM") || hasAt(kMatlabHeader - 2, "MI")))
        return FileFormat::Matlab;
    if (hasAt(0, "PK") && static_cast<unsigned char>(start[2]) < ' ') {
        refuseUnreadZip(path);
        return FileFormat::Zip;
    }
    for (const auto& [mark, name, remedy] : kUnreadFiles) {
        if (hasAt(0, mark)) refuseAs(path, name, remedy);
    }
    if (hasAt(kTarMark, "ustar\0"sv) || hasAt(kTarMark, "ustar  \0"sv))
        refuseAs(path, "a tar archive", "unpack it, and give the folder");
    if (hasAt(4, "\0\0\0\0{\""sv)) refuseAs(path, "a safetensors file", kFromPython);
    refuseUnreadText(path, start);
    return FileFormat::Other;
}

}  // namespace tempera
