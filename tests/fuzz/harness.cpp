#include "harness.h"

#include <fstream>

#include "data/sources.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/temporary_folder.h"

namespace tempera::fuzz {
namespace {

namespace fs = std::filesystem;

void writeBytes(const fs::path& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace

fs::path fileOf(const std::string& name, std::string_view bytes) {
    static const TemporaryFolder kFolder;
    fs::path path = kFolder.path() / name;
    writeBytes(path, bytes);
    return path;
}

std::string_view takeLine(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(bytes.size(), line.size() + 1));
    return line;
}

void mayRefuse(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal gives its cause");
    }
}

void readAsData(const fs::path& file, const Settings& keys) {
    static const Schema kSchema{dataSettings()};
    static const Settings kDefaults = kSchema.overlaid(kSchema.defaults(), {{kDataSeed, 1}});
    Settings settings = kSchema.overlaid(kDefaults, keys);
    settings.set(kDataSource, asText(file));
    const auto data = loadData(settings);
    require(data->train.size() > 0, "there is something to learn");
    for (const Examples* set : {&data->train, &data->validation, &data->test}) {
        require(set->size() == 0 || set->pixels.columns() == data->summary.shape.pixels(),
                "examples have the stated shape");
        require(set->labels.empty() || std::ssize(set->labels) == set->size(),
                "every example has a label, or none has");
    }
}

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(fmt::format("it is not so that {}", promise));
}

}  // namespace tempera::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these.

// The seeds go into the corpus, if the last argument names one.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::filesystem::path corpus = (*arguments)[*count - 1];
    if (!is_directory(corpus)) return 0;
    for (int index = 0; const std::string& seed : tempera::fuzz::seeds())
        tempera::fuzz::writeBytes(corpus / fmt::format("seed-{}", index++), seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    tempera::fuzz::mayRefuse([&] { tempera::fuzz::read({bytes, size}); });
    return 0;
}

// NOLINTEND(readability-identifier-naming)
