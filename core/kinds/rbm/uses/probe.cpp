#include "kinds/rbm/uses/probe.h"

#include <numeric>

#include "kinds/rbm/stack/layers.h"
#include "numeric/kernels.h"

namespace tempera {
namespace {

constexpr int kProbeRows = 200;  // In a batch, and in a task.

template <class Work>
void forEachProbeBlock(int rows, ThreadPool& pool, const Work& work) {
    pool.forEach(divideRoundingUp(rows, kProbeRows), [&](int block) {
        pool.throwIfCancelled();
        work(Range{block * kProbeRows, std::min(rows, (block + 1) * kProbeRows)});
    });
}

// Kingma and Ba (2015).
class Adam {
public:
    Adam(int rows, int columns) : means_(rows, columns), squares_(rows, columns) {}

    void descend(const Matrix& gradient, float rate, Matrix& values) {
        constexpr float kMemory = 0.9F;
        constexpr float kLongMemory = 0.999F;
        constexpr float kLeast = 1e-16F;
        ++steps_;
        const auto size = static_cast<float>(rate * std::sqrt(1 - std::pow(kLongMemory, steps_)) /
                                             (1 - std::pow(kMemory, steps_)));
        kernels::combine(kMemory, means_, 1 - kMemory, gradient, means_, means_.allRows());
        for (int row = 0; row < values.rows(); ++row) {
            for (int column = 0; const float slope : gradient.row(row)) {
                float& square = squares_(row, column);
                square = kLongMemory * square + (1 - kLongMemory) * (slope * slope + kLeast);
                values(row, column) -= size * means_(row, column) / std::sqrt(square);
                ++column;
            }
        }
    }

private:
    Matrix means_;
    Matrix squares_;
    int steps_ = 0;
};

}  // namespace

const Key<bool> kProbe(
    {.key = "measure.probe",
     .label = "Linear probe",
     .fallback = false,
     .help = "Now and then, fits a logistic regression from the hidden units to the labels, and "
             "records its error on the held-out examples."});

const Key<int> kFewLabels(
    {.key = "measure.probe_labels",
     .label = "Few labels",
     .fallback = 1000,
     .most = 1e9,
     .help = "A second probe learns from only so many labels, if there are more.",
     .applies = whenIs(kProbe, true)});

void requireLabels(const DataSet& data, const Setting& key) {
    constexpr int kMostProbed = 1000;
    const std::vector<int>& labels = data.train.labels;
    const bool allHave = std::ranges::all_of(
        std::array{&data.train, &data.validation, &data.test},
        [](const Examples* set) { return std::ssize(set->labels) == set->size(); });
    if (!allHave)
        refuseSetting(key.key,
                      "a classifier needs labels, and the data \"{}\" has {}; train with "
                      "data.label naming their column",
                      data.summary.name,
                      labels.empty() ? "none" : "none for its held-out examples");
    const auto [least, most] = std::ranges::minmax(labels);
    if (least == most || most >= kMostProbed) {
        refuseSetting(key.key, "a classifier needs 2 to 1,000 classes, and the data \"{}\" has {}",
                      data.summary.name, least == most ? "one" : "more");
    }
}

Examples someLabelled(const Examples& examples, int count) {
    std::vector<int> rows = Random({0, Purpose::Probe}).permutation(examples.size());
    rows.resize(std::min(count, examples.size()));
    return examples.chosen(rows);
}

Probe::Probe(const Rbm* model, const Examples& training, ThreadPool& pool)
    : model_(model), centre_(1, (model ? model->hidden() : training.pixels.columns()) + 1) {
    Matrix features(training.size(), centre_.columns());
    forEachProbeBlock(training.size(), pool, [&](Range rows) {
        const Matrix block = featuresOf(levelsOf(training, rows));
        for (int row = 0; row < rows.size(); ++row)
            std::ranges::copy(block.row(row), features.row(rows.begin + row).begin());
    });
    // Centred features leave the optimum where it is, and bring it nearer.
    for (int row = 0; row < features.rows(); ++row)
        kernels::addScaled(1 / static_cast<float>(features.rows()), features.row(row),
                           centre_.row(0));
    centre_.row(0).back() = 0;
    for (int row = 0; row < features.rows(); ++row)
        kernels::addScaled(-1, centre_.row(0), features.row(row));
    weights_ = Matrix(features.columns(), std::ranges::max(training.labels) + 1);
    fit(features, training.labels, pool);
}

Matrix Probe::featuresOf(Matrix levels) const {
    if (model_) levels = hiddenMeans(*model_, std::move(levels));
    Matrix features(levels.rows(), centre_.columns());
    for (int row = 0; row < levels.rows(); ++row) {
        *std::ranges::copy(levels.row(row), features.row(row).begin()).out = 1;
        kernels::addScaled(-1, centre_.row(0), features.row(row));
    }
    return features;
}

Matrix Probe::softmaxOf(const Matrix& features) const {
    Matrix scores(features.rows(), weights_.columns());
    kernels::addWeightedRows(features, weights_, 0, scores, 0);
    for (int row = 0; row < scores.rows(); ++row) {
        const std::span<float> values = scores.row(row);
        const float largest = std::ranges::max(values);
        for (float& value : values) value -= largest;
        kernels::exponentiate(values);
        const float total = std::accumulate(values.begin(), values.end(), 0.F);
        for (float& value : values) value /= total;
    }
    return scores;
}

void Probe::fit(const Matrix& features, const std::vector<int>& labels, const ThreadPool& pool) {
    constexpr int kEpochsOfProbe = 20;
    constexpr int kLeastUpdates = 1000;
    constexpr float kRate = 0.03F;
    const int count = features.rows();
    const int size = std::min(kProbeRows, count);
    const int updates = std::max(kLeastUpdates, kEpochsOfProbe * (count / size));
    Matrix batch(size, features.columns());
    Matrix misses(weights_.columns(), size);
    Matrix byClass(weights_.columns(), weights_.rows());
    Adam adam(byClass.rows(), byClass.columns());
    Matrix gradient = byClass;
    Random random({0, Purpose::Probe, 1});
    std::vector<int> order;
    for (int update = 0; update < updates; ++update) {
        pool.throwIfCancelled();
        if (std::ssize(order) < size) order = random.permutation(count);
        const std::span<const int> rows = std::span(order).last(size);
        for (int row = 0; row < size; ++row)
            std::ranges::copy(features.row(rows[row]), batch.row(row).begin());
        kernels::transpose(softmaxOf(batch), misses, misses.allRows());
        for (int row = 0; row < size; ++row) misses(labels[rows[row]], row) -= 1;
        order.resize(order.size() - size);

        // The batch bears its share of the prior, which spares the biases.
        const float share = static_cast<float>(size) / static_cast<float>(count);
        kernels::combine(share, byClass, 0, byClass, gradient, gradient.allRows());
        for (int label = 0; label < gradient.rows(); ++label) gradient.row(label).back() = 0;
        kernels::addWeightedRows(misses, batch, 0, gradient, 0);
        adam.descend(gradient,
                     kRate * static_cast<float>(updates - update) / static_cast<float>(updates),
                     byClass);
        kernels::transpose(byClass, weights_, weights_.allRows());
    }
}

Matrix Probe::probabilities(Matrix levels) const {
    return softmaxOf(featuresOf(std::move(levels)));
}

double Probe::errorRate(const Examples& examples, ThreadPool& pool) const {
    std::atomic<int> wrong = 0;
    forEachProbeBlock(examples.size(), pool, [&](Range rows) {
        const Matrix chances = probabilities(levelsOf(examples, rows));
        for (int row = 0; row < rows.size(); ++row) {
            const std::span<const float> own = chances.row(row);
            if (std::ranges::max_element(own) - own.begin() != examples.labels[rows.begin + row])
                ++wrong;
        }
    });
    return 1.0 * wrong / examples.size();
}

Values probeErrors(const Rbm& model, const DataSet& data, int fewLabels, ThreadPool& pool) {
    Values errors;
    const auto add = [&](const std::string& name, const Examples& training) {
        const Probe probe(&model, training, pool);
        if (data.validation.size() > 0)
            errors[name + series::kValidationSuffix] = probe.errorRate(data.validation, pool);
        if (data.test.size() > 0)
            errors[name + series::kTestSuffix] = probe.errorRate(data.test, pool);
    };
    add(series::kProbeError, data.train);
    if (fewLabels > 0 && fewLabels < data.train.size())
        add(series::kFewLabelsError, someLabelled(data.train, fewLabels));
    return errors;
}

}  // namespace tempera
