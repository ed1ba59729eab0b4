#include "data/image_folder.h"

#include <fmt/format.h>

#include "data/guesses/file_names.h"
#include "data/guesses/image_guess.h"
#include "numeric/thread_pool.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/reading_watch.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr int kFilesPerReport = 100;

ImageDecoder& imageDecoder() {
    static ImageDecoder decoder;
    return decoder;
}

std::optional<ImageShape> firstImageUnder(const fs::path& top) {
    constexpr int kDeepest = 2;
    std::vector level{top};
    for (int depth = 0; depth <= kDeepest && imageDecoder().shapeOf; ++depth) {
        std::vector<fs::path> below;
        for (const fs::path& folder : level) {
            for (const fs::path& file : filesIn(folder)) {
                if (const auto shape = imageDecoder().shapeOf(file)) return shape;
            }
            std::ranges::copy(foldersIn(folder), std::back_inserter(below));
        }
        level = std::move(below);
    }
    return std::nullopt;
}

ImageShape sizeToLearnAt(ImageShape first) {
    constexpr int kLargestKept = 64;
    constexpr int kShrunk = 32;
    const int longer = std::max(first.rows, first.columns);
    if (longer <= kLargestKept) return first;
    return {std::max(1, first.rows * kShrunk / longer),
            std::max(1, first.columns * kShrunk / longer)};
}

bool isNamedAsImage(const fs::path& file) {
    return isAnyOf(asText(file.extension()),
                   {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp"});
}

FilePart imagesIn(const fs::path& folder, ImageShape shape, int& others,
                  const std::stop_token& stop) {
    FilePart part{asText(folder), NumberTable(std::int64_t{shape.rows} * shape.columns),
                  NumberTable(1)};
    part.table.itemShape = {shape.rows, shape.columns};
    std::vector<std::string> classes;
    NumberTable labels(1);
    ReadingProgress progress{0, std::ssize(filesIn(folder)), "file"};
    for (const fs::path& inner : foldersIn(folder)) progress.total += std::ssize(filesIn(inner));
    const auto add = [&](const fs::path& place) {
        for (const fs::path& file : filesIn(place)) {
            if (stop.stop_requested()) throw Cancelled();
            if (++progress.done % kFilesPerReport == 0) ReadingWatch::report(progress);
            // A damaged image must be refused, and not drop out unseen.
            if (!isNamedAsImage(file) && !imageDecoder().shapeOf(file)) {
                ++others;
                continue;
            }
            part.table.append(imageDecoder().decode(file, shape));
            labels.append(std::vector{static_cast<float>(classes.size())});
        }
        classes.push_back(place == folder ? "unsorted" : fileNameOf(place));
    };
    std::ranges::for_each(foldersIn(folder), add);
    const bool hasClasses = part.table.rows() > 0;
    add(folder);
    if (part.table.rows() == 0)
        refuse("the folder {} holds no images, nor do its own folders", asText(folder));
    labels.words[0] = classes;
    part.labels = hasClasses ? std::optional(std::move(labels)) : std::nullopt;
    return part;
}

}  // namespace

void setImageDecoder(ImageDecoder decoder) {
    imageDecoder() = std::move(decoder);
}

bool isImageFile(const fs::path& file) {
    return isNamedAsImage(file) && imageDecoder().shapeOf && imageDecoder().shapeOf(file);
}

bool holdsImages(const fs::path& folder) {
    return firstImageUnder(folder).has_value();
}

FileParts readImageFolder(const fs::path& folder, const std::vector<double>& size,
                          FileFindings& found, const std::stop_token& stop) {
    const ImageShape shape = size.size() == 2
                                 ? ImageShape{static_cast<int>(size[0]), static_cast<int>(size[1])}
                                 : sizeToLearnAt(firstImageUnder(folder).value_or(ImageShape()));
    std::map<std::string, fs::path> sets;
    for (const fs::path& inner : foldersIn(folder)) {
        const std::string name = inLowerCase(fileNameOf(inner));
        if (name.starts_with("train") || roleOf(name) != "training") sets[roleOf(name)] = inner;
    }
    if (!sets.contains("training") || sets.size() != foldersIn(folder).size())
        sets = {{"training", folder}};
    FileParts parts;
    int others = 0;
    for (const auto& [role, place] : sets)
        parts.emplace(role, imagesIn(place, shape, others, stop));
    found.note(kDataShape,
               fmt::format("The images are made grey, and resized to {}x{} where they differ",
                           shape.rows, shape.columns));
    if (parts.at("training").labels)
        found.note(kDataLabel, "The labels are the names of their folders");
    if (others > 0)
        found.warn("", fmt::format("Left out {} of other kinds", counted(others, "file")));
    return parts;
}

}  // namespace tempera
