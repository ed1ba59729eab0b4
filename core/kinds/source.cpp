#include "kinds/source.h"

#include "data/data_files.h"
#include "data/sources.h"
#include "engine/experiment/presets.h"
#include "engine/run_file/run_file.h"
#include "formats/arrays/array_files.h"
#include "formats/arrays/matrix_market.h"
#include "formats/chains/chain_files.h"
#include "formats/corpora/corpus_file.h"
#include "formats/tables/text_table.h"
#include "kinds/gibbs/targets/gaussian/gaussian_settings.h"
#include "kinds/imported/imported_kind.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/proposal.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "kinds/topics/topic_kind.h"
#include "record/run_keys.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

// "seed = 3" would pass for a row of a table, so this is asked first.
bool startsLikeToml(const fs::path& path) try {
    TextLines lines(path, kMostTableBytes);
    while (const auto line = lines.next()) {
        const std::string_view text = withoutBlanks(*line);
        if (text.empty() || text.starts_with('#')) continue;
        if (text.starts_with('[')) return text.find_first_of(",;\t") == std::string_view::npos;
        const std::size_t equals = text.find('=');
        const std::string_view key = withoutBlanks(text.substr(0, equals));
        return equals != std::string_view::npos && key != "sep" &&
               key.find_first_of(",; \t") == std::string_view::npos;
    }
    return true;
} catch (const InputError&) {
    return false;
}

// Whatever is wrong with a table is better said by its own reader than by that of TOML.
bool opensAsTable(const fs::path& path) try {
    return TextTable(path).width() > 1;
} catch (const InputError&) {
    const std::string ending = inLowerCase(asText(path.extension()));
    return ending == ".csv" || ending == ".tsv";
}

bool isMatrixMarket(const fs::path& path) try {
    return startsAsMatrixMarket(path);
} catch (const InputError&) {
    return false;
}

Experiment namedAfter(const fs::path& path, Settings settings) {
    settings.set(kTitle, fileNameOf(path));
    return {std::move(settings)};
}

Run savedRun(const std::string& path) {
    Run run = readRun(asPath(path));
    rememberModelsOf(run.recording);
    return run;
}

}  // namespace

SourceKind kindOfSource(const std::string& source) {
    std::error_code ignored;
    if (std::ranges::count(presets(), source, &Preset::name) > 0) return SourceKind::Experiment;
    const fs::path path = asPath(source);
    if (fs::is_directory(path, ignored)) {
        if (looksLikeData(path)) return SourceKind::Data;
        if (looksLikeChains(path)) return SourceKind::Chains;
        return looksLikeCorpus(path) ? SourceKind::Corpus : SourceKind::Data;
    }
    // A pipe can be read only once, so it cannot be asked what it holds.
    if (!fs::is_regular_file(path, ignored) || path.extension() == ".toml")
        return SourceKind::Experiment;
    if (path.extension() == ".tempera") return SourceKind::Run;
    if (startsLikeZip(path)) {
        const ZipReader zip = within(source, [&] { return ZipReader(Unpacked(path).path()); });
        if (zip.has("run.toml")) return SourceKind::Run;
        if (holdsModel(zip)) return SourceKind::Model;
    }
    if (startsLikeToml(path)) return SourceKind::Experiment;
    if (looksLikeCorpus(path)) return SourceKind::Corpus;
    if (isMatrixMarket(path)) return SourceKind::Precision;
    if (looksLikeData(path)) return SourceKind::Data;
    if (looksLikeChains(path)) return SourceKind::Chains;
    if (opensAsTable(path)) return SourceKind::Data;
    return path.extension() == ".txt" ? SourceKind::Corpus : SourceKind::Experiment;
}

Source loadSource(const std::string& source) {
    std::error_code ignored;
    const fs::path path = fs::absolute(asPath(source), ignored).lexically_normal();
    switch (kindOfSource(source)) {
        case SourceKind::Run:
            return savedRun(source);
        case SourceKind::Model:
            return samplingModelFile(path);
        case SourceKind::Data:
            return DataFile{path};
        case SourceKind::Chains:
            return showingChains({path});
        case SourceKind::Corpus:
            return namedAfter(path, learningTopics(path));
        case SourceKind::Precision:
            return namedAfter(path, samplingPrecision(path));
        case SourceKind::Experiment:
            break;
    }
    return loadExperiment(source);
}

Proposal proposalFor(const DataFile& file, Settings keys, const std::stop_token& stop) {
    if (!keys.has(kDataSource)) keys.set(kDataSource, asText(file.path));
    auto data = loadData(Experiment{keys}.baseSettings(), stop);
    return {learningFile(keys, data->summary), data};
}

}  // namespace tempera
