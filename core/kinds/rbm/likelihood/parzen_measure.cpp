#include "kinds/rbm/likelihood/parzen_measure.h"

#include "data/sources.h"
#include "kinds/rbm/likelihood/evaluation_settings.h"
#include "kinds/rbm/likelihood/parzen.h"
#include "kinds/rbm/methods/fast_pcd.h"
#include "kinds/rbm/methods/negative_phase.h"
#include "kinds/rbm/methods/parallel_tempering.h"
#include "settings/seed.h"
#include "system/input_error.h"

namespace tempera {

ParzenMeasure::ParzenMeasure(const Settings& settings, const DataSet& data, ThreadPool& pool,
                             WorkDone& work, std::stop_token stop)
    : settings_(&settings), data_(&data), pool_(&pool), work_(&work), stop_(std::move(stop)) {}

void ParzenMeasure::requireSuits(const DataSummary& data, const Setting& key) {
    requireBinary(data, key, "the Parzen measure is for the grey levels of binary units");
    if (data.below.layers > 0)
        refuseSetting(key.key,
                      "the Parzen measure is for one layer, and this is a stack; change {}",
                      key.key);
}

Matrix ParzenMeasure::grey(const std::string& part, int most) const {
    return greyImages(*settings_, *data_, part, most, stop_);
}

Matrix ParzenMeasure::samples(const Parameters& model, const ParzenSource& source,
                              const std::string& part) const {
    if (source.from == "training-set") return grey("train", source.count);
    const bool tempered = source.from == "tempered";
    const auto given = [](int value, int usual) { return value > 0 ? value : usual; };
    TrainerOptions options{.seed = (*settings_)[kSeed], .frozen = true};
    ChainOptions sampler{.chains =
                             std::min(source.count, given(source.chains, tempered ? 4 : 100))};
    options.batch = sampler.chains;
    if (tempered) {
        sampler.betas = evenBetas(given(source.replicas, 50), source.hottest);
        options.method = parallelTempering(sampler);
    } else {
        options.method = source.from == "fast-weights" ? fastPcd(sampler, {}) : pcd(sampler);
    }
    Trainer frozen(model, data_->train, options,
                   source.from == "examples"
                       ? someExamples(data_->part(part).pixels, sampler.chains, options.seed)
                       : UnitMatrix());
    work_->total += source.count;
    return greySamples(frozen, source.count, given(source.spacing, tempered ? 2 : 100), *pool_,
                       *work_);
}

Mean ParzenMeasure::score(const Matrix& samples, const Matrix& images, double sigma) const {
    return parzenScores(samples, images, {&sigma, 1}, *pool_, *work_)[0];
}

double ParzenMeasure::bestSigma(int samples, int mostImages) const {
    const char* heldOut = data_->validation.size() > 0 ? "validation" : "test";
    if (data_->part(heldOut).size() == 0) {
        refuseSetting(
            kWindowWidth,
            "the search for sigma needs held-out images; set data.validation or evaluate.sigma");
    }
    std::vector sigmas{0.02, 0.03, 0.05, 0.07, 0.3, 0.35, 0.4, 0.5};
    for (int hundredths = 10; hundredths <= 25; ++hundredths) sigmas.push_back(hundredths / 100.0);
    const Matrix images = grey(heldOut, mostImages);
    work_->total += images.rows();
    const std::vector<Mean> scores =
        parzenScores(grey("train", samples), images, sigmas, *pool_, *work_);
    return sigmas[std::ranges::max_element(scores, {}, &Mean::value) - scores.begin()];
}

}  // namespace tempera
