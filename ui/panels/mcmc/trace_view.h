#pragma once

#include "kinds/gibbs/samplers/gibbs_chain.h"
#include "mcmc/diagnostics/verdict.h"
#include "mcmc/trace_tracks.h"
#include "panels/common/common.h"

// What the panels of traces and diagnostics share.
namespace tempera {

inline const std::vector<std::string> kTracedKinds{"rbm", "sample", "async", "chains", "peaks"};
inline const std::vector<std::string> kSampledKinds{"rbm", "async"};

struct Quantity {
    const char* series;
    const char* label;
};

// A target is judged by the first of these that it has.
inline constexpr std::array kUsualErrors{
    Quantity{tracks::kCovarianceError, "Relative covariance error"},
    Quantity{tracks::kMeanError, "RMS error of the mean (sd)"},
    Quantity{tracks::kTotalVariation, "Total variation"},
    Quantity{tracks::kEnergyError, "Relative error of the energy"},
    Quantity{tracks::kPerplexity, "Held-out perplexity"}};

Setting variableOption();
// During training: the workers, or the block Gibbs chains beside them.
Setting samplerOption();

// One arm's traced chains at the scene's moment.
class Traced {
public:
    Traced(const Scene& scene, int arm, std::string prefix = {});
    Traced(const Scene& scene, const Settings& view);  // The chosen arm and sampler.

    const ArmRecording& arm() const { return scene_.arms()[index_]; }
    Ink ink() const { return {Ink::Arm, index_}; }
    bool isTraining() const { return arm().settings.text("kind") == "rbm"; }
    bool isOfPeaks() const { return arm().settings.text("kind") == "peaks"; }
    bool isOfFixedModel() const { return arm().settings.text("kind") == "sample" || isOfPeaks(); }
    bool isImported() const { return arm().settings.text("kind") == "chains"; }
    Step now() const { return std::min(scene_.cursor, arm().step); }
    Step lastChange() const;  // Of the sampler or the target; 0 without one.
    GibbsOptions sampler() const;

    const Frames::Entry* frame(const char* name) const;
    // Null, or NaN, where it is from before the last change and so no longer applies.
    const Frames::Entry* currentFrame(const char* name) const;
    double value(const char* name) const;

    // The index of the view's variable, among the first `count`.
    int variable(const Settings& view, int count) const;
    QString nameOf(int variable) const { return qText(arm().data.variables.at(variable)); }

    QString timeUnit() const;  // round, step, sweep or draw
    QString subject() const;   // Names the sampler.
    QString judgedDraws() const;
    QString estimatedRounds() const;
    std::optional<Verdict> verdict() const;

    Figure nothing() const;  // Says why there are no traces.
    // Headed by the arm's name, if there are several.
    Block block(Content content, const QString& remark = {}) const;

private:
    Scene scene_;
    int index_;
    std::string prefix_;
};

bool isWorrying(std::span<const double> summaryRow);
// The variables of a summary: those with warnings first, by their R-hat, and the rest in order.
std::vector<int> byWorry(const Array& summary);

Ink inkOf(Verdict::Level level);
QString percent(double share);

// Adds a curve in the colour of a chain or worker, and its entry in the legend.
void addChainCurve(Figure& figure, Plot& plot, const QString& noun, int chain, Curve::Stroke stroke,
                   std::vector<QPointF> points);

}  // namespace tempera
