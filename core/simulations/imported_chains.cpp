#include "simulations/imported_chains.h"

#include <fmt/format.h>

#include <sstream>

#include "formats/chain_files.h"
#include "formats/files.h"
#include "settings/input_error.h"
#include "settings/words.h"
#include "simulations/kind.h"
#include "studies/analysis.h"
#include "studies/trace_tracks.h"

// The simulation of kind "chains": other programs' draws, replayed, so that the timeline, the
// panels and the exports serve them too. Step n has seen the first n draws of each chain.
namespace tempera {
namespace {

struct ImportedDraws {
    std::vector<Variable> variables;
    Array draws;  // [variable][chain][draw]
};

class ChainReplay final : public Simulation {
public:
    explicit ChainReplay(std::shared_ptr<const ImportedDraws> imported)
        : imported_(std::move(imported)) {}

    Step step() const override { return step_; }
    bool advanceTo(Step goal, Workers& /*workers*/) override {
        step_ = goal;
        return true;
    }

    Report report(bool lasting) override {
        Report report{.step = step_, .lasting = lasting, .clock = Clock()};
        if (step_ == 0) report.frames[tracks::kDraws] = imported_->draws;
        return report;
    }

    Measurement diagnosis() const override {
        return [imported = imported_, seen = std::max<Step>(1, step_)](Workers& workers) {
            const Array& all = imported->draws;
            TraceSample sample{.spread = std::vector<Draws>(all.extent(0))};
            for (int row = 0; row < all.extent(0) * all.extent(1); ++row) {
                const auto chain = all.as<double>().subspan(row * all.shape[2], seen);
                sample.spread[row / all.extent(1)].emplace_back(chain.begin(), chain.end());
            }
            return analyse(sample, {.variables = imported->variables, .limits = {}}, workers);
        };
    }

    void reconfigure(const Settings& /*settings*/) override {}
    void archive(const Archive& archive) override { archive.counter("step", step_); }

private:
    std::shared_ptr<const ImportedDraws> imported_;
    Step step_ = 0;
};

std::vector<std::filesystem::path> chainFilesOf(const Settings& settings) {
    if (!settings.has("chains.source"))
        refuseSetting("chains.source", "set chains.source to a file or folder of chains");
    std::vector<std::filesystem::path> paths{settings.text("chains.source")};
    std::istringstream others(settings.text("chains.also"));
    for (std::string name; std::getline(others, name, '|');)
        paths.push_back(paths.front().parent_path() / name);
    return paths;
}

// Keeps as many variables as can be shown, and cuts the chains to the shortest.
ImportedDraws evenedOut(ChainSet& set) {
    constexpr std::int64_t kMostVariables = 200;
    constexpr std::int64_t kMostNumbers = 20'000'000;
    const auto& first = set.variables.front().chains;
    const auto [shortest, longest] = std::ranges::minmax_element(first, {}, std::ranges::size);
    const std::int64_t draws = std::ssize(*shortest);
    const std::int64_t each = draws * std::ssize(first);
    if (each == 0) refuse("a chain has no draws");
    if (each > kMostNumbers) {
        refuse("{} are too many to draw: the limit is {}. \"tempera diagnose\" takes more",
               counted(each, "draw"), withCommas(kMostNumbers));
    }
    const std::int64_t kept =
        std::min({std::ssize(set.variables), kMostVariables, kMostNumbers / each});
    if (kept < std::ssize(set.variables)) {
        set.notes.push_back(fmt::format("Only the first {} of {} are shown and judged.", kept,
                                        counted(std::ssize(set.variables), "variable")));
    }
    if (std::ssize(*longest) > draws)
        set.notes.push_back(fmt::format("All chains are cut to {}.", counted(draws, "draw")));

    ImportedDraws imported;
    std::vector<double> values;
    values.reserve(kept * each);
    for (const ChainVariable& variable : std::span(set.variables).first(kept)) {
        imported.variables.push_back({variable.name});
        for (const auto& chain : variable.chains)
            values.insert(values.end(), chain.begin(), chain.begin() + draws);
    }
    imported.draws = {{kept, std::ssize(first), draws}, std::move(values)};
    return imported;
}

Input loadChains(const Settings& settings, const std::stop_token& /*stop*/) {
    const std::vector<std::filesystem::path> paths = chainFilesOf(settings);
    ChainSet set = readChains(paths);
    const auto imported = std::make_shared<const ImportedDraws>(
        within(paths.front().string(), [&] { return evenedOut(set); }));
    const Array& draws = imported->draws;
    return {.summary = {.name = paths.front().filename().string(),
                        .trainingExamples = draws.extent(2),
                        .checksum = checksum(draws.bytes()),
                        .variables = namesOf(imported->variables),
                        .dimensions = draws.extent(0) * draws.extent(1),
                        .notes = fmt::format("{}", fmt::join(set.notes, " "))},
            .simulate = [imported](const Settings& /*resolved*/, const State* state) {
                auto replay = std::make_unique<ChainReplay>(imported);
                if (state) replay->archive(Archive::restoring(*state));
                return replay;
            }};
}

Settings resolvedForChains(Settings settings, const DataSummary& chains) {
    // Each diagnosis goes through all draws so far, so long chains get fewer.
    const Step draws = chains.trainingExamples;
    const bool isLong = draws * chains.dimensions > 500'000;
    settings.set("steps", draws);
    if (isLong && !settings.has("diagnostics.every"))
        settings.set("diagnostics.every", divideRoundingUp<Step>(draws, 10));
    return settings;
}

double chainsMemoryBytes(const Settings& settings, const DataSummary& chains) {
    if (settings.integer("steps") > chains.trainingExamples) {
        refuseSetting("steps", "the chains have {}, so they cannot be extended",
                      counted(chains.trainingExamples, "draw"));
    }
    return 4.0 * sizeof(double) * chains.trainingExamples * chains.dimensions;
}

}  // namespace

std::vector<Setting> chainsSettings() {
    return onlyFor(
        {"chains"},
        {{.key = "chains.source",
          .label = "Chains",
          .type = SettingType::Source,
          .automatic = "none",
          .help = "Another program's chains: a file, or a folder of files that belong together.",
          .common = true},
         {.key = "chains.also",
          .label = "More files",
          .type = SettingType::Text,
          .fallback = "",
          .help = "The names of more files beside the first, with a vertical bar between them.",
          .common = true}});
}

Kind chainsKind() {
    return {.name = "chains",
            .label = "Chains from files",
            .stepNoun = "draw",
            .sizeKeys = {"steps"},
            .load = loadChains,
            .sourceKey = [](const Settings& /*settings*/) { return std::string("chains.source"); },
            .resolved = resolvedForChains,
            .memoryBytes = chainsMemoryBytes,
            .check = checkTraceFrames};
}

}  // namespace tempera
