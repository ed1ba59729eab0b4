#pragma once

#include "mcmc/diagnostics/analysis.h"
#include "panels/common/text.h"
#include "panels/panel.h"

// What the panels of traces and diagnostics share.
namespace tempera {

class Traced;
struct WorkerTraits;

// The probabilities of equal bins.
struct Marginal {
    QString variable;
    double low = 0;
    double high = 1;
    std::span<const double> sampled;
    std::span<const double> exact;
};

// How an arm's chains differ from those of another kind.
struct ChainTraits {
    QString (*subject)(const Traced&) = nullptr;  // Names the sampler in a verdict.
    QString title;                                // Of the traces, in place of the panel's.
    QString stepsTitle = "Steps";
    QString mixingNote;                              // Which draws R-hat and ESS come from.
    QString whyUntraced;                             // If there will be no traces.
    double (*modeChanges)(const Traced&) = nullptr;  // For each step of a chain.
    Step spacing = 1;                                // Steps between draws.
    // For chains that start afresh for each diagnosis, on a frozen copy of a changing model and
    // with reference chains beside them: their length.
    std::optional<Step> frozenSweeps;
    const Frame<double>* everyDraw =
        nullptr;  // Where all draws are kept from the start, as a file's are.
    const Frame<float>* workerTrace =
        nullptr;  // Where each worker's copy of the first chain is traced too.
    const WorkerTraits* workers = nullptr;  // For the panels of gibbs/.
    std::optional<Marginal> (*marginal)(const Traced&, const Settings& view) = nullptr;
    QString distanceHelp;  // What its total variation is of.
    // The unit of work in which samplers are compared.
    struct Cost {
        const char* essSeries = series::kEssPerSweep;
        QString noun = "sweep";
        QString meaning = "Sweeps are of all replicas.";
    } cost;
};

extern const TextKey kVariableOption;
enum class TracedSampler : std::uint8_t { Workers, Reference, Own };
extern const Key<TracedSampler> kSamplerOption;
bool withholdsSampler(const Scene& scene, std::string_view key);  // Without reference chains.

// One arm's traced chains at the scene's moment.
class Traced {
public:
    Traced(const Scene& scene, int arm, std::string prefix = {});
    Traced(const Scene& scene, const Settings& view);  // The chosen arm and sampler.

    const ArmRecording& arm() const { return scene_.arms()[index_]; }
    Ink ink() const { return {Ink::Arm, index_}; }
    const ChainTraits& traits() const { return traits_; }
    bool isOnlyArm() const { return scene_.armCount() == 1; }
    bool isReference() const { return prefix_ == kReferencePrefix; }
    bool isOwn() const { return prefix_ == kOwnPrefix; }
    // Whether they only probe a frozen copy of the model, and train nothing.
    bool isSideTest() const { return traits_.frozenSweeps && !isOwn(); }
    Step now() const { return std::min(scene_.cursor, arm().step); }
    Step lastChange() const;  // Of the sampler or the target; 0 without one.

    template <class T>
    std::optional<FrameView<T>> frame(const Frame<T>& wanted) const {
        return arm().frameAt(wanted.prefixed(prefix_), scene_.cursor);
    }
    // Nothing, or NaN, where it is from before the last change and so no longer applies.
    template <class T>
    std::optional<FrameView<T>> currentFrame(const Frame<T>& wanted) const {
        const auto found = frame(wanted);
        return found && isCurrent(found->step) ? found : std::nullopt;
    }
    double value(const char* name) const;

    // The index of the view's variable, among the first `count`.
    int variable(const Settings& view, int count) const;
    QString nameOf(int variable) const { return qText(arm().data.variables.at(variable)); }

    // For each chain, evenly spaced draws of two variables since the last change.
    std::vector<std::vector<QPointF>> pairs(int first, int second) const;

    QString timeUnit() const;  // round, step, sweep or draw
    QString judgedDraws() const;
    QString estimatedRounds() const;
    std::optional<Verdict> verdict() const;

    Figure nothing() const;  // Says why there are no traces.
    // Headed by the arm's name, if there are several.
    Block block(Content content, const QString& remark = {}) const;

private:
    bool isCurrent(Step step) const;
    Scene scene_;
    int index_;
    std::string prefix_;
    ChainTraits traits_;
};

bool hasWarning(std::span<const double> summaryRow);
// The variables of a summary: those with warnings first, by their R-hat, and the rest in order.
std::vector<int> worstFirst(const TensorView<double>& summary);

Ink inkOf(Verdict::Level level);

// Adds a curve in the colour of a chain or worker, and its entry in the legend.
void addChainCurve(Figure& figure, Plot& plot, const QString& noun, int chain, Curve::Stroke stroke,
                   std::vector<QPointF> points);

}  // namespace tempera
