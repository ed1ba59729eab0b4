#include "formats/chains/chain_files.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/arrays/array_files.h"
#include "formats/arrays/hdf5_file.h"
#include "formats/chains/chain_arrays.h"
#include "formats/chains/chain_gatherer.h"
#include "formats/chains/chain_table.h"
#include "formats/chains/coda.h"
#include "formats/chains/stan_header.h"
#include "formats/file_format.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

using Path = std::filesystem::path;
using Paths = std::vector<Path>;

enum class ChainFileKind : std::uint8_t { Other, Numpy, Hdf5, Table, CodaIndex, CodaChain };

ChainFileKind kindOfTable(const TextTable& table) {
    if (startsAsCodaIndex(table)) return ChainFileKind::CodaIndex;
    if (startsAsCodaChain(table)) return ChainFileKind::CodaChain;
    return startsAsChainTable(table) ? ChainFileKind::Table : ChainFileKind::Other;
}

// A pipe can be read only once, so it is not asked.
FileFormat formatUnlessPiped(const Path& path) {
    return isFile(path) ? fileFormatOf(path) : FileFormat::Other;
}

ChainFileKind kindOfChainFile(const Path& path) {
    try {
        const FileFormat format = formatUnlessPiped(path);
        if (format == FileFormat::Other) return kindOfTable(TextTable(path));
        if (format == FileFormat::Npy) return ChainFileKind::Numpy;
        return format == FileFormat::Hdf5 && holdsHdf5Chains(Unpacked(path).path())
                   ? ChainFileKind::Hdf5
                   : ChainFileKind::Other;
    } catch (const InputError&) {
        return ChainFileKind::Other;
    }
}

ChainSet chainsInArrays(const Path& file, FileFormat format, const ChainOptions& options) {
    if (format == FileFormat::Matlab)
        refuse("chains are not read from MATLAB files; save them with writematrix as CSV");
    const Unpacked unpacked(file);
    return format == FileFormat::Hdf5 ? readHdf5Chains(unpacked.path())
                                      : readNumpyChains(unpacked.path(), options);
}

// Each number is led by its length, so that chain2 sorts before chain10. A collator would also
// reorder capitals and punctuation, and in another way on each system.
std::string naturalSortKey(const Path& file) {
    const std::string name = fileNameOf(file);
    std::string key;
    for (std::size_t at = 0, end = 0; at < name.size(); at = end) {
        end = std::clamp(name.find_first_not_of("0123456789", at), at + 1, name.size());
        if (name[at] >= '1' && name[at] <= '9') key += fmt::format("1{:03}", end - at);
        key += name.substr(at, end - at);
    }
    return key;
}

Paths filesInFolder(const Path& folder) {
    Paths files = filesIn(folder);
    std::ranges::sort(files, {}, naturalSortKey);
    return files;
}

// Leaves the files that are `wanted`, and those whose names differ from theirs only in digits: a
// damaged chain must be refused, not drop out unseen. Returns the others.
template <class Wanted>
Paths keepSeries(Paths& files, const Wanted& wanted) {
    const auto series = [](const Path& file) {
        std::string name = fileNameOf(file);
        std::erase_if(name, [](char c) { return c >= '0' && c <= '9'; });
        return name;
    };
    std::set<std::string> kept;
    for (const Path& file : files) {
        if (wanted(kindOfChainFile(file))) kept.insert(series(file));
    }
    const auto isOther = [&](const Path& file) { return !kept.contains(series(file)); };
    Paths others;
    std::ranges::copy_if(files, std::back_inserter(others), isOther);
    std::erase_if(files, isOther);
    return others;
}

// The files of that kind which, by their names, come from the same CODA run as `file`.
Paths codaFilesBeside(const Path& file, ChainFileKind kind) {
    Paths found = filesInFolder(file.parent_path());
    std::erase_if(found, [&](const Path& other) {
        if (kind == ChainFileKind::CodaChain) return other == file || !namedAsCodaPair(file, other);
        return !namedAsCodaPair(other, file) || kindOfChainFile(other) != kind;
    });
    keepSeries(found, [&](ChainFileKind its) { return its == kind; });
    return found;
}

Paths chainFilesInFolder(const Path& folder, std::vector<std::string>& notes) {
    Paths files = filesInFolder(folder);
    // Arrays beside text files are most likely the same draws again.
    ChainFileKind best = ChainFileKind::Numpy;
    for (const Path& file : files)
        best = std::max(best, std::min(ChainFileKind::Table, kindOfChainFile(file)));
    for (const Path& other : keepSeries(files, [&](ChainFileKind kind) { return kind >= best; })) {
        notes.push_back(fmt::format("Left out {}, which {}.", asText(other),
                                    kindOfChainFile(other) == ChainFileKind::Other
                                        ? "does not start as chains do"
                                        : "is read only if it is named or alone"));
    }
    if (files.empty()) {
        refuse(
            "{} has no file that starts as chains do; name the files, to learn what is wrong "
            "with them",
            asText(folder));
    }
    return files;
}

