#include "panels/mcmc/trace_view.h"

#include <numeric>

#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "figure/scale.h"
#include "kinds/gibbs/samplers/sampler_settings.h"
#include "kinds/gibbs/targets/target_settings.h"
#include "kinds/rbm/rbm_settings.h"

namespace tempera {

Setting variableOption() {
    return {.key = "variable",
            .label = "Variable",
            .type = SettingType::Text,
            .automatic = "the first; for chains from files, the worst",
            .help = "The traced variable to show, by name."};
}

Setting samplerOption() {
    Setting option =
        choiceOption("sampler", "Sampler", {{"workers", "Workers"}, {"reference", "Reference"}},
                     "During training: the workers, or the block Gibbs chains beside them.");
    option.kinds = {"rbm"};
    return option;
}

Traced::Traced(const Scene& scene, int arm, std::string prefix)
    : scene_(scene), index_(arm), prefix_(std::move(prefix)) {}

Traced::Traced(const Scene& scene, const Settings& view) : Traced(scene, scene.arm) {
    if (isTraining() && view.has("sampler") && view.text("sampler") == "reference")
        prefix_ = tracks::kReferencePrefix;
}

Step Traced::lastChange() const {
    Step last = 0;
    for (const Change& change : arm().changes) {
        if (change.step >= now() || isTraining()) break;
        for (const auto& [key, value] : change.settings) {
            const Setting& setting = experimentSchema().at(key);
            if (setting.takes == Takes::Live && setting.appliesTo(arm().settingsAfter(change.step)))
                last = change.step;
        }
    }
    return last;
}

GibbsOptions Traced::sampler() const {
    const Frames::Entry* trace = frame(tracks::kWholeTrace);
    const Settings settings = settingsAt(arm(), trace ? trace->step : now());
    if (isTraining()) return workersOnModel(settings, arm().data);
    return gibbsOptions(settings, blocksIn(settings, arm().data));
}

const Frames::Entry* Traced::frame(const char* name) const {
    return arm().frameAt(prefix_ + name, scene_.cursor);
}

const Frames::Entry* Traced::currentFrame(const char* name) const {
    const Frames::Entry* entry = frame(name);
    const Step change = lastChange();
    return entry && (change == 0 || entry->step > change) ? entry : nullptr;
}

double Traced::value(const char* name) const {
    const Series* series = arm().findSeries(prefix_ + name);
    const Series::Entry* entry = series ? series->at(scene_.cursor) : nullptr;
    const Step change = lastChange();
    return entry && (change == 0 || entry->step > change) ? entry->value : std::nan("");
}

int Traced::variable(const Settings& view, int count) const {
    if (!view.has("variable")) {
        // The newest summary decides, so that the choice stays while the timeline moves.
        const Frames::Entry* summary = arm().frameAt(tracks::kSummary, kLatest);
        return summary && isImported() ? byWorry(*summary->value).front() : 0;
    }
    const std::vector<std::string>& names = arm().data.variables;
    const auto index = std::ranges::find(names, view.text("variable")) - names.begin();
    return index < count ? static_cast<int>(index) : 0;
}

QString Traced::timeUnit() const {
    return isTraining() ? "sweep" : qText(kindOf(arm().settings).stepNoun);
}

QString Traced::subject() const {
    if (isImported()) return qText(arm().data.name);
    if (isOfFixedModel()) {
        if (scene_.armCount() > 1) return qText(arm().name);
        if (isOfPeaks())
            return settingsAt(arm(), now()).integer("peaks.temperatures") > 1 ? "Ladder"
                                                                              : "Random walk";
        return qText(experimentSchema()
                         .at("sample.method")
                         .choice(settingsAt(arm(), now()).text("sample.method"))
                         ->label);
    }
    QString who = prefix_.empty() ? qText(samplerInWords(sampler())) : "block Gibbs";
    who[0] = who[0].toUpper();
    if (isTraining()) {
        who += scene_.armCount() > 1 ? qText(" on the frozen model of " + arm().name)
                                     : " on a frozen copy of the model";
    } else if (scene_.armCount() > 1 && !who.contains(qText(arm().name), Qt::CaseInsensitive)) {
        who += qText(" (" + arm().name + ')');
    }
    return who;
}

QString Traced::judgedDraws() const {
    const Frames::Entry* summary = frame(tracks::kSummary);
    if (!summary) return {};
    const QString step = qText(stepInWords(arm().settings, summary->step));
    const QString draws =
        qCounted(static_cast<std::int64_t>(summary->value->row<double>(0)[tracks::Count]), "draw");
    if (isImported()) return draws + " a chain";
    if (!isTraining()) return draws + " a chain, up to " + step;
    return (prefix_.empty() ? "workers, " : "block Gibbs, ") + draws + " a chain at " + step;
}

QString Traced::estimatedRounds() const {
    const Series* series = arm().findSeries(tracks::kEstimatedFrom);
    const Series::Entry* from = series ? series->at(scene_.cursor) : nullptr;
    if (!from) return {};
    return qText("chain 1, rounds " + withCommas(std::llround(from->value)) + " to " +
                 withCommas(from->step));
}

std::optional<Verdict> Traced::verdict() const {
    if (const Frames::Entry* entry = currentFrame(tracks::kVerdict))
        return Verdict::fromFrame(*entry->value);
    if (!frame(tracks::kVerdict)) return std::nullopt;
    return Verdict{Verdict::CannotTell, "the settings have just changed"};
}

Figure Traced::nothing() const {
    if (isTopicModel(arm().settings) && !arm().clock.empty())
        return nothingToShow("This panel is not for topic models.");
    if (isTraining() && arm().settings.integer("diagnostics.sweeps") == 0)
        return nothingToShow("No workers watch this training, as \"Sweeps watched\" is zero.");
    return nothingYet();
}

Block Traced::block(Content content, const QString& remark) const {
    Block result = armBlock(scene_, index_, remark, std::move(content));
    if (scene_.armCount() == 1) result.heading.clear();
    return result;
}

bool isWorrying(std::span<const double> summaryRow) {
    const auto verdict = static_cast<ChainVerdict>(summaryRow[tracks::Code]);
    return verdict != ChainVerdict::Ok && verdict != ChainVerdict::Constant;
}

std::vector<int> byWorry(const Array& summary) {
    std::vector<int> order(summary.extent(0));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int variable) {
        const auto row = summary.row<double>(variable);
        return std::pair(isWorrying(row) ? -std::fmin(row[tracks::Rhat], 1e9) : 0, variable);
    });
    return order;
}

Ink inkOf(Verdict::Level level) {
    if (level == Verdict::CannotTell) return {Ink::Muted};
    if (level == Verdict::LooksFine) return {Ink::Good};
    return {level == Verdict::NotMixed || level == Verdict::LikelyBiased ? Ink::Warning : Ink::Bad};
}

QString percent(double share) {
    if (share >= 100) return "× " + numberText(share);
    return std::isnan(share) ? "–"
                             : QString::number(100 * share, 'f', share < 0.0995 ? 1 : 0) + '%';
}

void addChainCurve(Figure& figure, Plot& plot, const QString& noun, int chain, Curve::Stroke stroke,
                   std::vector<QPointF> points) {
    const QString name = noun + ' ' + QString::number(chain + 1);
    plot.curves.push_back({name, {Ink::Chain, chain}, stroke, std::move(points)});
    figure.legend.push_back({name, {Ink::Chain, chain}, LegendEntry::Patch});
}

}  // namespace tempera
