

#include "kinds/imported/imported_kind.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "engine/kind.h"
#include "engine/loader.h"
#include "formats/chains/chain_files.h"
#include "mcmc/diagnostics/analysis.h"
#include "record/run_keys.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/words.h"

// The simulation of kind "chains": other programs' draws, replayed, so that the timeline, the
// panels and the exports serve them too. Step n has seen the first n draws of each chain.
namespace tempera {
namespace {

constexpr const char* kImportedKindName = "chains";

const TextKey kChainsSource(
    {.key = "chains.source",
     .label = "Chains",
     .type = SettingType::Source,
     .automatic = "none",
     .help = "Another program's chains: a file, or a folder of files that belong together.",
     .common = true,
     .takesFolder = true});

const TextKey kChainColumn(
    {.key = "chains.chain_column",
     .label = "Chain column",
     .fallback = "auto",
     .help = "What tells the chains apart: auto, none, a column's name or its number from 0, or "
             "the number of an array's axis.",
     .common = true});

const Key<double> kChainsWarmUp(
    {.key = "chains.warmup",
     .label = "Warm-up",
     .fallback = 0.0,
     .most = 1e9,
     .help = "Draws to leave out at the start of each chain, after any that the file marks as "
             "warm-up; below 1, a share of them.",
     .common = true});

struct ImportedDraws {
    std::vector<Variable> variables;
    std::optional<Verdict> doubt;
    Tensor<double> draws;
};

class ChainReplay final : public Simulation {
public:
    explicit ChainReplay(std::shared_ptr<const ImportedDraws> imported)
        : imported_(std::move(imported)) {}

    Step step() const override { return step_; }
    bool advanceTo(Step goal, ThreadPool& /*pool*/) override {
        step_ = goal;
        return true;
    }

    Report report(bool lasting) override {
        Report report{.step = step_, .lasting = lasting, .clock = Clock()};
        if (step_ == 0) report.set(frames::kDraws, imported_->draws);
        return report;
    }

    Measurement diagnosis() const override {
        return [imported = imported_, seen = std::max<Step>(1, step_)](ThreadPool& pool) {
            const Tensor<double>& all = imported->draws;
            TraceSample sample{.spread = std::vector<Draws>(all.extent(0))};
            for (int row = 0; row < all.extent(0) * all.extent(1); ++row) {
                const auto chain = all.row(row / all.extent(1), row % all.extent(1)).first(seen);
                sample.spread[row / all.extent(1)].emplace_back(chain.begin(), chain.end());
            }
            return analyse(sample,
                           {.variables = imported->variables,
                            .goesOn = seen < all.extent(2),
                            .doubt = imported->doubt,
                            .remedies = {.fewDraws = "draw longer chains"}},
                           pool);
        };
    }