Paths chainFilesAmong(const Paths& paths, std::vector<std::string>& notes) {
    if (paths.empty()) refuse("no file of chains was given; name one, or a folder");
    Paths files;
    for (const Path& path : paths) {
        const Paths found = isFolder(path) ? chainFilesInFolder(path, notes) : Paths{path};
        files.insert(files.end(), found.begin(), found.end());
    }
    std::set<Path> seen;
    for (const Path& file : files) {
        std::error_code unknown;
        const Path real = std::filesystem::canonical(file, unknown);
        if (!unknown && !seen.insert(real).second) {
            refuse("{} is given twice, and would agree with itself; give it once", asText(file));
        }
    }
    return files;
}

// Each index with its chains. A chain whose index is not given or found is a plain table.
std::map<Path, Paths> codaRuns(const Paths& indexes, const Paths& chains, Paths& plainTables) {
    std::map<Path, Paths> runs;
    for (const Path& index : indexes) runs[index];
    for (const Path& chain : chains) {
        Paths own =
            indexes.size() == 1 ? indexes : codaFilesBeside(chain, ChainFileKind::CodaIndex);
        if (!own.empty()) {
            runs[own.front()].push_back(chain);
        } else if (!indexes.empty() || inLowerCase(fileNameOf(chain)).starts_with("coda")) {
            refuse("{} is a CODA chain, but its index is not beside it; give the index file too",
                   asText(chain));
        } else {
            plainTables.push_back(chain);
        }
    }
    return runs;
}

}  // namespace

ChainSet readChains(const Paths& paths, const ChainOptions& options) {
    std::vector<std::string> notes;
    const Paths files = chainFilesAmong(paths, notes);
    ChainGatherer gathered;
    for (const std::string& note : notes) gathered.note(note);
    DrawBudget budget;
    Paths indexes;
    Paths codaChains;
    Paths diagnostics;
    for (const Path& file : files) {
        if (const FileFormat format = formatUnlessPiped(file); format != FileFormat::Other) {
            gathered.add(
                within(asText(file), [&] { return chainsInArrays(file, format, options); }), file);
            continue;
        }
        TextTable table(file);
        if (startsAsCodaIndex(table)) {
            indexes.push_back(file);
        } else if (startsAsCodaChain(table) && isFile(file)) {
            codaChains.push_back(file);  // It is opened again, which a pipe would not bear.
        } else if (namesStanDiagnostics(table.names()) && isFile(file)) {
            diagnostics.push_back(file);
        } else {
            gathered.add(readChainTable(table, options, budget), file);
        }
    }
    Paths plainTables;
    if (gathered.isEmpty()) std::swap(plainTables, diagnostics);
    for (const Path& file : diagnostics)
        gathered.note(
            fmt::format("Left out {}, which is a diagnostic file of Stan.", asText(file)));
    for (auto [index, chains] : codaRuns(indexes, codaChains, plainTables)) {
        if (chains.empty() || files.size() == 1) {
            chains = codaFilesBeside(index, ChainFileKind::CodaChain);
            if (chains.empty()) {
                refuse(
                    "{} reads as a CODA index, but no chain file is beside it; give those too, "
                    "or if it is a table of draws, add a header",
                    asText(index));
            }
            gathered.note(fmt::format("Read {} with the {} beside it.", asText(index),
                                      counted(std::ssize(chains), "chain file")));
        }
        gathered.add(readCoda(index, chains, budget), index);
    }
    for (const Path& file : plainTables) {
        TextTable table(file);
        gathered.add(readChainTable(table, options, budget), file);
    }
    return gathered.finish(options.warmUp);
}

bool looksLikeChains(const Path& path) {
    return std::ranges::any_of(
        isFolder(path) ? filesInFolder(path) : Paths{path},
        [](const Path& file) { return kindOfChainFile(file) > ChainFileKind::Numpy; });
}

bool isMarkedAsChains(const Path& path) {
    return std::ranges::any_of(isFolder(path) ? filesIn(path) : Paths{path}, [](const Path& file) {
        const ChainFileKind kind = kindOfChainFile(file);
        if (kind == ChainFileKind::Table) return namesChainsOrDraws(TextTable(file));
        if (kind == ChainFileKind::CodaChain)
            return !codaFilesBeside(file, ChainFileKind::CodaIndex).empty();
        return kind > ChainFileKind::Numpy;
    });
}

}  // namespace tempera
