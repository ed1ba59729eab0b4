#include "data/class_modes.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "numeric/kernels.h"

namespace tempera {
namespace {

// Real-valued units are standardised, and are given a variance of 1 in every class.
class NaiveBayes {
public:
    NaiveBayes(const Examples& examples, const std::map<int, int>& classOfLabel)
        : logOdds_(static_cast<int>(classOfLabel.size()), examples.pixels.columns()),
          logChanceOfBlank_(classOfLabel.size()) {
        std::vector<double> members(classOfLabel.size());
        Matrix sums = logOdds_;
        for (int row = 0; row < examples.size(); ++row) {
            const int kind = classOfLabel.at(examples.labels[row]);
            members[kind] += 1;
            forEachValue(examples.pixels[row],
                         [&](int unit, float value) { sums(kind, unit) += value; });
        }
        for (int kind = 0; kind < logOdds_.rows(); ++kind) {
            logChanceOfBlank_[kind] = std::log(members[kind]);
            for (int pixel = 0; pixel < examples.pixels.bits(); ++pixel) {
                const double on = (sums(kind, pixel) + 1.0) / (members[kind] + 2.0);
                logOdds_(kind, pixel) = static_cast<float>(std::log(on / (1 - on)));
                logChanceOfBlank_[kind] += std::log(1 - on);
            }
            for (int unit = examples.pixels.bits(); unit < logOdds_.columns(); ++unit) {
                const double mean = sums(kind, unit) / members[kind];
                logOdds_(kind, unit) = static_cast<float>(mean);
                logChanceOfBlank_[kind] -= mean * mean / 2;
            }
        }
    }

    int operator()(const UnitRow& image) const {
        int best = 0;
        double bestScore = -std::numeric_limits<double>::infinity();
        for (int kind = 0; kind < logOdds_.rows(); ++kind) {
            const double score =
                logChanceOfBlank_[kind] + kernels::dotUnits(image, logOdds_.row(kind));
            if (score > bestScore) {
                best = kind;
                bestScore = score;
            }
        }
        return best;
    }

private:
    Matrix logOdds_;
    std::vector<double> logChanceOfBlank_;
};

}  // namespace

void takeModesFromLabels(DataSet& data) {
    std::map<int, int> classOfLabel;
    for (const int label : data.train.labels) classOfLabel[label] = 0;
    if (classOfLabel.size() < 2 || classOfLabel.size() > kMostClasses) return;

    std::vector<int> labelOfClass;
    for (auto& [label, kind] : classOfLabel) {
        kind = static_cast<int>(labelOfClass.size());
        labelOfClass.push_back(label);
        data.summary.modeNames.push_back(data.summary.labelNames.empty()
                                             ? std::to_string(label)
                                             : data.summary.labelNames[label]);
    }
    data.modeOf = NaiveBayes(data.train, classOfLabel);

    const bool heldOut = !data.test.labels.empty();
    const Examples& judged = heldOut ? data.test : data.train;
    double right = 0;
    for (int row = 0; row < judged.size(); ++row) {
        if (labelOfClass[data.modeOf(judged.pixels[row])] == judged.labels[row]) right += 1;
    }
    data.summary.modeRule = fmt::format("the class by naive Bayes, right on {:.0f}% of {} examples",
                                        100 * right / judged.size(), heldOut ? "test" : "training");
}

}  // namespace tempera