    void reconfigure(const Settings& /*settings*/) override {}
    void archive(const Archive& archive) override { archive.counter("step", step_); }

private:
    std::shared_ptr<const ImportedDraws> imported_;
    Step step_ = 0;
};

std::vector<std::filesystem::path> chainFilesOf(const Settings& settings) {
    if (!settings.has(kChainsSource))
        refuseSetting(kChainsSource, "set chains.source to a file or folder of chains");
    std::vector<std::filesystem::path> paths{asPath(settings[kChainsSource])};
    std::istringstream others(settings[kMoreChains]);
    for (std::string name; std::getline(others, name, '|');)
        paths.push_back(paths.front().parent_path() / asPath(name));
    return paths;
}

// Drops all but the variables that are most to be worried about, so that the verdict holds for all.
void keepWorst(std::vector<ChainVariable>& variables, std::int64_t kept,
               const std::stop_token& stop) {
    std::vector<std::pair<double, std::size_t>> worries;
    for (const ChainVariable& variable : variables) {
        if (stop.stop_requested()) throw Cancelled();
        const Diagnosis found = diagnose(variable.chains);
        const bool harmless =
            found.verdict == ChainVerdict::Ok || found.verdict == ChainVerdict::Constant;
        worries.emplace_back(harmless ? 0 : -std::fmin(found.rhat, 1e9), worries.size());
    }
    std::ranges::sort(worries);
    for (const auto& [worry, index] : std::span(worries).subspan(kept))
        variables[index].chains.clear();
    std::erase_if(variables, [](const ChainVariable& variable) { return variable.chains.empty(); });
}

std::optional<Verdict> doubtAbout(const ChainSet& set, std::int64_t shortest,
                                  std::int64_t longest) {
    if (set.divergences > 0)
        return Verdict{Verdict::LikelyBiased,
                       "the sampler reports " + counted(set.divergences, "divergent transition")};
    if (!set.warnings.empty())
        return Verdict{Verdict::CannotTell,
                       "nothing looks wrong, but see the warning on how the files were read"};
    if (10 * shortest >= 9 * longest) return std::nullopt;
    return Verdict{
        Verdict::CannotTell,
        fmt::format("nothing looks wrong in the first {}, where one chain ends, but another has {}",
                    counted(shortest, "draw"), withCommas(longest))};
}

// Keeps as many variables as can be shown, and cuts the chains to the shortest.
ImportedDraws evenedOut(ChainSet& set, const std::stop_token& stop) {
    constexpr std::int64_t kMostVariables = 200;
    constexpr std::int64_t kMostNumbers = 20'000'000;
    const auto lengthOf = [](const ChainVariable& variable) {
        return std::ranges::min_element(variable.chains, {}, std::ranges::size)->size();
    };
    // CODA may monitor a variable for less time than the others.
    const auto& first = std::ranges::min_element(set.variables, {}, lengthOf)->chains;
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
    const std::int64_t chains = std::ssize(first);
    ImportedDraws imported{.doubt = doubtAbout(set, draws, std::ssize(*longest))};
    if (kept < std::ssize(set.variables)) {
        set.notes.push_back(
            fmt::format("Only {} of {} are shown, those with warnings before others.", kept,
                        counted(std::ssize(set.variables), "variable")));
        keepWorst(set.variables, kept, stop);
    }
    std::vector<double> values;
    values.reserve(kept * each);
    for (const ChainVariable& variable : set.variables) {
        imported.variables.push_back({variable.name});
        for (const auto& chain : variable.chains)
            values.insert(values.end(), chain.begin(), chain.begin() + draws);
    }
    imported.draws = {{kept, chains, draws}, std::move(values)};
    return imported;
}

Input loadChains(const Settings& settings, const Loader& loader) {
    const std::vector<std::filesystem::path> paths = chainFilesOf(settings);
    ChainSet set = readChains(paths, {settings[kChainColumn], settings[kChainsWarmUp]});
    const auto imported = std::make_shared<const ImportedDraws>(
        within(asText(paths.front()), [&] { return evenedOut(set, loader.stop()); }));
    const Tensor<double>& draws = imported->draws;
    return {.summary = {.name = fileNameOf(paths.front()) + (paths.size() > 1 ? " and others" : ""),
                        .trainingExamples = draws.extent(2),
                        .checksum = checksum(std::as_bytes(std::span(draws.values))),
                        .variables = namesOf(imported->variables),
                        .dimensions = draws.extent(0) * draws.extent(1),
                        .notes = fmt::format("{}", fmt::join(set.notes, " ")),
                        .warnings = set.warnings},
            .make = [imported](const Settings& /*resolved*/, const State* /*state*/) {
                return std::make_unique<ChainReplay>(imported);
            }};
}

void resolveChains(Settings& settings, const DataSummary& chains) {
    // Each diagnosis goes through all draws so far, so long chains get fewer.
    const Step draws = chains.trainingExamples;
    const bool isLong = draws * chains.dimensions > 500'000;
    settings.set(kSteps, draws);
    if (isLong) settings.fill(kDiagnoseEvery, divideRoundingUp<Step>(draws, 10));
}

double chainsMemoryBytes(const Settings& settings, const DataSummary& chains) {
    if (settings[kSteps] > chains.trainingExamples) {
        refuseSetting(kSteps, "the chains have {}, so they cannot be extended",
                      counted(chains.trainingExamples, "draw"));
    }
    return 4.0 * sizeof(double) * chains.trainingExamples * chains.dimensions;
}

}  // namespace

const TextKey kMoreChains(
    {.key = "chains.also",
     .label = "More files",
     .fallback = "",
     .help = "The names of more files beside the first, with a vertical bar between them.",
     .common = true});

const Frame<double> frames::kDraws("draws", {variableAxis(), {"chain"}, {"draw"}},
                                   "The chains from the files, whole; at step 0 only.");

Kind importedKind() {
    return {.name = kImportedKindName,
            .label = "Chains from files",
            .stepNoun = "draw",
            .keys = joined(
                {unused({kSteps}), {kChainsSource, kMoreChains, kChainColumn, kChainsWarmUp}}),
            .frames = joined({analysisFrames(), {frames::kDraws}}),
            .load = loadChains,
            .memoryBytes = chainsMemoryBytes,
            .sizeKeys = {kSteps},
            .compare =
                [](Experiment& /*compared*/, const Settings& /*settings*/) {
                    refuse("chains from files have no methods to compare");
                },
            .sourceKey = [](const Settings& /*settings*/) { return &kChainsSource; },
            .resolve = resolveChains,
            .hasSampler = false,
            .tellingSeries = {series::kEssBulk}};
}

Experiment showingChains(const std::vector<std::filesystem::path>& files) {
    const std::filesystem::path first = std::filesystem::absolute(files.front()).lexically_normal();
    std::string others;
    for (const auto& file : std::span(files).subspan(1)) {
        const auto name = std::filesystem::absolute(file).lexically_proximate(first.parent_path());
        others += (others.empty() ? "" : "|") + asText(name);
    }
    const std::string title = fileNameOf(first);
    return {{{kKind, kImportedKindName},
             {kTitle, title + (others.empty() ? "" : " and others")},
             {kDescription, "Chains from another program. The timeline goes through their draws."},
             {kChainsSource, asText(first)},
             {kMoreChains, others}}};
}

}  // namespace tempera
