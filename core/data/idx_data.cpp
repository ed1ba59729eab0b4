#include "data/idx_data.h"

#include <cmath>
#include <map>
#include <optional>

#include "data/guesses/file_names.h"
#include "formats/arrays/idx.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr double kMostPixels = 16e9;  // 2 GB once packed.

// A file's name without what differs between a set's images and its labels, packed or not.
std::string setName(const fs::path& path) {
    std::string name = inLowerCase(fileNameOf(path));
    std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    if (name.ends_with("gz")) name.resize(name.size() - 2);
    for (const std::string_view part : {"images", "labels", "idx1", "idx2", "idx3", "idx4"}) {
        if (const auto at = name.find(part); at != std::string::npos) name.erase(at, part.size());
    }
    return name;
}

std::vector<int> labelsFor(const fs::path& images, int count) {
    for (const fs::path& file : filesIn(images.parent_path())) {
        if (setName(file) != setName(images) || !IdxReader::recognises(file)) continue;
        IdxReader reader(file);
        if (!reader.itemShape().empty()) continue;
        if (reader.items() != count) {
            refuse("{} has {} for the {} of {}", asText(file), counted(reader.items(), "label"),
                   counted(count, "image"), fileNameOf(images));
        }
        std::vector<int> labels(count);
        for (int& label : labels) {
            const float value = reader.next()[0];
            if (!(std::abs(value) < 1e9F)) refuse("{} has the label {}", asText(file), value);
            label = static_cast<int>(value);
        }
        return labels;
    }
    return {};
}

ImageShape shapeOf(const IdxReader& reader, const fs::path& path) {
    const std::vector<int>& sizes = reader.itemShape();
    if (sizes.empty()) {
        refuse("{} holds one number per item, as labels do; choose the file of images",
               asText(path));
    }
    if (static_cast<double>(reader.items()) * reader.valuesPerItem() > kMostPixels) {
        refuse("{} declares more than 16 billion pixels, which is the limit", asText(path));
    }
    const int rows = sizes.size() == 1 ? 1 : sizes[0];
    return {rows, reader.valuesPerItem() / rows};
}

GreyScale greyScaleOf(const fs::path& path, const std::stop_token& stop) {
    IdxReader reader(path);
    float least = 0;
    float most = 0;
    for (int item = 0; item < reader.items(); ++item) {
        if (stop.stop_requested()) throw Cancelled();
        for (const float value : reader.next()) {
            if (!std::isfinite(value)) {
                refuse("{}: item {} holds {}, which is no grey level", asText(path), item + 1,
                       value);
            }
            least = std::min(least, value);
            most = std::max(most, value);
        }
        if (reader.holdsBytes() && most > 16) break;  // Nothing later can change the answer.
    }
    return GreyScale::covering(least, most);
}

Examples readExamples(const fs::path& path, ImageShape expected, Binarize how, Random random,
                      const std::stop_token& stop) {
    IdxReader reader(path);
    if (const ImageShape shape = shapeOf(reader, path); shape != expected) {
        refuse("{} holds {}x{} images, but the training images are {}x{}", asText(path), shape.rows,
               shape.columns, expected.rows, expected.columns);
    }
    const GreyScale scale = greyScaleOf(path, stop);
    // Rows are added as they arrive, so a header that lies cannot cause a large allocation.
    Examples examples{UnitMatrix(0, expected.pixels()), {}};
    for (int item = 0; item < reader.items(); ++item) {
        if (stop.stop_requested()) throw Cancelled();
        appendExample(reader.next(), scale, how, random, examples);
    }
    examples.labels = labelsFor(path, examples.size());
    return examples;
}

// A single file holds training images.
std::map<std::string, fs::path> imageFilesByRole(const fs::path& folder) {
    if (!isFolder(folder)) return {{"training", folder}};
    std::map<std::string, fs::path> files;
    for (const fs::path& file : filesIn(folder)) {
        if (!IdxReader::recognises(file) || IdxReader(file).itemShape().empty()) continue;
        const auto [kept, isNew] = files.emplace(roleOf(setName(file)), file);
        // A file beside its own gzipped copy is no conflict.
        if (!isNew && setName(kept->second) != setName(file)) {
            refuse("both {} and {} could be the {} images; set data.source to one file",
                   asText(kept->second), fileNameOf(file), kept->first);
        }
    }
    if (files.empty()) refuse("the folder {} holds no IDX file of images", asText(folder));
    if (!files.contains("training")) {
        if (files.size() > 1) refuse("the folder {} holds no training images", asText(folder));
        return {{"training", files.begin()->second}};
    }
    return files;
}

}  // namespace

bool isIdxData(const fs::path& source) {
    if (isFolder(source)) return std::ranges::any_of(filesIn(source), IdxReader::recognises);
    // A damaged one is better explained by its own reader.
    return IdxReader::recognises(source) || setName(source).ends_with("ubyte");
}

DataSet loadIdxData(const fs::path& source, Binarize how, std::uint64_t seed,
                    const std::stop_token& stop) {
    std::map<std::string, fs::path> files = imageFilesByRole(source);
    DataSet data;
    data.summary.name = fileNameOf(source);
    data.summary.shape = shapeOf(IdxReader(files["training"]), files["training"]);
    const auto read = [&](const std::string& role, StreamKey key) {
        if (!files.contains(role)) return Examples{};
        return readExamples(files[role], data.summary.shape, how, Random(key), stop);
    };
    data.train = read("training", {seed, Purpose::TrainingData});
    data.validation = read("validation", {seed, Purpose::TestData, 1});
    data.test = read("test", {seed, Purpose::TestData});
    for (const auto& [role, file] : files) {
        const bool labelled = !data.part(role == "training" ? "train" : role).labels.empty();
        data.findings.note("",
                           fmt::format("The {} images are in {}, with {}", role, fileNameOf(file),
                                       labelled ? "labels in the file beside it" : "no labels"));
    }
    return data;
}

NumberTable readIdxItems(IdxReader& reader, int count) {
    NumberTable table(reader.valuesPerItem());
    if (reader.itemShape().size() > 1) table.itemShape = reader.itemShape();
    for (int item = 0; item < count; ++item) table.append(reader.next());
    return table;
}

FileParts readIdxParts(const fs::path& source) {
    FileParts parts;
    for (const auto& [role, file] : imageFilesByRole(source)) {
        IdxReader reader(file);
        shapeOf(reader, file);
        FilePart part{asText(file), readIdxItems(reader, reader.items()), {}};
        for (const int label : labelsFor(file, reader.items())) {
            if (!part.labels) part.labels.emplace(1);
            part.labels->append(std::array{static_cast<float>(label)});
        }
        parts.emplace(role, std::move(part));
    }
    return parts;
}

Matrix loadIdxGrey(const fs::path& source, const std::string& role, std::span<const int> items,
                   const std::stop_token& stop) {
    const fs::path path = imageFilesByRole(source).at(role);
    const GreyScale scale = greyScaleOf(path, stop);
    std::map<int, int> rowOf;
    for (int row = 0; row < std::ssize(items); ++row) rowOf[items[row]] = row;
    IdxReader reader(path);
    Matrix images(static_cast<int>(items.size()), reader.valuesPerItem());
    int read = 0;
    for (const auto& [item, row] : rowOf) {
        if (stop.stop_requested()) throw Cancelled();
        for (; read < item; ++read) reader.next();
        ++read;
        std::ranges::transform(reader.next(), images.row(row).begin(), [&](float value) {
            return (value - scale.off) / (scale.on - scale.off);
        });
    }
    return images;
}

}  // namespace tempera
