#include "kinds/rbm/truth/couplings.h"

#include <numeric>

#include "formats/tables/alignment.h"
#include "numeric/kernels.h"

namespace tempera {
namespace {

constexpr int kExamplesForVariance = 1000;

std::int64_t siteCount(const FrameSource& source) {
    return std::ssize(source.data.units.siteSizes());
}

}  // namespace

const Frame<float> frames::kCouplings(
    "couplings", {{"site", siteCount}, {"site", siteCount}},
    "Of an alignment: the size of each pair's coupling, less the average product.",
    [](const auto& frame, const FrameSource& /*source*/) {
        return std::ranges::none_of(frame.values, [](float value) { return std::isnan(value); });
    });

bool learnsSequences(const DataSummary& data) {
    return data.units.oneHot() == data.shape.pixels() && Decoder::of(data)->isAlignment();
}

Couplings::Couplings(const DataSet& data) : examples_(data.train.typical(kExamplesForVariance)) {
    const auto decoder = Decoder::of(data.summary);
    for (const Decoder::Column& site : decoder->columns()) {
        std::vector<int>& units = letters_.emplace_back();
        for (int unit = site.units.begin; const std::string& letter : site.words) {
            if (letter[0] != kGapLetter) units.push_back(unit);
            ++unit;
        }
    }
}

Matrix Couplings::scaledWeights(const Rbm& model) const {
    Matrix means(examples_.rows(), model.hidden());
    model.hiddenInput(examples_, means, means.allRows());
    kernels::scaledSigmoid(means, 1, means.allRows());
    Matrix weights = model.parameters().weights;
    for (int hidden = 0; hidden < model.hidden(); ++hidden) {
        float variance = 0;
        for (int row = 0; row < means.rows(); ++row)
            variance += means(row, hidden) * (1 - means(row, hidden));
        const float sd = std::sqrt(variance / static_cast<float>(means.rows()));
        for (const std::vector<int>& site : letters_) {
            float mean = 0;
            for (const int unit : site)
                mean += weights(unit, hidden) / static_cast<float>(site.size());
            for (const int unit : site) weights(unit, hidden) = sd * (weights(unit, hidden) - mean);
        }
    }
    return weights;
}

// J_ij(a, b) is the sum over k of W_ki(a) W_kj(b) Var(h_k | v) (Tubiana, Cocco and Monasson 2019).
// Its Frobenius norm is corrected by the average product (Dunn, Wahl and Gloor 2008).
Report Couplings::operator()(const Rbm& model, ThreadPool& pool) const {
    const Matrix weights = scaledWeights(model);
    const auto sites = static_cast<int>(letters_.size());
    std::vector<float> norms(letters_.size() * letters_.size());
    pool.forEach(sites, [&](int i) {
        pool.throwIfCancelled();
        for (int j = 0; j < i; ++j) {
            double squares = 0;
            for (const int a : letters_[i]) {
                for (const int b : letters_[j])
                    squares += std::pow(kernels::dotRows(weights.row(a), weights.row(b)), 2);
            }
            norms[i * sites + j] = norms[j * sites + i] = static_cast<float>(std::sqrt(squares));
        }
    });
    std::vector<double> sums(sites);
    for (int cell = 0; cell < sites * sites; ++cell) sums[cell / sites] += norms[cell];
    const double total = std::reduce(sums.begin(), sums.end());
    for (int cell = 0; cell < sites * sites; ++cell) {
        const auto [i, j] = std::div(cell, sites);
        const double corrected = norms[cell] - sums[i] * sums[j] / total;
        norms[cell] = i != j && std::isfinite(corrected) ? static_cast<float>(corrected) : 0;
    }
    Report report;
    report.set(frames::kCouplings, {{sites, sites}, std::move(norms)});
    return report;
}

}  // namespace tempera
