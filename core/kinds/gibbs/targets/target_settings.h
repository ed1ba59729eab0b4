#pragma once

#include "kinds/gibbs/targets/gaussian/sparse_gaussian.h"
#include "kinds/gibbs/targets/gaussian/square_matrix.h"
#include "kinds/gibbs/targets/problem.h"
#include "kinds/rbm/model/model.h"
#include "settings/schema.h"

namespace tempera {

// The keys under [target].
std::vector<Setting> targetSettings();

// What a target takes from a file, if anything.
struct TargetFile {
    std::optional<SquareMatrix> precision;
    std::shared_ptr<const SparseGaussian> sparse;
    std::optional<Parameters> model;
    std::string name;
    std::uint32_t checksum = 0;
};

std::string targetFileKey(const Settings& settings);
TargetFile readTargetFile(const Settings& settings,
                          const std::stop_token& stop);  // Throws InputError.

// Throws InputError.
std::shared_ptr<const Problem> makeProblem(const Settings& settings, const TargetFile& file);

bool hasGaussianTarget(const Settings& settings);
inline constexpr std::int64_t kUsualTopicSweeps = 400;
bool hasBuiltInCorpus(const Settings& settings);

// Coordinates that are drawn together.
int blockSizeOf(const Settings& settings);
int blocksIn(const Settings& settings, const DataSummary& target);

// Whether the mixing time is measured by coupling.
bool runsCouplingTrials(const Settings& settings);

}  // namespace tempera
