#include "kinds/identity.h"

#include <algorithm>

#include "data/data_files.h"
#include "data/guesses/column_roles.h"
#include "data/idx_data.h"
#include "data/image_folder.h"
#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "formats/arrays/array_files.h"
#include "formats/arrays/matrix_market.h"
#include "formats/chains/chain_files.h"
#include "formats/corpora/corpus_file.h"
#include "formats/file_format.h"
#include "formats/tables/alignment.h"
#include "formats/tables/text_table.h"
#include "kinds/rbm/model/model_file.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

// A reader's refusal only means that the file is not its kind.
template <class Question>
bool readsAs(const Question& question) try {
    return question();
} catch (const InputError&) {
    return false;
}

// A header such as "colour=red,colour=blue" starts alike, but rows of cells follow it.
bool startsLikeToml(const fs::path& path) {
    TextLines lines(path, kMostTableBytes);
    const auto nextLine = [&]() -> std::string {
        while (const auto line = lines.next()) {
            const std::string_view text = withoutBlanks(*line);
            if (!text.empty() && !text.starts_with('#')) return std::string(text);
        }
        return {};
    };
    const std::string first = nextLine();
    if (first.empty()) return true;
    if (first.starts_with('[')) return first.find_first_of(",;:\t") >= first.find('#');
    const std::size_t equals = first.find('=');
    const std::string_view key = withoutBlanks(std::string_view(first).substr(0, equals));
    if (equals == std::string::npos || key == "sep" ||
        key.find_first_of(",; \t") != std::string::npos)
        return false;
    const std::string second = nextLine();
    return first.find_first_of("[\"'") != std::string::npos ||
           second.find_first_of("=[") != std::string::npos ||
           second.find_first_of(",;\t") == std::string::npos;
}

bool hasEvenRows(const fs::path& path) {
    constexpr int kRowsSeen = 12;
    TextTable table(path);
    for (int row = 0; row < kRowsSeen && table.next();) ++row;
    return table.width() > 1;
}

// Samplers print many digits, and instruments few.
bool holdsMeasurements(const fs::path& path) {
    constexpr std::size_t kFewestColumns = 4;
    constexpr std::size_t kMostDecimals = 2;
    constexpr int kRowsSeen = 20;
    TextTable table(path);
    int shortCells = 0;
    int cells = 0;
    for (int row = 0; row < kRowsSeen && (row == 0 || table.next()); ++row) {
        for (std::size_t column = 0; column < table.width(); ++column, ++cells) {
            const std::string_view text = table.text(column);
            const std::size_t mark = std::min(text.size(), text.find_first_of(".,"));
            shortCells += text.size() - mark <= kMostDecimals + 1 ? 1 : 0;
        }
    }
    return table.width() >= kFewestColumns && 10 * shortCells >= 9 * cells;
}

Identity identifyTable(const fs::path& path) {
    using enum SourceKind;
    const TextTable table(path);
    for (const std::string& name : table.names()) {
        if (isNameOfLabel(name) && name.size() > 1)
            return {Data, fmt::format("it has a column called {}", name)};
    }
    if (readsAs([&] { return holdsMeasurements(path); }))
        return {Data, "its numbers have few digits, as measurements do", Chains};
    return {Chains, "its columns hold fractions, though nothing marks them as a sampler's", Data};
}

Identity identifyText(const fs::path& path) {
    using enum SourceKind;
    const std::string ending = inLowerCase(asText(path.extension()));
    // Whatever is wrong with a file is best said by the reader that its name promises.
    if (ending == ".tempera") return {Run};
    if (startsLikeFasta(path)) return {Data, "it holds sequences"};
    if (ending == ".toml" || readsAs([&] { return startsLikeToml(path); })) return {Experiment};
    if (readsAs([&] { return startsAsMatrixMarket(path); }))
        return {Precision, "it is a Matrix Market file"};
    if (holdsWordCounts(path)) return {Corpus, "it holds counts of words"};
    if (isIdxData(path) || isImageFile(path)) return {Data, "it holds images"};
    if (isMarkedAsChains(path)) return {Chains, "it has the columns that samplers write"};
    if (looksLikeData(path)) return {Data, "it is a table of whole numbers or grey levels"};
    if (looksLikeChains(path)) return identifyTable(path);
    const bool isTable = readsAs([&] { return hasEvenRows(path); });
    if (holdsProse(path)) {
        return isTable ? Identity{Data, "it is a table, though mostly of text", Corpus}
                       : Identity{Corpus, "it is running text"};
    }
    if (isTable || ending == ".csv" || ending == ".tsv" ||
        readsAs([&] { return TextTable(path).width() > 1; }))
        return {Data, "it is a table"};
    return ending == ".txt" ? Identity{Corpus, "it is text"} : Identity{Experiment};
}

Identity identifyFile(const fs::path& path) {
    using enum SourceKind;
    const FileFormat format = fileFormatOf(path);
    if (format == FileFormat::Other) return identifyText(path);
    if (path.extension() == ".tempera" || isRunFile(Unpacked(path).path())) return {Run};
    if (readsAs([&] { return holdsModel(path); })) return {Model, "it holds weights and biases"};
    if (isMarkedAsChains(path)) return {Chains, "it is a file of ArviZ or emcee"};
    return {Data, "it holds arrays"};
}

// By what most of its files are.
Identity identifyFolder(const fs::path& folder) {
    using enum SourceKind;
    if (isIdxData(folder)) return {Data, "it holds IDX files"};
    if (holdsWordCounts(folder)) return {Corpus, "it holds counts of words"};
    const std::vector<fs::path> files = filesIn(folder);
    const auto marked = std::ranges::count_if(files, isMarkedAsChains);
    const auto examples = std::ranges::count_if(files, looksLikeData);
    if (marked > examples) return {Chains, "its files have the columns that samplers write"};
    if (examples == 0 && holdsProse(folder)) return {Corpus, "its files are running text"};
    const auto tables = std::ranges::count_if(files, looksLikeChains);
    const bool hasClasses = std::ranges::any_of(foldersIn(folder), holdsImages);
    if (examples == 0 && tables > (hasClasses ? 1 : 0) &&
        tables >= std::ranges::count_if(files, isImageFile))
        return {Chains, "its tables hold fractions, though nothing marks them as a sampler's",
                Data};
    if (holdsImages(folder)) return {Data, "it holds images"};
    if (examples == 0 && std::ranges::count(files, ".txt", &fs::path::extension) > 1)
        return {Corpus, "it holds text files"};
    return {Data, "it holds tables or arrays", marked > 0 ? std::optional(Chains) : std::nullopt};
}

}  // namespace

Identity identify(const std::string& source) {
    if (std::ranges::count(presets(), source, &Preset::name) > 0) return {};
    const fs::path path = asPath(source);
    if (isFolder(path)) return identifyFolder(path);
    // A pipe can be read only once, so it cannot be asked what it holds.
    return isFile(path) ? identifyFile(path) : Identity{};
}

}  // namespace tempera
