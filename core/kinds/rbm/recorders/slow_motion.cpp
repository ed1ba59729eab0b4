#include "kinds/rbm/recorders/slow_motion.h"

#include "numeric/log_space.h"
#include "record/frame_shape.h"

namespace tempera {
namespace {

constexpr int kStoryHead = 2;  // The numbers of units and of swaps.

// Lists the numbers once, for both directions.
template <class Story, class Visit>
void visitNumbers(Story& story, int pixels, const Visit& visit) {
    const auto several = [&](auto& values, [[maybe_unused]] std::size_t count) {
        if constexpr (!std::is_const_v<Story>) values.resize(count);
        for (auto& value : values) visit(value);
    };
    visit(story.rate);
    several(story.start, pixels);
    for (auto* layer : {&story.hidden, &story.visible}) {
        for (auto* values : {&layer->bias, &layer->input, &layer->state})
            several(*values, layer == &story.hidden ? story.units.size() : story.start.size());
    }
    for (auto& swap : story.swaps) {
        for (auto* replica : {&swap.colder, &swap.hotter}) {
            visit(replica->beta);
            visit(replica->energy);
            several(replica->state, pixels);
        }
        visit(swap.chance);
        visit(swap.accepted);
    }
    for (auto& unit : story.units) {
        for (auto* values : {&unit.weights, &unit.ofData, &unit.ofSamples, &unit.change})
            several(*values, pixels);
    }
}

std::vector<float> floatsOfBits(BitRow bits, int count) {
    std::vector<float> values(count);
    for (int unit = 0; unit < count; ++unit) values[unit] = isOn(bits, unit) ? 1 : 0;
    return values;
}

UpdateStages::Layer storyLayer(const Matrix& bias, const Matrix& input, BitRow state, int count) {
    return {{bias.row(0).begin(), bias.row(0).begin() + count},
            {input.row(0).begin(), input.row(0).begin() + count},
            floatsOfBits(state, count)};
}

void tellSweep(UpdateStages& story, const Rbm& model, Chains& chains, Range rows) {
    Matrix hiddenInput(1, model.hidden());
    Matrix visibleInput(1, model.visible());
    story.start = floatsOfBits(chains.visible.row(0), model.visible());
    model.hiddenInput(chains.visible, hiddenInput, {0, 1});
    chains.drawHidden(model, rows);
    model.visibleInput(chains.hidden, visibleInput, {0, 1});
    chains.drawVisible(model, rows);
    story.hidden = storyLayer(model.parameters().hiddenBias, hiddenInput, chains.hidden.row(0),
                              static_cast<int>(story.units.size()));
    story.visible = storyLayer(model.parameters().visibleBias, visibleInput, chains.visible.row(0),
                               model.visible());
}

void tellSwaps(UpdateStages& story, const Rbm& model, Chains& chains, Ladder& ladder) {
    const int ladders = ladder.replicas() / ladder.rungs();
    const auto replica = [&](int row) {
        return UpdateStages::Replica{chains.betas[row],
                                     static_cast<float>(chains.energy(model, row)),
                                     floatsOfBits(chains.visible.row(row), model.visible())};
    };
    story.swaps.clear();
    ladder.scan([&](int row) { return chains.energy(model, row); },
                [&](int colder, int hotter) { chains.swapStates(colder, hotter); },
                [&](int colder, int hotter, double chance, bool accepted) {
                    if (colder % ladders != 0 || story.swaps.size() == UpdateStages::kMostSwaps)
                        return;
                    story.swaps.push_back({replica(colder), replica(hotter),
                                           static_cast<float>(chance), accepted ? 1.F : 0.F});
                });
    for (int row = 0; row < chains.size(); ++row)
        chains.betas[row] = static_cast<float>(ladder.betas()[row / ladders]);
}

void tellMeans(UpdateStages& story, std::vector<float> UpdateStages::Unit::* means,
               const Rbm& model, const BitMatrix& rows) {
    Matrix input(rows.rows(), model.hidden());
    model.hiddenInput(rows, input, rows.allRows());
    for (int unit = 0; unit < std::ssize(story.units); ++unit) {
        std::vector<float>& sums = story.units[unit].*means;
        sums.resize(model.visible());
        for (int row = 0; row < rows.rows(); ++row) {
            const auto term = static_cast<float>(sigmoid(input(row, unit)) / rows.rows());
            forEachOn(rows.row(row), [&](int pixel) { sums[pixel] += term; });
        }
    }
}

}  // namespace

Array UpdateStages::toFrame() const {
    std::vector<float> values{static_cast<float>(units.size()), static_cast<float>(swaps.size())};
    visitNumbers(*this, static_cast<int>(start.size()),
                 [&](float each) { values.push_back(each); });
    return Array::of(std::move(values));
}

std::optional<UpdateStages> UpdateStages::fromFrame(const Array& frame, int pixels) {
    if (!fits<float>(frame, {kSome}) || frame.extent(0) < kStoryHead) return std::nullopt;
    const auto values = frame.as<float>();
    const bool counted =
        values[0] >= 1 && values[0] <= kMostUnits && values[1] >= 0 && values[1] <= kMostSwaps;
    if (!counted) return std::nullopt;
    UpdateStages story;
    story.units.resize(static_cast<std::size_t>(values[0]));
    story.swaps.resize(static_cast<std::size_t>(values[1]));
    std::size_t next = kStoryHead;
    visitNumbers(story, pixels, [&](float& each) {
        if (next < values.size()) each = values[next];
        ++next;
    });
    if (next != values.size() ||
        !std::ranges::all_of(values, [](float each) { return std::isfinite(each); }))
        return std::nullopt;
    return story;
}

bool hasUpdateStory(std::string_view method) {
    return method == "cd" || method == "pcd" || method == "fpcd" || method == "pt";
}

std::optional<UpdateStages> storyOfNextUpdate(Trainer& trainer, const BitMatrix& data) {
    const TrainerOptions& options = trainer.options();
    const NegativePhase& sampler = trainer.sampler();
    const Rbm before = trainer.model();
    const BitMatrix batch = Batches(data, options.batch, options.seed).at(trainer.step());
    // The copies have the same random numbers, so they repeat what the update does.
    Chains chains = sampler.chains();
    std::optional<Ladder> ladder;
    if (sampler.ladder()) ladder = *sampler.ladder();
    UpdateStages story{.rate = static_cast<float>(options.schedule.after(trainer.step()))};
    story.units.resize(std::min(before.hidden(), UpdateStages::kMostUnits));
    ThreadPool alone;
    if (!trainer.update(alone)) return std::nullopt;

    const Rbm& sampled = sampler.samplingModel(before);
    if (options.sampler.method == "cd") {
        for (int row = 0; row < batch.rows(); ++row) chains.visible.setRow(row, batch.row(row));
    }
    for (int sweep = 0; sweep < options.sampler.sweeps; ++sweep) {
        tellSweep(story, sampled, chains, {0, ladder ? chains.size() : 1});
        if (ladder) tellSwaps(story, sampled, chains, *ladder);
    }
    tellMeans(story, &UpdateStages::Unit::ofData, before, batch);
    tellMeans(story, &UpdateStages::Unit::ofSamples, sampled, trainer.negatives());
    for (int unit = 0; unit < std::ssize(story.units); ++unit) {
        for (int pixel = 0; pixel < before.visible(); ++pixel) {
            story.units[unit].weights.push_back(sampled.parameters().weights(pixel, unit));
            story.units[unit].change.push_back(trainer.model().parameters().weights(pixel, unit) -
                                               before.parameters().weights(pixel, unit));
        }
    }
    return story;
}

}  // namespace tempera
