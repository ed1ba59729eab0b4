#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "engine/run.h"
#include "formats/corpora/corpus.h"
#include "kinds/identity.h"
#include "kinds/rbm/model/chains.h"

namespace tempera {

// A saved run, or else an experiment: a model, corpus or Matrix Market file gives one that samples
// it, and chains one that shows them. Data is not read yet, as keys may say how. Throws InputError.
struct DataFile {
    std::filesystem::path path;
};
using Source = std::variant<Experiment, Run, DataFile>;
Source loadSource(const std::string& source, std::optional<SourceKind> kind = {});

// The experiment that is proposed for a file, read with these keys. The data stays loaded for as
// long as this is kept.
struct Proposal {
    Experiment experiment;
    std::shared_ptr<const DataSet> data;
};
Proposal proposalFor(const DataFile& file, Settings keys, const std::stop_token& stop = {});

}  // namespace tempera
