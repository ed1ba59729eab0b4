#include "data/data_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "data/encoding.h"
#include "data/guesses/file_names.h"
#include "data/guesses/image_guess.h"
#include "data/idx_data.h"
#include "data/image_folder.h"
#include "data/sources.h"
#include "formats/arrays/array_files.h"
#include "formats/arrays/hdf5_file.h"
#include "formats/chains/chain_files.h"
#include "formats/file_format.h"
#include "formats/tables/alignment.h"
#include "formats/tables/text_numbers.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {

const TextKey kDataArray({.key = "data.array",
                          .label = "Array",
                          .automatic = "guessed",
                          .help = "The one to train on, in a file of several."});

const TextKey kDataTest(
    {.key = "data.test",
     .label = "Test set",
     .type = SettingType::Source,
     .fallback = "auto",
     .choices = {{"auto", "Found by name"}, {"none", "None"}},
     .help = "A file with the same columns. By default, an array or a file beside the first "
             "with \"test\" for \"train\" in its name."});

const Key<Header> kDataHeader({.key = "data.header",
                               .label = "Header",
                               .fallback = "auto",
                               .choices = {{"auto", "Guessed"}, {"yes", "Yes"}, {"no", "No"}},
                               .help = "Whether the first row of a text table names the columns."});

const Key<ExampleAxis> kDataExampleAxis(
    {.key = "data.example_axis",
     .label = "Axis of examples",
     .fallback = "auto",
     .choices = {{"auto", "Guessed"}, {"first", "The first"}, {"last", "The last"}},
     .help = "In an array of images, the axis that counts them."});

namespace {

namespace fs = std::filesystem;

using Entries = std::vector<const ArrayEntry*>;

std::string arrayInWords(const ArrayEntry& entry) {
    return fmt::format("{} ({})", entry.name, fmt::join(entry.shape, "x"));
}

std::string arrayNames(const Entries& entries) {
    std::vector<std::string> names;
    for (const ArrayEntry* entry : entries) names.push_back(arrayInWords(*entry));
    return fmt::format("{:.400}", fmt::format("{}", fmt::join(names, ", ")));
}

bool isNamedAsLabels(std::string_view name) {
    const std::string bare = inLowerCase(name.substr(name.rfind('/') + 1));
    for (const char* word : {"label", "target", "class", "gnd"}) {
        if (bare.find(word) != std::string::npos) return true;
    }
    return bare.starts_with('y') || bare.ends_with("_y") || bare == "trainy" || bare == "testy";
}

bool isVector(const ArrayEntry& entry) {
    return std::ranges::count_if(entry.shape, [](std::int64_t extent) { return extent > 1; }) <= 1;
}

FilePart partOf(const fs::path& file, const ArrayEntry& chosen, const std::vector<ArrayEntry>& all,
                const Settings& settings, FileFindings& found) {
    FilePart part{chosen.name.empty() ? asText(file) : asText(file) + ", array " + chosen.name,
                  chosen.read(settings[kDataExampleAxis]),
                  {}};
    Entries labels;
    for (const ArrayEntry& entry : all) {
        const bool fits = !entry.shape.empty() && entry.shape.size() <= 2 &&
                          std::ranges::count(chosen.shape, entry.shape[0]) > 0 &&
                          entry.shape[0] > 1;
        if (&entry != &chosen && fits && roleOf(entry.name) == roleOf(chosen.name) &&
            (isNamedAsLabels(entry.name) || (isVector(entry) && all.size() == 2)))
            labels.push_back(&entry);
    }
    if (!labels.empty()) part.labels = labels.front()->read(ExampleAxis::First);
    if (!part.table.exampleAxis.empty() && roleOf(chosen.name) == "training") {
        found.note(kDataExampleAxis,
                   fmt::format("The {} axis of {} counts the examples", part.table.exampleAxis,
                               fmt::join(chosen.shape, "x")));
    }
    if (!chosen.name.empty())
        found.note(
            kDataArray,
            fmt::format("Read the array {}{}", chosen.name,
                        labels.empty() ? "" : ", with the labels in " + labels.front()->name));
    return part;
}

FileParts partsOfArrays(const fs::path& file, const Settings& settings, FileFindings& found,
                        const std::stop_token& stop) {
    const std::vector<ArrayEntry> all = arraysIn(file, stop);
    Entries every;
    std::map<std::string, Entries> tables;
    const bool isFirstFile = found.arrays.empty();
    for (const ArrayEntry& entry : all) {
        every.push_back(&entry);
        if (isFirstFile) found.arrays.push_back({entry.name, arrayInWords(entry)});
        if (all.size() == 1 || (!isVector(entry) && !isNamedAsLabels(entry.name)))
            tables[roleOf(entry.name)].push_back(&entry);
    }
    if (settings.has(kDataArray)) {
        const auto named = std::ranges::find(all, settings[kDataArray], &ArrayEntry::name);
        if (named == all.end())
            refuseSetting(kDataArray, "it has no array \"{}\" for data.array, only {}",
                          settings[kDataArray], arrayNames(every));
        tables = {{"training", {&*named}}};
    }
    if (tables.empty())
        refuse("it holds no table of numbers{}", all.empty() ? "" : ", only " + arrayNames(every));
    FileParts parts;
    for (const auto& [role, candidates] : tables) {
        if (candidates.size() > 1) {
            found.question = "Which array should be learned?";
            for (const ArrayEntry* entry : candidates)
                found.answers.push_back({arrayInWords(*entry), kDataArray.key, entry->name});
            refuseSetting(kDataArray,
                          "any of {} could be the {} set; set data.array to one of them",
                          arrayNames(candidates), role);
        }
        parts.emplace(tables.size() == 1 ? "training" : role,
                      partOf(file, *candidates.front(), all, settings, found));
    }
    for (const ArrayEntry& entry : all) {
        if (entry.shape.empty() && isNamedAsLabels(entry.name) && !entry.name.empty())
            found.warn(kDataArray, fmt::format("Left out {}, which is no array of numbers or words",
                                               entry.name));
    }
    return parts;
}

FileParts partsOfFile(const fs::path& file, const Settings& settings, FileFindings& found,
                      const std::stop_token& stop) {
    if (fileFormatOf(file) != FileFormat::Other)
        return within(asText(file), [&] { return partsOfArrays(file, settings, found, stop); });
    FileParts parts;
    parts.emplace("training", FilePart{asText(file),
                                       startsLikeFasta(file)
                                           ? readAlignment(file, stop)
                                           : readTextNumbers(file, stop, settings[kDataHeader]),
                                       {}});
    return parts;
}

fs::path trainingFileIn(const fs::path& folder, FileFindings& found) {
    std::vector<fs::path> files = filesIn(folder);
    std::erase_if(
        files, [](const fs::path& file) { return !looksLikeData(file) && !looksLikeChains(file); });
    if (files.size() > 1)
        std::erase_if(files,
                      [](const fs::path& file) { return roleOf(fileNameOf(file)) != "training"; });
    if (files.empty())
        refuse("the folder {} holds no training set: no table, array, images or IDX file",
               asText(folder));
    if (files.size() > 1) {
        found.question = "Which file should be learned?";
        for (const fs::path& file : files)
            found.answers.push_back({fileNameOf(file), kDataSource.key, asText(file)});
        refuse("both {} and {} could be the training set; set data.source to one file",
               asText(files[0]), asText(files[1].filename()));
    }
    return files.front();
}

}  // namespace

