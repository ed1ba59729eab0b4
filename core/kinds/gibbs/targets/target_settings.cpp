#include "kinds/gibbs/targets/target_settings.h"

#include "data/generators.h"
#include "formats/arrays/matrix_file.h"
#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/gaussian/gp_problem.h"
#include "kinds/gibbs/targets/gaussian/precisions.h"
#include "kinds/gibbs/targets/gaussian/sparse_problem.h"
#include "kinds/gibbs/targets/ising_problem.h"
#include "kinds/gibbs/targets/two_bits_problem.h"
#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/workers/rbm_problem.h"
#include "system/files.h"
#include "system/input_error.h"

namespace tempera {
namespace {

// A large matrix goes into `file`, and gives none.
std::optional<SquareMatrix> readMatrix(const std::string& path, bool isCovariance, TargetFile& file,
                                       const std::stop_token& stop) {
    if (!startsAsMatrixMarket(path)) {
        const Array table = readSquareMatrix(path, kMostDenseDimensions);
        SquareMatrix matrix(table.extent(0));
        std::ranges::copy(table.as<double>(), matrix.values.begin());
        return matrix;
    }
    const MatrixEntries listed = readMatrixMarket(path, stop);
    if (listed.rows <= kMostDenseDimensions) {
        SquareMatrix matrix(listed.rows);
        for (const auto& [row, column, value] : listed.entries) matrix(row, column) = value;
        return matrix;
    }
    if (isCovariance)
        refuse("{} has over {} rows, too many to invert; give the precision", path,
               kMostDenseDimensions);
    file.checksum = checksum(std::as_bytes(std::span(listed.entries)));
    file.sparse =
        within(path, [&] { return std::make_shared<const SparseGaussian>(listed, stop); });
    return std::nullopt;
}

void readGaussian(const std::string& path, bool isCovariance, TargetFile& file,
                  const std::stop_token& stop) {
    const std::optional<SquareMatrix> dense = readMatrix(path, isCovariance, file, stop);
    if (!dense) return;
    const SquareMatrix& matrix = *dense;
    file.checksum = checksum(std::as_bytes(std::span(matrix.values)));
    file.precision = within(path, [&] {
        if (matrix.size < 2) refuse("it has one row, and Gibbs sampling needs at least two");
        const SquareMatrix checked = checkedPositiveDefinite(matrix);
        return isCovariance ? checkedPositiveDefinite(inverseOf(checked)) : checked;
    });
}

void readRbm(const std::string& path, TargetFile& file) {
    file.model = readModel(path);
    for (const auto& [name, array] : stateOf(*file.model))
        file.checksum = checksum(array.bytes(), file.checksum);
}

std::shared_ptr<const Problem> isingProblem(const Settings& settings) {
    const double beta = settings.real("target.beta");
    if (settings.text("target.graph") == "grid") {
        const int side = settings.count("target.side");
        return std::make_shared<IsingProblem>(periodicGrid(side), beta, side);
    }
    const int sites = settings.count("target.sites");
    if (sites % 2 != 0) {
        refuseSetting("target.sites",
                      "target.sites must be even, as each spin has three neighbours");
    }
    return std::make_shared<IsingProblem>(randomCubicGraph(sites, settings.integer("seed")), beta,
                                          0);
}

std::shared_ptr<const Problem> rbmProblem(const Settings& settings, const TargetFile& file) {
    const Parameters model = file.model.value_or(fourModeModel(settings.real("target.strength")));
    VisibleSpace space = plainVisibleSpace(model.visible(), settings.count("sampler.chains"));
    if (!file.model) space.modeOf = fourModes({1, 0, 0}).modeOf;
    const auto problem = std::make_shared<RbmProblem>(model, std::move(space));
    problem->countOnModeMap();
    return problem;
}

SquareMatrix precisionOf(const Settings& settings, const TargetFile& file) {
    const std::string& name = settings.text("target.name");
    if (name == "exponential") return exponentialPrecision();
    if (name == "near-singular") return nearSingularPrecision();
    if (name == "correlated") return correlatedPrecision(settings.real("target.correlation"));
    return *file.precision;
}

}  // namespace

std::string targetFileKey(const Settings& settings) {
    if (settings.text("target.name") == "rbm") return "target.model";
    if (settings.text("target.name") == "lda") return "target.corpus";
    return settings.has("target.covariance") ? "target.covariance" : "target.precision";
}

TargetFile readTargetFile(const Settings& settings, const std::stop_token& stop) {
    const std::string& name = settings.text("target.name");
    const std::string key = targetFileKey(settings);
    TargetFile file{.name = name};
    if (name != "gaussian" && (name != "rbm" || settings.text(key) == "four-modes")) return file;
    if (!settings.has(key)) {
        refuseSetting(key,
                      "the target \"gaussian\" needs a matrix; set target.precision or "
                      "target.covariance to its file");
    }
    const std::string& path = settings.text(key);
    file.name = std::filesystem::path(path).filename().string();
    try {
        if (name == "rbm") {
            readRbm(path, file);
        } else {
            readGaussian(path, key == "target.covariance", file, stop);
        }
    } catch (const InputError& error) {
        refuseSetting(key, "{}: {}", key, error.what());
    }
    return file;
}

std::shared_ptr<const Problem> makeProblem(const Settings& settings, const TargetFile& file) {
    const std::string& name = settings.text("target.name");
    if (name == "two-bits") return std::make_shared<TwoBitsProblem>();
    if (name == "ising") return isingProblem(settings);
    if (name == "rbm") return rbmProblem(settings, file);
    const double start = settings.real("target.start");
    if (name == "gp") {
        return std::make_shared<GpProblem>(
            GpProblem::Options{settings.count("target.points"), blockSizeOf(settings), start,
                               static_cast<std::uint64_t>(settings.integer("seed")),
                               settings.flag("target.sample_parameters")});
    }
    if (file.sparse)
        return std::make_shared<SparseProblem>(file.sparse, blockSizeOf(settings), start);
    return std::make_shared<DenseProblem>(precisionOf(settings, file), blockSizeOf(settings),
                                          start);
}

bool hasGaussianTarget(const Settings& settings) {
    const std::string& name = settings.text("target.name");
    return name != "two-bits" && name != "ising" && name != "rbm" && name != "lda";
}

bool hasBuiltInCorpus(const Settings& settings) {
    return settings.text("target.corpus") == "rows-and-columns";
}

int blockSizeOf(const Settings& settings) {
    if (!hasGaussianTarget(settings)) return 1;
    if (settings.has("target.block")) return settings.count("target.block");
    if (settings.text("target.name") != "gp") return 1;
    return settings.integer("target.points") > 10'000 ? 500 : 20;
}

int blocksIn(const Settings& settings, const DataSummary& target) {
    return divideRoundingUp(std::max(1, target.dimensions), blockSizeOf(settings));
}

bool runsCouplingTrials(const Settings& settings) {
    const std::string& method = settings.text("sampler.method");
    return settings.text("target.name") == "ising" && settings.text("target.graph") == "random" &&
           settings.integer("target.sites") <= 10'000 &&
           transportOf(settings) == GibbsOptions::Simulated &&
           !settings.has("sampler.delay_shares") &&
           (method == "sequential" ||
            (method == "async" && settings.text("sampler.memory") == "shared"));
}

}  // namespace tempera
