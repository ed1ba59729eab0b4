#include "kinds/rbm/recorders/slow_motion.h"

#include "kinds/rbm/truth/truth_settings.h"
#include "numeric/log_space.h"

namespace tempera {
namespace {

constexpr int kHeadNumbers = 2;  // The numbers of units and of swaps.

// Lists the numbers once, for both directions.
template <class Stages, class Visit>
void visitNumbers(Stages& stages, int pixels, const Visit& visit) {
    const auto several = [&](auto& values, [[maybe_unused]] std::size_t count) {
        if constexpr (!std::is_const_v<Stages>) values.resize(count);
        for (auto& value : values) visit(value);
    };
    visit(stages.rate);
    several(stages.start, pixels);
    for (auto* layer : {&stages.hidden, &stages.visible}) {
        for (auto* values : {&layer->bias, &layer->input, &layer->state})
            several(*values, layer == &stages.hidden ? stages.units.size() : stages.start.size());
    }
    for (auto& swap : stages.swaps) {
        for (auto* replica : {&swap.colder, &swap.hotter}) {
            visit(replica->beta);
            visit(replica->energy);
            several(replica->state, pixels);
        }
        visit(swap.chance);
        visit(swap.accepted);
    }
    for (auto& unit : stages.units) {
        for (auto* values : {&unit.weights, &unit.ofData, &unit.ofSamples, &unit.change})
            several(*values, pixels);
    }
}

std::vector<float> floatsOfBits(BitRow bits, int count) {
    std::vector<float> values(count);
    for (int unit = 0; unit < count; ++unit) values[unit] = isOn(bits, unit) ? 1 : 0;
    return values;
}

UpdateStages::Layer layerOf(const Matrix& bias, const Matrix& input, BitRow state, int count) {
    return {{bias.row(0).begin(), bias.row(0).begin() + count},
            {input.row(0).begin(), input.row(0).begin() + count},
            floatsOfBits(state, count)};
}

// Keeps the newest sweep of the first cold chain, and the swaps of the first ladder after it.
class StageRecorder final : public ChainObserver {
public:
    StageRecorder(UpdateStages& stages, int ladders) : stages_(&stages), ladders_(ladders) {}

    void drewHidden(const Chains& chains, const Rbm& model) override {
        stages_->start = floatsOfBits(chains.visible.row(0), model.visible());
        stages_->hidden = layerOf(model.parameters().hiddenBias, chains.hiddenInput(),
                                  chains.hidden.row(0), static_cast<int>(stages_->units.size()));
    }

    void drewVisible(const Chains& chains, const Rbm& model) override {
        stages_->visible = layerOf(model.parameters().visibleBias, chains.visibleInput(),
                                   chains.visible.row(0), model.visible());
        stages_->swaps.clear();
        model_ = &model;
    }

    void triedSwap(const Chains& chains, int cold, int hot, double chance, bool accepted) override {
        if (cold % ladders_ != 0 || stages_->swaps.size() == UpdateStages::kMostSwaps) return;
        const auto replica = [&](int row) {
            return UpdateStages::Replica{chains.betas[row],
                                         static_cast<float>(chains.energy(*model_, row)),
                                         floatsOfBits(chains.visible.row(row), model_->visible())};
        };
        stages_->swaps.push_back(
            {replica(cold), replica(hot), static_cast<float>(chance), accepted ? 1.F : 0.F});
    }

private:
    UpdateStages* stages_;
    int ladders_;
    const Rbm* model_ = nullptr;
};

void addMeans(UpdateStages& stages, std::vector<float> UpdateStages::Unit::* means,
              const Rbm& model, const UnitMatrix& rows) {
    Matrix input(rows.rows(), model.hidden());
    model.hiddenInput(rows, input, rows.allRows());
    for (int unit = 0; unit < std::ssize(stages.units); ++unit) {
        std::vector<float>& sums = stages.units[unit].*means;
        sums.resize(model.visible());
        for (int row = 0; row < rows.rows(); ++row) {
            const auto term = static_cast<float>(sigmoid(input(row, unit)) / rows.rows());
            forEachOn(rows.row(row), [&](int pixel) { sums[pixel] += term; });
        }
    }
}

}  // namespace

const Frame<float> frames::kNextUpdate(
    "next_update", {{"number"}},
    "The numbers of the slow motion; export that panel as CSV to read them.",
    [](const auto& frame, const FrameSource& source) {
        return UpdateStages::fromFrame(frame, source.data.shape.pixels()).has_value();
    });

Tensor<float> UpdateStages::toFrame() const {
    std::vector<float> values{static_cast<float>(units.size()), static_cast<float>(swaps.size())};
    visitNumbers(*this, static_cast<int>(start.size()),
                 [&](float each) { values.push_back(each); });
    return flatTensor(std::move(values));
}

std::optional<UpdateStages> UpdateStages::fromFrame(const TensorView<float>& frame, int pixels) {
    if (frame.extent(0) < kHeadNumbers) return std::nullopt;
    const auto values = frame.values;
    const bool counted =
        values[0] >= 1 && values[0] <= kMostUnits && values[1] >= 0 && values[1] <= kMostSwaps;
    if (!counted) return std::nullopt;
    UpdateStages stages;
    stages.units.resize(static_cast<std::size_t>(values[0]));
    stages.swaps.resize(static_cast<std::size_t>(values[1]));
    std::size_t next = kHeadNumbers;
    visitNumbers(stages, pixels, [&](float& each) {
        if (next < values.size()) each = values[next];
        ++next;
    });
    if (next != values.size() ||
        !std::ranges::all_of(values, [](float each) { return std::isfinite(each); }))
        return std::nullopt;
    return stages;
}

bool hasSlowMotion(const Settings& settings) {
    return settings[kSlowMotion] && methodTypeOf(settings).isBlockGibbs;
}

void addNextUpdate(Report& report, Trainer& trainer, const Examples& data) {
    const Rbm& before = trainer.model();
    const State state = stateOf(trainer);
    Trainer copy(before.parameters(), data, trainer.options());
    copy.archive(Archive::restoring(state));

    UpdateStages stages{.rate =
                            static_cast<float>(trainer.options().schedule.after(trainer.step()))};
    stages.units.resize(std::min(before.hidden(), UpdateStages::kMostUnits));
    StageRecorder recorder(stages, copy.sampler().options().chains);
    copy.showTo(recorder);
    if (ThreadPool alone; !copy.update(alone)) return;

    const Rbm& sampled = copy.sampler().samplingModel(before);
    addMeans(stages, &UpdateStages::Unit::ofData, before, copy.batch());
    addMeans(stages, &UpdateStages::Unit::ofSamples, sampled, copy.sampler().samples());
    for (int unit = 0; unit < std::ssize(stages.units); ++unit) {
        for (int pixel = 0; pixel < before.visible(); ++pixel) {
            stages.units[unit].weights.push_back(sampled.parameters().weights(pixel, unit));
            stages.units[unit].change.push_back(copy.model().parameters().weights(pixel, unit) -
                                                before.parameters().weights(pixel, unit));
        }
    }
    report.set(frames::kNextUpdate, stages.toFrame());
}

}  // namespace tempera
