#include "kinds/source.h"

#include "data/sources.h"
#include "engine/experiment/presets.h"
#include "engine/run_data.h"
#include "engine/run_file/run_file.h"
#include "kinds/gibbs/targets/gaussian/gaussian_settings.h"
#include "kinds/imported/imported_kind.h"
#include "kinds/rbm/proposal.h"
#include "kinds/rbm/sampling/fixed_model.h"
#include "kinds/rbm/sampling/sampling_kind.h"
#include "kinds/topics/topic_kind.h"
#include "record/run_keys.h"
#include "system/paths.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

Experiment namedAfter(const fs::path& path, Settings settings) {
    settings.set(kTitle, fileNameOf(path));
    return {std::move(settings)};
}

Run savedRun(const std::string& path) {
    Run run = readRun(asPath(path));
    followMovedFiles(run, asPath(path));
    rememberModelsOf(run.recording);
    return run;
}

}  // namespace

Source loadSource(const std::string& source, std::optional<SourceKind> kind) {
    std::error_code ignored;
    const fs::path path = fs::absolute(asPath(source), ignored).lexically_normal();
    switch (kind ? *kind : identify(source).kind) {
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
