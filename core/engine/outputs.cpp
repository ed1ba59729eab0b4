#include "engine/outputs.h"

#include <algorithm>

#include "data/data_files.h"
#include "data/sources.h"
#include "engine/experiment/experiment.h"
#include "formats/arrays/zip.h"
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
    const std::string start = FileReader(file).readUpTo(1024);
    if (kind == "pdf") return start.starts_with("%PDF");
    if (kind == "png") return start.starts_with("\x89PNG");
    if (kind == "gif") return start.starts_with("GIF8");
    if (kind == "mp4") return start.find("ftyp") == 4;
    if (kind == "npy") return start.starts_with("\x93NUMPY");
    if (kind == "svg") return start.find("<svg") != std::string::npos;
    // A whole document is more than the table that Tempera writes.
    return isNamedSo && start.find("\\documentclass") == std::string::npos;
}

}  // namespace

void OutputGate::protectInputsOf(const Recording& recording) {
    for (const ArmRecording& arm : recording.arms) {
        if (arm.cell && &arm != &recording.arms.front() && arm.data == (&arm - 1)->data) continue;
        for (const auto& [key, value] : arm.settings) {
            const Setting& setting = experimentSchema().at(key);
            if (setting.type != SettingType::Source || setting.choice(toText(value))) continue;
            const fs::path input = asPath(toText(value));
            protect(input);
            if (key != kDataSource.key) continue;
            for (const auto& [role, sibling] : siblingsOf(input)) protect(sibling);
        }
    }
}

void OutputGate::check(const fs::path& output, std::string_view kind) const {
    std::error_code ignored;
    if (!isFile(output)) return;
    // A folder stands for the files in it that a reader would take for data.
    const bool mayBeRead = kind == "csv" || kind == "npy" || kind == "npz" || kind == "png";
    for (const fs::path& input : inputs_) {
        if (equivalent(input, output, ignored))
            refuse("{} is an input, and is never written over; choose another name",
                   asText(output));
        if (mayBeRead && others_ == Others::Kept &&
            equivalent(input, absolute(output).parent_path(), ignored)) {
            refuse(
                "{} is in the folder of the input, and may be part of it; choose another name, or "
                "add --force",
                asText(output));
        }
    }
    if (others_ == Others::Replaced || is_empty(output, ignored) || isOfKind(output, kind)) return;
    refuse(
        "{} is there already, and is no .{} file; choose another name, or add --force to replace "
        "it",
        asText(output), kind);
}

}  // namespace tempera
