#include "kinds/rbm/uses/drawing.h"

#include "kinds/rbm/methods/parallel_tempering.h"
#include "kinds/rbm/training/own_chains.h"
#include "kinds/rbm/uses/clamped_chains.h"
#include "kinds/rbm/uses/use_settings.h"
#include "mcmc/diagnostics/analysis.h"
#include "settings/seed.h"
#include "system/memory.h"
#include "system/words.h"

namespace tempera {
namespace {

Method drawingMethod(const Parameters& model, const Settings& settings) {
    const bool tempers = settings[kDrawsTempered];
    ChainOptions options{.chains = settings.find(kDrawChains).value_or(tempers ? 8 : 100),
                         .roundsWeights = true};
    if (tempers) options.betas = evenBetas(settings[kDrawReplicas], settings[kDrawHottest]);
    const double bytes = 12.0 * options.chains * static_cast<double>(options.betas.size()) *
                         (model.visible() + model.hidden() + 64);
    if (bytes > usableMemoryBytes())
        refuseSetting(kDrawChains, "too large for memory: so many chains need about {}",
                      inBytes(bytes));
    return tempers ? parallelTempering(options) : pcd(options);
}

Matrix levelsOfColdChains(const Trainer& trainer, const Layers& below, bool wantsMeans,
                          StreamKey key) {
    const Chains& chains = trainer.sampler().chains();
    const Range cold{0, trainer.sampler().options().chains};
    DrawnUnits drawn = descend(below, chains.visible.slice(cold), key);
    if (!wantsMeans) return levelsOf({drawn.states}, cold);
    if (!below.empty()) return drawn.means;
    const Rbm& model = trainer.model();
    Matrix means(cold.size(), model.visible());
    model.visibleInput(chains.hidden, means, cold);
    for (int row = 0; row < cold.size(); ++row) model.layer().findMeans({model}, 1, means, row);
    return means;
}

Evaluation judgedDraws(const Trainer& trainer, const RbmProblem& problem, const Traces& traces,
                       ThreadPool& pool) {
    const TraceSample sample = traces.sample(0);
    Evidence evidence = evidenceOn(trainer, problem);
    evidence.remedies = {.fewDraws = "raise draw.spacing",
                         .slowMixing = trainer.sampler().ladder()
                                           ? "raise draw.replicas or draw.spacing"
                                           : "set draw.tempered = true"};
    const Report report = analyse(sample, std::move(evidence), pool);
    return {.numbers = {{series::kRhat, "R-hat", report.values.at(series::kRhat)},
                        {series::kEssBulk, "ESS of the chains judged",
                         report.values.at(series::kEssBulk)}},
            .verdict = Verdict::fromFrame(
                frames::kVerdict.view(0, report.frames.at(frames::kVerdict.name)))};
}

}  // namespace

Settings drawDefaultsFor(const VisibleLayer& layer) {
    Settings settings = drawSchema().defaults();
    settings.set(kDrawsTempered, wantsLadders(layer.width(), layer.reals()));
    return settings;
}

Evaluation drawSamples(const TrainedModel& model, const Settings& given, ThreadPool& pool,
                       WorkDone& work, const std::function<void(std::span<const float>)>& take) {
    constexpr int kChainsJudged = 16;
    constexpr std::int64_t kLeastSweeps = 2000;
    const Settings settings = drawSchema().overlaid(drawDefaultsFor(model.top.layer), given);
    const std::uint64_t seed = settings[kSeed];
    const Method method = drawingMethod(model.top, settings);
    const int chains = method.options.chains;
    const auto rounds = divideRoundingUp<std::int64_t>(settings[kDrawCount], chains);
    const std::int64_t spacing =
        settings.find(kDrawSpacing)
            .value_or(std::max(20, static_cast<int>(divideRoundingUp(kLeastSweeps, rounds))));
    const int cooling = settings[kDrawBurnIn] / 2;
    work.total = cooling + rounds * spacing;

    RbmProblem problem(model.top, {});
    problem.findLaws();
    const Examples none{model.top.layer.states(1)};
    Trainer trainer(
        model.top, none, {.seed = seed, .method = method, .frozen = true},
        cooledChains(problem.model(), chains, cooling, {seed, Purpose::Starts}, pool).visible);
    for (; trainer.step() < settings[kDrawBurnIn] - cooling; ++work.done) trainer.update(pool);

    const Range judged{0, std::min(kChainsJudged, chains)};
    Traces traces(static_cast<int>(problem.variables().size()), judged.size(), 1000);
    std::int64_t left = settings[kDrawCount];
    for (std::uint64_t round = 0; left > 0; ++round) {
        for (std::int64_t sweep = 0; sweep < spacing; ++sweep, ++work.done) {
            trainer.update(pool);
            traces.add(problem.observe(trainer.sampler().chains().visible.slice(judged)));
        }
        const Matrix levels = levelsOfColdChains(
            trainer, model.training.below, settings[kDrawsMeans], {seed, Purpose::Stack, 0, round});
        for (int row = 0; row < chains && left > 0; ++row, --left) take(levels.row(row));
    }

    Evaluation result = judgedDraws(trainer, problem, traces, pool);
    result.numbers.insert(result.numbers.begin(),
                          {"samples", "Samples", static_cast<double>(settings[kDrawCount]), true});
    result.note = fmt::format("They come in turn from {}, each {} after the last of its chain.",
                              counted(chains, settings[kDrawsTempered] ? "ladder" : "Gibbs chain"),
                              counted(spacing, "sweep"));
    if (model.bottomLayer().reals() > 0) result.note += kAboutGaussianValues;
    if (result.verdict->isAlarm())
        result.warnings.emplace_back(
            "the chains have not mixed, so the samples may not be in the model's proportions");
    return result;
}

}  // namespace tempera
