

#include "kinds/rbm/truth/mixing.h"

#include <Eigen/Eigenvalues>

namespace tempera {
namespace {

using Eigen::VectorXd;

Eigen::Map<const VectorXd> asVector(const std::vector<double>& values) {
    return {values.data(), std::ssize(values)};
}

VectorXd rootOfTarget(const ExactSweep& sweep) {
    return asVector(sweep.hiddenTarget()).cwiseSqrt();
}

// In these terms the kernel is symmetric, as the chain is reversible.
VectorXd symmetrised(const Distribution& hidden, const VectorXd& root) {
    return (root.array() > 0).select(asVector(hidden).array() / root.array(), 0.0);
}

// An orthogonal basis of the start and its images under sweeps, without the target.
class Lanczos {
public:
    Lanczos(const ExactSweep& sweep, VectorXd start)
        : sweep_(&sweep), known_{rootOfTarget(sweep)}, next_(std::move(start)) {
        orthogonalise();
    }

    // The length of what the basis does not yet hold.
    double remainder() const { return next_.norm(); }
    bool canGrow() const {
        constexpr std::size_t kMostVectors = 200;
        return remainder() > 1e-14 && known_.size() <= kMostVectors;
    }

    // Returns the new vector's image in the visible layer.
    Distribution grow() {
        if (!diagonal_.empty()) beside_.push_back(remainder());
        known_.push_back(next_.normalized());
        const VectorXd hidden = known_.back().cwiseProduct(known_.front());
        Distribution visible = sweep_->toVisible({hidden.begin(), hidden.end()});
        next_ = symmetrised(sweep_->toHidden(visible), known_.front());
        diagonal_.push_back(next_.dot(known_.back()));
        orthogonalise();
        solver_.computeFromTridiagonal(asVector(diagonal_), asVector(beside_));
        return visible;
    }

    // Of the kernel within the basis, in rising order.
    int size() const { return static_cast<int>(diagonal_.size()); }
    double eigenvalue(int index) const {
        return std::clamp(solver_.eigenvalues()[index], 0.0, 1.0);
    }
    double eigenvector(int index, int row) const { return solver_.eigenvectors()(row, index); }
    double gap(int index) const { return std::max(1 - eigenvalue(index), 1 / kLongestRelaxation); }
    // A true eigenvalue lies within this of it.
    double residual(int index) const {
        return remainder() * std::abs(eigenvector(index, size() - 1));
    }

private:
    void orthogonalise() {
        // Twice, as once leaves rounding errors that grow.
        for (int pass = 0; pass < 2; ++pass) {
            for (const VectorXd& vector : known_) next_ -= next_.dot(vector) * vector;
        }
    }

    const ExactSweep* sweep_;
    std::vector<VectorXd> known_;
    VectorXd next_;
    std::vector<double> diagonal_;
    std::vector<double> beside_;
    Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver_;
};

// What each part leaks out of the basis, summed over all sweeps.
double errorBound(const Lanczos& lanczos) {
    double bound = lanczos.size() == 0 ? 1 : 0;
    for (int part = 0; part < lanczos.size(); ++part)
        bound +=
            std::abs(lanczos.eigenvector(part, 0)) * lanczos.residual(part) / lanczos.gap(part);
    return bound;
}

}  // namespace

double relaxationTime(const ExactSweep& sweep, const ThreadPool& pool) {
    constexpr int kLeastVectors = 6;
    QuickRandom random({0, Purpose::Truth});
    VectorXd start(std::ssize(sweep.hiddenTarget()));
    for (double& each : start) each = random.normal();
    Lanczos lanczos(sweep, std::move(start));
    while (lanczos.canGrow()) {
        pool.throwIfCancelled();
        lanczos.grow();
        const int top = lanczos.size() - 1;
        if (top >= kLeastVectors && lanczos.residual(top) < 0.01 * lanczos.gap(top)) break;
    }
    return lanczos.size() == 0 ? 1 : 1 / lanczos.gap(lanczos.size() - 1);
}

BurnIn::BurnIn(const ExactSweep& sweep, Distribution start, const ThreadPool& pool)
    : target_(sweep.visibleTarget()), first_{std::move(start)} {
    // An improbable start is a very long vector. A few sweeps shorten it, which keeps the digits.
    constexpr int kDirectSweeps = 2;
    for (int done = 0; done < kDirectSweeps; ++done)
        first_.push_back(sweep.toVisible(sweep.toHidden(first_.back())));
    Lanczos lanczos(sweep, symmetrised(sweep.toHidden(first_.back()), rootOfTarget(sweep)));
    const double length = lanczos.remainder();
    while (lanczos.canGrow() && length * errorBound(lanczos) > 2e-5) {
        pool.throwIfCancelled();
        basis_.push_back(lanczos.grow());
    }
    for (int part = 0; part < lanczos.size(); ++part) {
        rates_.push_back(lanczos.eigenvalue(part));
        std::vector<double>& weights = parts_.emplace_back();
        for (int row = 0; row < lanczos.size(); ++row)
            weights.push_back(length * lanczos.eigenvector(part, 0) *
                              lanczos.eigenvector(part, row));
    }
}

Distribution BurnIn::after(std::int64_t sweeps) const {
    if (sweeps < std::ssize(first_)) return first_[sweeps];
    const auto more = static_cast<double>(sweeps - std::ssize(first_));
    VectorXd weights = VectorXd::Zero(std::ssize(basis_));
    for (std::size_t part = 0; part < parts_.size(); ++part)
        weights += std::pow(rates_[part], more) * asVector(parts_[part]);
    VectorXd sum = asVector(target_);
    for (int row = 0; row < weights.size(); ++row) sum += weights[row] * asVector(basis_[row]);
    sum = sum.cwiseMax(0.0);
    return {sum.begin(), sum.end()};
}

}  // namespace tempera
