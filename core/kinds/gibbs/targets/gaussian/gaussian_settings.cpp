#include "kinds/gibbs/targets/gaussian/gaussian_settings.h"

#include "engine/kind.h"
#include "formats/arrays/matrix_file.h"
#include "kinds/gibbs/targets/gaussian/dense_problem.h"
#include "kinds/gibbs/targets/gaussian/precisions.h"
#include "kinds/gibbs/targets/gaussian/sparse_problem.h"
#include "kinds/gibbs/targets/target_type.h"
#include "record/run_keys.h"
#include "system/files.h"
#include "system/paths.h"

// The Gaussian targets with mean zero: three that are built in, and the user's own matrix.
namespace tempera {
namespace {

const Key<double> kCorrelation({.key = "target.correlation",
                                .label = "Correlation",
                                .fallback = 0.9,
                                .least = -0.999,
                                .most = 0.999,
                                .help = "Of the two coordinates of the target \"correlated\".",
                                .takes = Takes::Live,
                                .common = true,
                                .slider = true});

const TextKey kPrecisionFile(
    {.key = "target.precision",
     .label = "Precision",
     .type = SettingType::Source,
     .automatic = "none",
     .help = "For the target \"gaussian\": a symmetric positive definite matrix, as a text "
             "table or .npy of up to 300 rows, or in Matrix Market form of up to a million.",
     .common = true,
     .replaces = "target.covariance"});

const TextKey kCovarianceFile(
    {.key = "target.covariance",
     .label = "Covariance",
     .type = SettingType::Source,
     .automatic = "none",
     .help = "The inverse of the precision, in its place; up to 300 rows.",
     .common = true,
     .replaces = "target.precision"});

int gaussianBlockSize(const Settings& settings) {
    return settings.find(kBlockSize).value_or(1);
}

std::shared_ptr<const Problem> denseProblem(SquareMatrix precision, const Settings& settings) {
    return std::make_shared<DenseProblem>(std::move(precision), gaussianBlockSize(settings),
                                          settings[kFirstStart]);
}

std::shared_ptr<const Problem> exponentialProblem(const Settings& settings) {
    return denseProblem(exponentialPrecision(), settings);
}

std::shared_ptr<const Problem> nearSingularProblem(const Settings& settings) {
    return denseProblem(nearSingularPrecision(), settings);
}

std::shared_ptr<const Problem> correlatedProblem(const Settings& settings) {
    return denseProblem(correlatedPrecision(settings[kCorrelation]), settings);
}

TargetInput denseInput(const SquareMatrix& matrix, bool isCovariance) {
    if (matrix.size < 2) refuse("it has one row, and Gibbs sampling needs at least two");
    SquareMatrix precision = checkedPositiveDefinite(matrix);
    if (isCovariance) precision = checkedPositiveDefinite(inverseOf(precision));
    return {.problem =
                [precision](const Settings& settings) { return denseProblem(precision, settings); },
            .checksum = checksum(std::as_bytes(std::span(matrix.values)))};
}

TargetInput sparseInput(const MatrixEntries& listed, const std::stop_token& stop) {
    const auto model = std::make_shared<const SparseGaussian>(listed, stop);
    return {.problem =
                [model](const Settings& settings) {
                    return std::make_shared<SparseProblem>(model, gaussianBlockSize(settings),
                                                           settings[kFirstStart]);
                },
            .checksum = checksum(std::as_bytes(std::span(listed.entries))),
            .notes = model->variances.empty()
                         ? "The matrix is too ill-conditioned to solve with in a few seconds, so "
                           "it has no exact variances, and may not be positive definite."
                         : ""};
}

TargetInput readGaussian(const std::string& path, bool isCovariance, const std::stop_token& stop) {
    const std::filesystem::path file = asPath(path);
    SquareMatrix matrix;
    if (!startsAsMatrixMarket(file)) {
        const Array table = readSquareMatrix(file, kMostDenseDimensions);
        matrix = SquareMatrix(table.extent(0));
        std::ranges::copy(table.as<double>(), matrix.values.begin());
    } else if (const MatrixEntries listed = readMatrixMarket(file, stop);
               listed.rows <= kMostDenseDimensions) {
        matrix = SquareMatrix(listed.rows);
        for (const auto& [row, column, value] : listed.entries) matrix(row, column) = value;
    } else {
        if (isCovariance)
            refuse("{} has over {} rows, too many to invert; give the precision", path,
                   kMostDenseDimensions);
        return within(path, [&] { return sparseInput(listed, stop); });
    }
    return within(path, [&] { return denseInput(matrix, isCovariance); });
}

const TextKey* matrixKey(const Settings& settings) {
    return settings.has(kCovarianceFile) ? &kCovarianceFile : &kPrecisionFile;
}

TargetInput loadOwnMatrix(const Settings& settings, const Loader& loader) {
    const TextKey& key = *matrixKey(settings);
    if (!settings.has(key))
        refuseSetting(key,
                      "the target \"gaussian\" needs a matrix; set target.precision or "
                      "target.covariance to its file");
    TargetInput input = blaming(
        key, [&] { return readGaussian(settings[key], &key == &kCovarianceFile, loader.stop()); });
    input.name = fileNameOf(asPath(settings[key]));
    return input;
}

TargetType asGaussian(TargetType type) {
    type.keys = joined({type.keys, {kBlockSize, kFirstStart}});
    type.frames = {frames::kCovariance, frames::kPredictedCovariance, frames::kMarginals};
    type.blockSize = gaussianBlockSize;
    return type;
}

}  // namespace

TargetType exponentialTarget() {
    return asGaussian(
        {.choice = {"exponential", "Easy Gaussian"}, .load = builtIn<exponentialProblem>});
}

TargetType nearSingularTarget() {
    return asGaussian(
        {.choice = {"near-singular", "Near-singular"}, .load = builtIn<nearSingularProblem>});
}

TargetType correlatedTarget() {
    return asGaussian({.choice = {"correlated", "2-d Gaussian"},
                       .keys = {kCorrelation},
                       .load = builtIn<correlatedProblem>});
}

TargetType ownMatrixTarget() {
    return asGaussian({.choice = {"gaussian", "Own matrix"},
                       .keys = {kPrecisionFile, kCovarianceFile},
                       .load = loadOwnMatrix,
                       .sourceKey = matrixKey});
}

Settings samplingPrecision(const std::filesystem::path& file) {
    return {{kKind, kGibbsKindName},
            {kTargetName, "gaussian"},
            {kPrecisionFile, asText(file)},
            {kEpochs, 2000}};
}

}  // namespace tempera
