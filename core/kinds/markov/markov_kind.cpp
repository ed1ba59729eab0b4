#include "kinds/markov/markov_kind.h"

#include "engine/experiment/experiment.h"
#include "engine/kind.h"
#include "engine/loader.h"
#include "kinds/markov/transition_matrix.h"
#include "mcmc/diagnostics/analysis.h"
#include "mcmc/total_variation.h"
#include "record/run_keys.h"
#include "settings/seed.h"

// The simulation of kind "markov": a chain on a few states, with its exact law at every step.
namespace tempera {
namespace {

constexpr int kMarkovChains = 4;

const Key<int> kFirstState({.key = "markov.start",
                            .label = "First state",
                            .fallback = 1,
                            .least = 1,
                            .most = TransitionMatrix::kMostStates,
                            .help = "Where the walker starts. Three more, which serve the "
                                    "diagnostics, start in the states that follow.",
                            .common = true});

class MarkovSampling final : public Simulation {
public:
    explicit MarkovSampling(const Settings& settings)
        : entries_(settings[kTransitions]),
          matrix_(entries_),
          first_(settings[kFirstState] - 1),
          random_({static_cast<std::uint64_t>(settings[kSeed])}) {
        begin();
    }

    Step step() const override { return step_; }

    bool advanceTo(Step goal, ThreadPool& pool) override {
        for (; step_ < goal; ++step_) {
            pool.throwIfCancelled();
            for (std::uint8_t& state : states_)
                state = static_cast<std::uint8_t>(matrix_.next(state, random_));
            law_ = matrix_.after(law_);
            ++visits_[states_[0]];
            trace();
        }
        return true;
    }

    Report report(bool lasting) override {
        const std::vector<double> stationary = matrix_.stationary(law_);
        const std::vector<double> shares = sharesOf(visits_);
        const double distance = totalVariation(law_, stationary);
        Report report{.step = step_, .lasting = lasting, .clock = Clock()};
        report.values = {{series::kTotalVariation, distance < 1e-12 ? 0 : distance},
                         {"visit_error", totalVariation(shares, stationary)},
                         {series::kSecondEigenvalue, matrix_.secondEigenvalue(stationary)},
                         {"net_flow", matrix_.netFlow(stationary)}};
        std::vector<double> rows(matrix_.states());
        rows[states_[0]] = 1;
        for (const auto& [name, row] :
             {std::pair("visits_", shares), {"law_", law_}, {"stationary_", stationary}}) {
            rows.insert(rows.end(), row.begin(), row.end());
            for (std::size_t state = 0; state < row.size(); ++state)
                report.values[name + std::to_string(state + 1)] = row[state];
        }
        report.set(frames::kStateLaws, {{StateLawRow::Count, matrix_.states()}, std::move(rows)});
        traces_.addTo(report);
        return report;
    }

    Measurement diagnosis() const override {
        std::vector<double> places(matrix_.states());
        for (const int state : states_) places[state] += 1.0 / kMarkovChains;
        const Evidence known{
            .variables = {{.name = "State", .law = {0.5, 1, matrix_.stationary(places)}}},
            .sweepsPerDraw = 1,
            .drawsPerStep = kMarkovChains,
            .remedies = {.slowMixing = "raise the chances of moving"}};
        return [sample = traces_.sample(0), known](ThreadPool& pool) {
            return analyse(sample, known, pool);
        };
    }

    // The exact law starts again from where the walker is.
    void reconfigure(const Settings& settings) override {
        if (std::exchange(entries_, settings[kTransitions]) == settings[kTransitions]) return;
        matrix_ = TransitionMatrix(entries_);
        if (step_ == 0) return begin();
        for (std::uint8_t& state : states_)
            state = static_cast<std::uint8_t>(state % matrix_.states());
        startCounting();
        traces_.startJudging();
    }

    void archive(const Archive& archive) override {
        archive.counter("step", step_);
        archive.field("stream", random_);
        archive.field("states", states_);
        archive.require("states", areBelow<std::uint8_t>(states_, matrix_.states()));
        archive.field("law", law_);
        archive.field("visits", visits_);
        traces_.archive(archive.section("traces"));
    }

private:
    void begin() {
        for (int chain = 0; chain < kMarkovChains; ++chain)
            states_[chain] = static_cast<std::uint8_t>((first_ + chain) % matrix_.states());
        startCounting();
        traces_ = Traces(1, kMarkovChains, 1000);
        trace();
    }

    void startCounting() {
        visits_.assign(matrix_.states(), 0);
        law_ = visits_;
        law_[states_[0]] = 1;
    }

    void trace() {
        std::array<float, kMarkovChains> numbers{};
        std::ranges::transform(states_, numbers.begin(),
                               [](int state) { return static_cast<float>(state + 1); });
        traces_.add(numbers);
    }

    std::vector<double> entries_;
    TransitionMatrix matrix_;
    int first_;
    QuickRandom random_;
    Step step_ = 0;
    std::vector<std::uint8_t> states_ = std::vector<std::uint8_t>(kMarkovChains);
    std::vector<double> law_;
    std::vector<double> visits_;
    Traces traces_{1, 1, 1};
};

Input loadMarkov(const Settings& settings, const Loader& /*loader*/) {
    if (const int states = TransitionMatrix(settings[kTransitions]).states();
        settings[kFirstState] > states)
        refuseSetting(kFirstState, "markov.start must be one of the matrix's {} states", states);
    return {.summary = {.name = "a few states",
                        .trainingExamples = 1,
                        .variables = {"State"},
                        .dimensions = 1},
            .make = [](const Settings& resolved, const State* /*state*/) {
                return std::make_unique<MarkovSampling>(resolved);
            }};
}

}  // namespace

const ListKey kTransitions(
    {.key = "markov.matrix",
     .label = "Transition matrix",
     .fallback = std::vector{0.7, 0.3, 0.0, 0.15, 0.65, 0.2, 0.0, 0.4, 0.6},
     .most = 1,
     .help = "Row i holds the chances of going from state i to each state, and adds up to 1.",
     .takes = Takes::Live,
     .common = true,
     .editor = Editor::Transitions,
     .check = [](const Value& value) {
         static_cast<void>(TransitionMatrix(std::get<std::vector<double>>(value)));
     }});

const Frame<double> frames::kStateLaws(
    "state_laws",
    {{"row", StateLawRow::Count},
     {"state",
      +[](const FrameSource& source) -> std::int64_t {
          return TransitionMatrix(source.settings[kTransitions]).states();
      }}},
    "For each state: whether the walker is there, its share of the visits, its exact probability "
    "at this step, and its stationary probability.");

Kind markovKind() {
    return {
        .name = "markov",
        .label = "A chain of a few states",
        .stepNoun = "step",
        .keys = {kSteps, kSeconds, kSeed, kTransitions, kFirstState},
        .frames = joined(
            {{frames::kWholeTrace, frames::kRecentTrace, frames::kStateLaws}, analysisFrames()}),
        .load = loadMarkov,
        .memoryBytes = [](const Settings& /*settings*/,
                          const DataSummary& /*data*/) { return 10e6; },
        .sizeKeys = {kSteps},
        .compare =
            [](Experiment& /*compared*/, const Settings& /*settings*/) {
                refuse("a chain of a few states has one method; add an arm with another matrix");
            },
        .usualSteps = 2000,
        .rankingScores = {kEssScore},
        .tellingSeries = {series::kEssBulk},
        .targetKeys = {"markov.matrix"}};
}

}  // namespace tempera
