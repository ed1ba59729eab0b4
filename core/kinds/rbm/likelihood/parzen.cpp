

#include "kinds/rbm/likelihood/parzen.h"

#include <Eigen/Core>

#include <numbers>

#include "numeric/kernels.h"

namespace tempera {
namespace {

// Row r of the range is column r of the result.
auto asColumns(const Matrix& matrix, Range rows) {
    return Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>>(
        matrix.row(rows.begin).data(), matrix.columns(), rows.size(),
        Eigen::OuterStride<>(static_cast<Eigen::Index>(matrix.stride())));
}

}  // namespace

std::vector<Mean> parzenScores(const Matrix& samples, const Matrix& images,
                               std::span<const double> sigmas, ThreadPool& pool, WorkDone& work) {
    constexpr int kImagesPerTask = 100;
    constexpr float kNegligible = -60;  // Smaller exponents would only make slow subnormal numbers.
    const auto centres = asColumns(samples, samples.allRows());
    const Eigen::ArrayXf centreSquares = centres.colwise().squaredNorm();
    std::vector scores(sigmas.size(), std::vector<double>(images.rows()));
    pool.forEach(divideRoundingUp(images.rows(), kImagesPerTask), [&](int task) {
        pool.throwIfCancelled();
        const Range rows{task * kImagesPerTask,
                         std::min(images.rows(), (task + 1) * kImagesPerTask)};
        const auto part = asColumns(images, rows);
        const Eigen::MatrixXf products = centres.transpose() * part;
        for (int image = 0; image < rows.size(); ++image) {
            const Eigen::ArrayXf distances =
                centreSquares - 2 * products.col(image).array() + part.col(image).squaredNorm();
            const float nearest = distances.minCoeff();
            for (std::size_t k = 0; k < sigmas.size(); ++k) {
                const double variance = sigmas[k] * sigmas[k];
                const auto scale = static_cast<float>(1 / (2 * variance));
                const double shares = ((nearest - distances) * scale).max(kNegligible).exp().mean();
                scores[k][rows.begin + image] =
                    std::log(shares) - std::max(0.F, nearest) / (2 * variance) -
                    images.columns() * std::log(2 * std::numbers::pi * variance) / 2;
            }
        }
        work.done += rows.size();
    });
    std::vector<Mean> means(sigmas.size());
    std::ranges::transform(scores, means.begin(), [](const auto& each) { return meanOf(each); });
    return means;
}

Matrix greySamples(Trainer& frozen, int count, int spacing, ThreadPool& pool, WorkDone& work) {
    const Range cold{0, frozen.sampler().options().chains};
    Matrix samples(count, frozen.model().visible());
    Matrix levels(cold.size(), samples.columns());
    for (int taken = 0; taken < count;) {
        for (int step = 0; step < spacing; ++step) frozen.update(pool);
        const NegativePhase& sampler = frozen.sampler();
        sampler.samplingModel(frozen.model()).visibleInput(sampler.chains().hidden, levels, cold);
        kernels::scaledSigmoid(levels, 1, cold);
        for (int chain = 0; chain < cold.size() && taken < count; ++chain, ++work.done)
            std::ranges::copy(levels.row(chain), samples.row(taken++).begin());
    }
    return samples;
}

}  // namespace tempera
