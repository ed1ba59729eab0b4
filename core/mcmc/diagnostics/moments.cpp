

#include "mcmc/diagnostics/moments.h"

#include <Eigen/Core>
#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <complex>

namespace tempera {
namespace {

template <class T>
auto asVector(std::span<T> values) {
    using Vector = std::conditional_t<std::is_const_v<T>, const Eigen::VectorXd, Eigen::VectorXd>;
    return Eigen::Map<Vector>(values.data(), std::ssize(values));
}

// Eigen's real transform is quick at multiples of four that have only small factors.
std::size_t quickTransformSize(std::size_t least) {
    std::size_t best = SIZE_MAX;
    for (std::size_t size : {4, 12, 20, 36, 60, 100}) {
        while (size < least) size *= 2;
        best = std::min(best, size);
    }
    return best;
}

}  // namespace

double centre(std::span<double> values) {
    const double first = values.front();
    auto all = asVector(values);
    all.array() -= first;
    const double rest = all.mean();
    all.array() -= rest;
    return first + rest;
}

double scaleToUnit(std::span<double> values) {
    auto all = asVector(values);
    const int exponent = std::clamp(std::ilogb(all.cwiseAbs().maxCoeff()), -1000, 1000);
    all *= std::ldexp(1.0, -exponent);
    return std::ldexp(1.0, exponent);
}

double laggedProduct(std::span<const double> values, std::size_t lag) {
    return asVector(values.first(values.size() - lag)).dot(asVector(values.subspan(lag)));
}

std::vector<double> laggedProducts(std::span<const double> chains, std::size_t length) {
    // Wiener-Khinchin. The zeros that follow a chain keep its end from meeting its start.
    std::vector<double> padded(quickTransformSize(2 * length));
    std::vector<std::complex<double>> spectrum(padded.size() / 2 + 1);
    std::vector<std::complex<double>> power(spectrum.size());
    Eigen::FFT<double> fft;
    fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    for (std::size_t start = 0; start < chains.size(); start += length) {
        std::ranges::copy(chains.subspan(start, length), padded.begin());
        fft.fwd(spectrum.data(), padded.data(), std::ssize(padded));
        for (std::size_t i = 0; i < power.size(); ++i) power[i] += std::norm(spectrum[i]);
    }
    fft.inv(padded.data(), power.data(), std::ssize(padded));
    padded.resize(length);
    return padded;
}

}  // namespace tempera
