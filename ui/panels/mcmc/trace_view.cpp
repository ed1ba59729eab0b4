#include "panels/mcmc/trace_view.h"

#include <numeric>

#include "engine/kind.h"
#include "mcmc/diagnostics/analysis.h"
#include "panels/common/arm_view.h"
#include "panels/kind_panels.h"

namespace tempera {

const TextKey kVariableOption({.key = "variable",
                               .label = "Variable",
                               .automatic = "the first; for chains from files, the worst",
                               .help = "The traced variable to show, by name."});

const Key<TracedSampler> kSamplerOption(
    choiceOption("sampler", "Sampler",
                 {{"workers", "Workers"}, {"reference", "Reference"}, {"own", "Own chains"}},
                 "During training: the workers, the block Gibbs chains beside them, or the chains "
                 "that train the model."));

bool withholdsSampler(const Scene& scene, std::string_view key) {
    return key == kSamplerOption.key && !Traced(scene, scene.arm).traits().frozenSweeps;
}

Traced::Traced(const Scene& scene, int arm, std::string prefix)
    : scene_(scene),
      index_(arm),
      prefix_(std::move(prefix)),
      traits_(panelsOf(scene.arms()[arm].settings).chains(scene.arms()[arm])) {}

Traced::Traced(const Scene& scene, const Settings& view) : Traced(scene, scene.arm) {
    if (!traits_.frozenSweeps) return;
    if (view.find(kSamplerOption) == TracedSampler::Reference) prefix_ = kReferencePrefix;
    if (view.find(kSamplerOption) == TracedSampler::Own) prefix_ = kOwnPrefix;
}

Step Traced::lastChange() const {
    Step last = 0;
    for (const Change& change : arm().changes) {
        if (change.step >= now() || traits_.frozenSweeps) break;
        for (const auto& [key, value] : change.settings) {
            const Setting& setting = experimentSchema().at(key);
            if (setting.takes == Takes::Live && setting.appliesTo(arm().settingsAfter(change.step)))
                last = change.step;
        }
    }
    return last;
}

bool Traced::isCurrent(Step step) const {
    const Step change = lastChange();
    return change == 0 || step > change;
}

double Traced::value(const char* name) const {
    const Series* series = arm().findSeries(prefix_ + name);
    const Series::Entry* entry = series ? series->at(scene_.cursor) : nullptr;
    return entry && isCurrent(entry->step) ? entry->value : std::nan("");
}

int Traced::variable(const Settings& view, int count) const {
    if (!view.has(kVariableOption)) {
        // The newest summary decides, so that the choice stays while the timeline moves.
        const auto summary = arm().frameAt(frames::kSummary, kLatest);
        return summary && traits_.everyDraw ? worstFirst(*summary).front() : 0;
    }
    const std::vector<std::string>& names = arm().data.variables;
    const auto index = std::ranges::find(names, view[kVariableOption]) - names.begin();
    return index < count ? static_cast<int>(index) : 0;
}

std::vector<std::vector<QPointF>> Traced::pairs(int first, int second) const {
    std::vector<std::vector<QPointF>> chains;
    if (const auto all = traits_.everyDraw ? frame(*traits_.everyDraw) : std::nullopt) {
        constexpr Step kMostPairs = 1000;
        const auto seen = std::min<Step>(now(), all->extent(2));
        chains.resize(seen > 0 ? all->extent(1) : 0);
        for (std::size_t chain = 0; chain < chains.size(); ++chain) {
            for (Step draw = 0; draw < seen; draw += divideRoundingUp(seen, kMostPairs))
                chains[chain].emplace_back(all->row(first, chain)[draw],
                                           all->row(second, chain)[draw]);
        }
    }
    // The newest draws serve until enough of the whole run's are from after the change.
    constexpr std::size_t kEnough = 150;
    for (const Frame<float>* kept : {&frames::kWholeTrace, &frames::kRecentTrace}) {
        const auto trace = frame(*kept);
        if (!trace || (!chains.empty() && chains[0].size() >= kEnough)) continue;
        const int draws = trace->extent(2);
        const auto ages = trace->row(trace->extent(0) - 1);
        const auto oldest = static_cast<float>(trace->step - lastChange());
        chains.assign(trace->extent(1), {});
        for (int k = 0; k < std::ssize(ages); ++k) {
            if (ages[k] <= oldest)
                chains[k / draws].emplace_back(trace->row(first)[k], trace->row(second)[k]);
        }
    }
    return chains;
}

QString Traced::timeUnit() const {
    if (isOwn()) return "step";
    return traits_.frozenSweeps ? "sweep" : qText(kindOf(arm().settings).stepNoun);
}

QString Traced::judgedDraws() const {
    const auto summary = frame(frames::kSummary);
    if (!summary) return {};
    const QString step = qText(stepInWords(arm().settings, summary->step));
    const QString draws =
        qCounted(static_cast<std::int64_t>(summary->row(0)[SummaryColumn::Draws]), "draw");
    if (traits_.everyDraw) return draws + " a chain";
    if (!traits_.frozenSweeps) return draws + " a chain, up to " + step;
    const char* others = isReference() ? "block Gibbs, " : "workers, ";
    return (isOwn() ? "own chains, " : others) + draws + " a chain at " + step;
}

QString Traced::estimatedRounds() const {
    const Series* series = arm().findSeries(series::kEstimatedFrom);
    const Series::Entry* from = series ? series->at(scene_.cursor) : nullptr;
    if (!from) return {};
    return qText("chain 1, rounds " + withCommas(std::llround(from->value)) + " to " +
                 withCommas(from->step));
}

std::optional<Verdict> Traced::verdict() const {
    if (const auto entry = currentFrame(frames::kVerdict)) return Verdict::fromFrame(*entry);
    if (!frame(frames::kVerdict)) return std::nullopt;
    return Verdict{Verdict::CannotTell, "The settings have just changed."};
}

Figure Traced::nothing() const {
    if (isOwn() && arm().step > 0) return nothingToShow("This arm's own chains are not judged.");
    return traits_.whyUntraced.isEmpty() ? nothingYet() : nothingToShow(traits_.whyUntraced);
}

Block Traced::block(Content content, const QString& remark) const {
    Block result = armBlock(scene_, index_, remark, std::move(content));
    if (isOnlyArm()) result.heading.clear();
    return result;
}

bool hasWarning(std::span<const double> summaryRow) {
    const auto verdict = static_cast<ChainVerdict>(summaryRow[SummaryColumn::Verdict]);
    return verdict != ChainVerdict::Ok && verdict != ChainVerdict::Constant;
}

std::vector<int> worstFirst(const TensorView<double>& summary) {
    std::vector<int> order(summary.extent(0));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int variable) {
        const auto row = summary.row(variable);
        return std::pair(hasWarning(row) ? -std::fmin(row[SummaryColumn::Rhat], 1e9) : 0, variable);
    });
    return order;
}

Ink inkOf(Verdict::Level level) {
    if (level == Verdict::CannotTell) return {Ink::Muted};
    if (level == Verdict::LooksFine) return {Ink::Good};
    return {level == Verdict::NotMixed || level == Verdict::LikelyBiased ? Ink::Warning : Ink::Bad};
}

void addChainCurve(Figure& figure, Plot& plot, const QString& noun, int chain, Curve::Stroke stroke,
                   std::vector<QPointF> points) {
    const QString name = noun + ' ' + QString::number(chain + 1);
    plot.curves.push_back({name, {Ink::Chain, chain}, stroke, std::move(points)});
    figure.legend.push_back({name, {Ink::Chain, chain}, LegendEntry::Patch});
}

}  // namespace tempera
