#include "formats/chains/coda.h"

#include <algorithm>
#include <utility>

#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

struct CodaEntry {
    std::string name;
    std::int64_t first;  // Rows, from 1.
    std::int64_t last;
};

std::string codaStem(std::filesystem::path file, std::string_view role) {
    if (file.extension() == ".gz") file = file.stem();
    std::string stem = inLowerCase(asText(file.stem()));
    std::erase_if(stem, [](char c) { return c == '_' || c == '-' || c == '.' || c == ' '; });
    if (const auto at = stem.rfind(role); at != std::string::npos) stem.erase(at, role.size());
    return stem;
}

std::vector<CodaEntry> readCodaIndex(const std::filesystem::path& path) {
    TextTable table(path);
    const auto row = [&](std::size_t column) {
        if (!isWholeNumber(table.text(column))) {
            table.refuseCell(column, "is not a line number; correct the index");
        }
        return static_cast<std::int64_t>(std::min(table.number(column), 1e15));
    };
    std::vector<CodaEntry> entries;
    do {
        CodaEntry entry{std::string(table.text(0)), row(1), row(2)};
        if (entry.last < entry.first || (!entries.empty() && entry.first <= entries.back().last)) {
            table.refuseRow(
                "its range of lines runs backwards or overlaps the one before; correct "
                "the index");
        }
        entries.push_back(std::move(entry));
    } while (table.next());
    return entries;
}

// Adds a chain to each variable, and returns whether the index covers the file to its end.
bool addCodaChain(TextTable& table, const std::vector<CodaEntry>& entries, ChainSet& set,
                  DrawBudget& budget) {
    std::int64_t row = 1;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const CodaEntry& entry = entries[i];
        const auto moveTo = [&](std::int64_t wanted) {
            for (; row < wanted; ++row) {
                if (table.next()) continue;
                table.refuseRow(
                    fmt::format("the file ends, but the index has \"{}\" run to line {}; "
                                "copy it again, or give its own index",
                                entry.name, entry.last));
            }
        };
        std::vector<double>& draws = set.variables[i].chains.emplace_back();
        double iteration = 0;
        for (std::int64_t wanted = entry.first; wanted <= entry.last; ++wanted) {
            moveTo(wanted);
            budget.spend(1, table);
            const double before = std::exchange(iteration, table.number(0));
            if (!draws.empty() && iteration <= before) {
                table.refuseRow(
                    fmt::format("the iterations start again within \"{}\", so the index "
                                "does not fit this file; give its own index",
                                entry.name));
            }
            draws.push_back(table.number(1));
        }
    }
    return !table.next();
}

}  // namespace

bool startsAsCodaIndex(const TextTable& table) {
    return table.width() == 3 && table.names().empty() && !numberIn(table.text(0)) &&
           isWholeNumber(table.text(1)) && isWholeNumber(table.text(2));
}

bool startsAsCodaChain(const TextTable& table) {
    return table.width() == 2 && table.names().empty() && isWholeNumber(table.text(0));
}

bool namedAsCodaPair(const std::filesystem::path& index, const std::filesystem::path& chain) {
    const std::string run = codaStem(index, "index");
    const std::string numbered = codaStem(chain, "chain");
    return numbered == run ||
           (numbered.starts_with(run) && isWholeNumber(numbered.substr(run.size())));
}

ChainSet readCoda(const std::filesystem::path& index,
                  const std::vector<std::filesystem::path>& chains, DrawBudget& budget) {
    const std::vector<CodaEntry> entries = readCodaIndex(index);
    ChainSet set;
    for (const CodaEntry& entry : entries) set.variables.push_back({entry.name, {}});
    for (const std::filesystem::path& path : chains) {
        TextTable table(path);
        if (!startsAsCodaChain(table)) {
            table.refuseRow(
                "a CODA chain has an iteration and a value on each line, and no header; copy the "
                "file again");
        }
        if (!addCodaChain(table, entries, set, budget)) {
            set.notes.push_back(
                fmt::format("Left out {} from line {} on, which the index does not name.",
                            asText(path), table.line()));
        }
    }
    return set;
}

}  // namespace tempera
