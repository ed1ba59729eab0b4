#include "lessons/bundle.h"

#include <fstream>
#include <map>

#include "engine/experiment/experiment_file.h"
#include "formats/arrays/zip.h"
#include "kinds/imported/imported_kind.h"
#include "lessons/lesson_file.h"
#include "lessons/markdown.h"
#include "lessons/step_settings.h"
#include "settings/toml_settings.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr double kLargestBundle = 1e9;
constexpr const char* kLessonMember = "lesson.md";
constexpr const char* kBundleMember = "bundle.toml";

// What the names of files that are read together have in common: a training and a test set, images
// and their labels, or CODA's index and chains.
std::string familyOf(const fs::path& file) {
    std::string name = inLowerCase(fileNameOf(file));
    for (const std::string_view word : {"validation", "valid", "val", "train", "tra", "test", "tes",
                                        "t10k", "images", "labels", "idx1", "idx3"}) {
        for (std::size_t at = name.find(word); at != std::string::npos; at = name.find(word))
            name.replace(at, word.size(), "*");
    }
    return name.starts_with("coda") ? "coda" : name;
}

// Gives each file or folder a place in the zip.
class PackedFiles {
public:
    explicit PackedFiles(ZipWriter& zip) : zip_(&zip) {}

    std::string placeOf(const fs::path& path) {
        const auto [entry, isNew] =
            places_.try_emplace(path, fmt::format("files/{}", places_.size()));
        const fs::path whole = path.has_filename() ? path : path.parent_path();
        const fs::path place = asPath(entry->second) / whole.filename();
        if (!isNew) return asText(place);
        if (isFolder(whole)) {
            for (const auto& each : fs::recursive_directory_iterator(whole)) {
                if (each.is_regular_file())
                    add(each.path(), place / each.path().lexically_relative(whole));
            }
            return asText(place);
        }
        add(whole, place);
        for (const fs::path& other : filesIn(whole.parent_path())) {
            if (other != whole && familyOf(other) == familyOf(whole))
                add(other, place.parent_path() / other.filename());
        }
        return asText(place);
    }

private:
    void add(const fs::path& file, const fs::path& place) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(file, error);
        if (error) refuse("cannot read {}: {}", asText(file), error.message());
        bytes_ += static_cast<double>(size);
        if (bytes_ > kLargestBundle)
            refuse("with {} the lesson's files pass {}, the limit", asText(file),
                   inBytes(kLargestBundle));
        std::string content(size, '\0');
        if (!std::ifstream(file, std::ios::binary).read(content.data(), std::ssize(content)))
            refuse("cannot read {}", asText(file));
        zip_->addText(asText(place), std::move(content));
    }

    ZipWriter* zip_;
    std::map<fs::path, std::string> places_;
    double bytes_ = 0;
};

// A block that names files is written anew, with their places in the zip.
std::string withFilesPacked(const Lesson& lesson, PackedFiles& packed) {
    std::vector<std::string> lines = splitAt(lesson.source, '\n');
    for (std::string& line : lines) line += '\n';
    for (const Section& section : sectionsOf(lesson.source)) {
        for (const SettingsBlock& block : section.blocks) {
            if (block.kind != "experiment") continue;
            const Experiment written = readExperimentBlock(block, lesson.folder);
            Experiment moved = written;
            within(fmt::format("line {}", block.line), [&] {
                if (!written.baseSettings()[kMoreChains].empty())
                    refuse("to pack chains from several files, name their folder");
                movePaths(moved, [&](const fs::path& path) { return packed.placeOf(path); });
            });
            if (moved == written) continue;
            std::fill(lines.begin() + block.line, lines.begin() + block.end - 1, "");
            lines[block.line - 1] = "```experiment\n" + toToml(moved) + "```\n";
        }
    }
    std::string text;
    for (std::string& line : lines) {
        for (const auto& [written, file] : lesson.pictures) {
            for (const std::string& link : {"](" + written, "](<" + written + '>'}) {
                const std::size_t at = line.find(link);
                if (at != std::string::npos)
                    line.replace(at, link.size(), "](<" + packed.placeOf(file) + '>');
            }
        }
        text += line;
    }
    return text;
}

void checkMemberName(const fs::path& name) {
    if (name.has_root_path() || std::ranges::find(name, fs::path("..")) != name.end())
        refuse("it is damaged: {:.200} would lie outside the lesson's folder", asText(name));
}

std::uint32_t checksumOfFile(const fs::path& path) {
    FileReader file(path);
    std::uint32_t sum = 0;
    for (std::string chunk; !(chunk = file.readUpTo(1U << 16U)).empty();)
        sum = checksum(std::as_bytes(std::span(chunk)), sum);
    return sum;
}

}  // namespace

void writeBundle(const Lesson& lesson, bool withSolutions, const fs::path& path) {
    for (const std::string& part : lesson.parts) {
        if (asPath(part).is_absolute())
            refuse("a playlist of files cannot be packed; pack each lesson, or export a web page");
    }
    ZipWriter zip(path);
    PackedFiles packed(zip);
    const std::string text = withFilesPacked(lesson, packed);
    zip.addText(kBundleMember, fmt::format("format = {}\n", kBundleFormat));
    zip.addText(kLessonMember, withSolutions ? text : withoutSolutions(text));
    zip.commit();
}

fs::path unpackLesson(const fs::path& path, const fs::path& bundles) {
    const ZipReader zip(path);
    if (!zip.has(kLessonMember)) refuse("it is a zip file, but holds no {}", kLessonMember);
    if (zip.unpackedBytes() > kLargestBundle + 2 * kLargestLesson)
        refuse("it unpacks to more than {}, the limit for a lesson", inBytes(kLargestBundle));
    // A folder that was zipped by hand has no such member.
    if (zip.has(kBundleMember) &&
        parseToml(zip.text(kBundleMember, kLargestLesson))["format"].value_or(0) > kBundleFormat)
        refuse("it was packed by a newer Tempera; update this one to open it");
    const std::vector<std::string> names = zip.namesUnder("");
    for (const std::string& name : names) checkMemberName(asPath(name));

    const fs::path folder = bundles / asPath(fmt::format("{:08x}", checksumOfFile(path)));
    for (const std::string& name : names) {
        makeFolder((folder / asPath(name)).parent_path());
        writeFile(folder / asPath(name), zip.text(name, static_cast<std::size_t>(kLargestBundle)));
    }
    return folder / kLessonMember;
}

}  // namespace tempera