std::map<std::string, fs::path> siblingsOf(const fs::path& file) {
    std::map<std::string, fs::path> found;
    const std::string name = inLowerCase(fileNameOf(file));
    // The benchmarks of density estimation have NAME.ts.data beside NAME.test.data.
    std::size_t at = name.ends_with(".tra") ? name.size() - 3 : name.find("train");
    std::size_t length = 5;
    if (const auto ts = name.find(".ts."); at == std::string::npos && ts != std::string::npos) {
        at = ts + 1;
        length = 2;
    }
    if (at == std::string::npos) return found;
    for (const fs::path& other : filesIn(file.parent_path())) {
        for (const char* word : {"test", "tes", "valid", "validation", "val"}) {
            if (inLowerCase(fileNameOf(other)) == std::string(name).replace(at, length, word))
                found[word[0] == 't' ? "test" : "validation"] = other;
        }
    }
    return found;
}

FileParts readFileParts(const Settings& settings, FileFindings& found,
                        const std::stop_token& stop) {
    fs::path file = filesOf(settings);
    if (isIdxData(file)) return readIdxParts(file);
    if (isFolder(file)) {
        std::vector<double> size = settings[kDataShape];
        if (const auto encoding = encodingIn(settings))
            size = {1.0 * encoding->shape.rows, 1.0 * encoding->shape.columns};
        if (holdsImages(file)) return readImageFolder(file, size, found, stop);
        file = trainingFileIn(file, found);
    } else if (isImageFile(file)) {
        found.question = "Should its whole folder be learned?";
        found.answers = {{"Use the folder", kDataSource.key, asText(file.parent_path())}};
        refuse("{} is one image; give the folder that holds all the examples", asText(file));
    }
    FileParts parts = partsOfFile(file, settings, found, stop);
    if (!parts.contains("training"))
        refuseSetting(kDataArray, "{} has no training set; set data.array to the array to train on",
                      asText(file));
    std::map<std::string, fs::path> others = siblingsOf(file);
    if (const std::string& test = settings[kDataTest]; test == "none") {
        others.erase("test");
        parts.erase("test");
    } else if (test != "auto") {
        others["test"] = asPath(test);
        parts.erase("test");
    }
    for (const auto& [role, other] : others) {
        if (parts.contains(role)) continue;
        FileParts more = partsOfFile(other, settings, found, stop);
        parts.emplace(role, std::move(more.contains(role) ? more.at(role) : more.begin()->second));
        found.note(kDataTest, fmt::format("The {} set is {}", role, fileNameOf(other)));
    }
    return parts;
}

bool looksLikeData(const fs::path& file) try {
    const FileFormat format = fileFormatOf(file);
    if (format == FileFormat::Hdf5) return !holdsHdf5Chains(Unpacked(file).path());
    return format != FileFormat::Other || startsLikeFasta(file) ||
           (startsLikeExamples(file) && !isMarkedAsChains(file));
} catch (const InputError&) {
    return false;
}

}  // namespace tempera
