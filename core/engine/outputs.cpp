#include "engine/outputs.h"

#include <algorithm>

#include "data/data_files.h"
#include "data/idx_data.h"
#include "data/image_folder.h"
#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "formats/arrays/zip.h"
#include "formats/chains/chain_files.h"
#include "formats/corpora/corpus_file.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

// Tempera's zip files are told by a member. Of a damaged one, only the name is left to go by.
bool isZipWith(const fs::path& file, std::initializer_list<const char*> members, bool isNamedSo) {
    if (!startsLikeZip(file)) return false;
    try {
        const ZipReader zip(file);
        return std::ranges::any_of(members, [&](const char* member) { return zip.has(member); });
    } catch (const InputError&) {
        return isNamedSo;
    }
}

bool isOfKind(const fs::path& file, std::string_view kind) {
    const bool isNamedSo = inLowerCase(asText(file.extension())) == '.' + std::string(kind);
    if (kind == "tempera") return isZipWith(file, {"run.toml"}, isNamedSo);
    if (kind == "npz") return isZipWith(file, {"hidden_bias.npy", "components_.npy"}, false);
    if (kind == "lesson") return isZipWith(file, {"lesson.md"}, isNamedSo);
    if (kind == "numbers") return isZipWith(file, {"about.txt"}, false);
    const std::string start = FileReader(file).readUpTo(1024);
    if (kind == "pdf") return start.starts_with("%PDF");
    if (kind == "png") return start.starts_with("\x89PNG");
    if (kind == "gif") return start.starts_with("GIF8");
    if (kind == "mp4") return start.find("ftyp") == 4;
    if (kind == "npy") return start.starts_with("\x93NUMPY");
    if (kind == "svg") return start.find("<svg") != std::string::npos;
    if (kind == "html")
        return start.find(R"(name="generator" content="Tempera")") != std::string::npos;
    if (kind == "py") return start.find("Written by Tempera") != std::string::npos;
    // A whole document is more than the table that Tempera writes.
    return isNamedSo && start.find("\\documentclass") == std::string::npos;
}

}  // namespace

void OutputGate::protectInputsIn(const Settings& settings, const Schema& schema) {
    for (const auto& [key, value] : settings) {
        const Setting& setting = schema.at(key);
        if (setting.type != SettingType::Source || setting.choice(toText(value))) continue;
        const fs::path input = asPath(toText(value));
        protect(input);
        const bool isData = key.starts_with("data.");
        if (isFolder(input)) folders_.emplace_back(input, isData ? Holds::Data : Holds::Texts);
        if (!isData && isFile(input) && looksLikeChains(input))
            folders_.emplace_back(input.parent_path(), Holds::Chains);
        if (!isData) continue;
        for (const auto& [role, sibling] : siblingsOf(input)) protect(sibling);
    }
}

void OutputGate::protectInputsOf(const Recording& recording) {
    for (const ArmRecording& arm : recording.arms) {
        if (arm.cell && &arm != &recording.arms.front() && arm.data == (&arm - 1)->data) continue;
        protectInputsIn(arm.settings, experimentSchema());
    }
}

bool OutputGate::isInput(const fs::path& file, bool isOwnKind) const {
    std::error_code ignored;
    const auto isIt = [&](const fs::path& input) { return equivalent(input, file, ignored); };
    const auto wouldRead = [&](const std::pair<fs::path, Holds>& entry) {
        const auto& [folder, holds] = entry;
        const fs::path inner = relative(file, folder, ignored);
        if (inner.empty() || *inner.begin() == "..") return false;
        if (holds == Holds::Chains) return !inner.has_parent_path() && looksLikeChains(file);
        if (holds == Holds::Texts)
            return looksLikeChains(file) ||
                   (!isOwnKind && (holdsProse(file) || holdsWordCounts(file)));
        if (isImageFile(file)) return std::ranges::none_of(filesIn(folder), looksLikeData);
        return !inner.has_parent_path() && !(isOwnKind && startsLikeZip(file)) &&
               (looksLikeData(file) || looksLikeChains(file) || isIdxData(file));
    };
    return std::ranges::any_of(inputs_, isIt) || std::ranges::any_of(folders_, wouldRead);
}

void OutputGate::check(const fs::path& output, std::string_view kind) const {
    if (!isFile(output)) return;
    const bool isOwnKind = file_size(output) == 0 || isOfKind(output, kind);
    if (isInput(output, isOwnKind))
        refuse("{} is an input, and is never written over; choose another name", asText(output));
    if (isOwnKind || others_ == Others::Replaced) return;
    refuse(
        "{} is there already, and is another kind of file than would be written; choose another "
        "name, or add --force",
        asText(output));
}

}  // namespace tempera
