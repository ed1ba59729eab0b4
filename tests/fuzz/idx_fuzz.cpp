#include "harness.h"
#include "system/files.h"
#include "system/paths.h"

// A file of images and one of labels, with a mark between them.
namespace tempera::fuzz {
namespace {

constexpr std::string_view kMark = "LABELS";

// The first item of one of MNIST's files, as a file of its own.
std::string firstItemOf(const char* name, std::size_t size) {
    std::string bytes(size, '\0');
    FileReader(resourceFolder() / "data/mnist" / name)
        .read({reinterpret_cast<std::uint8_t*>(bytes.data()), size});
    return bytes.replace(4, 4, {0, 0, 0, 1});
}

}  // namespace

std::vector<std::string> seeds() {
    const std::string labels = std::string(kMark) + firstItemOf("t10k-labels-idx1-ubyte.gz", 9);
    std::vector all{firstItemOf("t10k-images-idx3-ubyte.gz", 16 + 784) + labels};
    for (const auto& [type, width] :
         {std::pair<char, int>(8, 1), {9, 1}, {11, 2}, {12, 4}, {13, 4}, {14, 8}}) {
        all.push_back(std::string{0, 0, type, 2, 0, 0, 0, 1, 0, 0, 0, 3} +
                      std::string(3 * width, '?') + labels);
    }
    return all;
}

void read(std::string_view bytes) {
    const std::size_t mark = std::min(bytes.find(kMark), bytes.size());
    fileOf("labels-ubyte", bytes.substr(std::min(mark + kMark.size(), bytes.size())));
    readAsData(fileOf("images-ubyte", bytes.substr(0, mark)),
               {{"data.binarize", mark % 2 == 0 ? "threshold" : "sample"}});
}

}  // namespace tempera::fuzz
