#include "kinds/gibbs/samplers/sampler_settings.h"

#include "cluster/ranks.h"
#include "engine/kind.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

constexpr int kMostWorkers = 1024;

// In the order of GibbsOptions::Method.
const std::vector<Choice>& gibbsMethods() {
    static const std::vector<Choice> kMethods{{"sequential", "Sequential"},
                                              {"synchronous", "Synchronous"},
                                              {"async", "Asynchronous"},
                                              {"async-mh", "MH-corrected"}};
    return kMethods;
}

bool isAsynchronous(const Settings& settings) {
    return settings.text("sampler.method").starts_with("async");
}

bool isSimulated(const Settings& settings) {
    return isAsynchronous(settings) && transportOf(settings) == GibbsOptions::Simulated;
}

bool isSimulatedGibbs(const Settings& settings) {
    return isSimulated(settings) && !isTopicModel(settings);
}

bool passesMessages(const Settings& settings) {
    if (!isAsynchronous(settings) || isTopicModel(settings)) return false;
    return isSimulated(settings) ? settings.text("sampler.memory") == "copies"
                                 : transportOf(settings) == GibbsOptions::Mpi;
}

bool hasScan(const Settings& settings) {
    return !isTopicModel(settings) && (settings.text("sampler.method") == "sequential" ||
                                       (isAsynchronous(settings) && !isSimulated(settings)));
}

std::vector<Setting> methodSettings() {
    using enum SettingType;
    return {
        {.key = "sampler.method",
         .label = "Sampler",
         .type = Choice,
         .fallback = "async",
         .choices = gibbsMethods(),
         .help = "One draw at a time; workers that exchange after every round; workers that never "
                 "wait; or those, with a Metropolis-Hastings test of each message.",
         .takes = Takes::Live,
         .common = true},
        {.key = "sampler.workers",
         .label = "Workers",
         .type = Integer,
         .fallback = 4,
         .least = 1,
         .most = kMostWorkers,
         .help =
             "They share out the coordinates or documents; any beyond one for each are left out. A "
             "round is this many draws.",
         .takes = Takes::Live,
         .common = true,
         .applies = [](const Settings& all) { return transportOf(all) != GibbsOptions::Mpi; }},
        {.key = "sampler.scan",
         .label = "Scan",
         .type = Choice,
         .fallback = "random",
         .choices = {{"random", "Random"}, {"fixed", "Fixed"}},
         .help = "The sequential sampler, and real workers, pick coordinates at random or take "
                 "them in order.",
         .takes = Takes::Live,
         .common = true,
         .applies = hasScan},
        {.key = "sampler.inner_sweeps",
         .label = "Inner sweeps",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 1000,
         .help = "Sweeps of its own coordinates that a worker makes between two exchanges.",
         .takes = Takes::Live,
         .common = true,
         .applies =
             [](const Settings& all) {
                 return all.text("sampler.method") == "synchronous" && !isTopicModel(all);
             }},
        {.key = "sampler.chains",
         .label = "Chains compared",
         .type = Integer,
         .fallback = 4,
         .least = 1,
         .most = 16,
         .help = "Independent runs of the sampler, started apart. A good verdict needs four.",
         .kinds = {"rbm", "async"},
         .applies = std::not_fn(isTopicModel)},
        {.key = "sampler.burn_in",
         .label = "Burn-in",
         .type = Integer,
         .automatic = "a tenth of the run; for lda, half",
         .most = 1e12,
         .unit = "rounds",
         .help = "Estimates leave out this much after the start or a change, once as much again "
                 "has followed.",
         .kinds = {"async"}},
    };
}

std::vector<Setting> networkSettings() {
    using enum SettingType;
    return {
        {.key = "sampler.transport",
         .label = "Transport",
         .type = Choice,
         .fallback = "simulated",
         .choices = {{"simulated", "Simulated"}, {"threads", "Threads"}, {"mpi", "MPI ranks"}},
         .help =
             "The workers are simulated from the seed; or are threads on shared memory; or are "
             "the ranks that mpirun has started. Real ones that never wait differ from run to run.",
         .common = true,
         .kinds = {"async"},
         .applies = std::not_fn(whenIs("sampler.method", "sequential"))},
        {.key = "sampler.memory",
         .label = "Memory",
         .type = Choice,
         .fallback = "copies",
         .choices = {{"copies", "Own copies"}, {"shared", "Shared"}},
         .help = "Each worker keeps a copy of the state and sends messages, or all share one state "
                 "and read it late.",
         .takes = Takes::Live,
         .common = true,
         .applies = isSimulatedGibbs},
        {.key = "sampler.keeps",
         .label = "A copy holds",
         .type = Choice,
         .automatic = "all, up to 2,000 coordinates",
         .choices = {{"all", "Everything"}, {"needed", "What it needs"}},
         .help = "A worker keeps the whole state, or only its own blocks and those within two "
                 "links of them.",
         .kinds = {"async"},
         .applies = passesMessages},
        {.key = "sampler.transmit",
         .label = "Share delivered",
         .type = Real,
         .fallback = 0.75,
         .most = 1,
         .help = "The probability that a draw reaches each other worker. The rest are lost.",
         .takes = Takes::Live,
         .common = true,
         .slider = true,
         .applies = passesMessages},
    };
}

std::vector<Setting> timingSettings() {
    using enum SettingType;
    return {
        {.key = "sampler.delay",
         .label = "Delay",
         .type = List,
         .fallback = std::vector{0.0, 0.0},
         .most = 10'000,
         .unit = "worker steps",
         .help = "The least and the most by which a message, or a read of shared memory, is late.",
         .takes = Takes::Live,
         .common = true,
         .applies =
             [](const Settings& all) {
                 return isSimulated(all) && !all.has("sampler.delay_shares");
             }},
        {.key = "sampler.delay_shares",
         .label = "Delay shares",
         .type = List,
         .automatic = "not used",
         .help = "In place of a range: the shares of delays of 0, 1, 2 to 3, 4 to 7 and so on, as "
                 "real workers measure them.",
         .kinds = {"async"},
         .applies = isSimulated},
        {.key = "sampler.lockstep",
         .label = "Lockstep",
         .type = Flag,
         .fallback = false,
         .help = "All workers draw at once in every round, in place of one at a time at random.",
         .takes = Takes::Live,
         .common = true,
         .applies = [](const Settings& all) { return isSimulated(all) && passesMessages(all); }},
        {.key = "sampler.slowdown",
         .label = "Slow worker",
         .type = Real,
         .fallback = 1.0,
         .least = 1,
         .most = 1000,
         .help = "The last worker is this many times slower than the others.",
         .takes = Takes::Live,
         .common = true,
         .applies = isSimulatedGibbs},
    };
}

std::pair<int, int> delayOf(const Settings& settings) {
    const std::vector<double>& delay = settings.list("sampler.delay");
    const auto isWhole = [](double steps) { return steps == std::floor(steps); };
    if (delay.empty() || delay.size() > 2 || delay.front() > delay.back() ||
        !std::ranges::all_of(delay, isWhole)) {
        refuseSetting("sampler.delay",
                      "sampler.delay must be one whole number, or the least and the most, such as "
                      "[0, 4]");
    }
    return {static_cast<int>(delay.front()), static_cast<int>(delay.back())};
}

void setDelays(const Settings& settings, GibbsOptions& options) {
    if (!settings.has("sampler.delay_shares")) {
        std::tie(options.leastDelay, options.mostDelay) = delayOf(settings);
        return;
    }
    std::vector<double>& bins = options.delayBins = settings.list("sampler.delay_shares");
    while (!bins.empty() && bins.back() == 0) bins.pop_back();
    std::partial_sum(bins.begin(), bins.end(), bins.begin());
    if (bins.empty() || bins.size() > Staleness::kBins || std::isinf(bins.back())) {
        refuseSetting("sampler.delay_shares",
                      "sampler.delay_shares must be up to {} shares that are not all zero, such as "
                      "[0.5, 0.3, 0.2]",
                      Staleness::kBins);
    }
    options.mostDelay = Staleness::mostOf(static_cast<int>(bins.size()) - 1);
}

}  // namespace

std::vector<Setting> samplerSettings() {
    std::vector<Setting> all =
        onlyFor({"rbm", "sample", "async"},
                Schema{methodSettings(), networkSettings(), timingSettings()}.all());
    for (Setting& setting : all) {
        setting.applies = [own = setting.applies](const Settings& settings) {
            if (settings.text("kind") == "sample" && settings.text("sample.method") != "async")
                return false;
            return !own || own(settings);
        };
    }
    return all;
}

GibbsOptions gibbsOptions(const Settings& settings, int blocks) {
    const auto method =
        std::ranges::find(gibbsMethods(), settings.text("sampler.method"), &Choice::value);
    GibbsOptions options{
        .method = static_cast<GibbsOptions::Method>(method - gibbsMethods().begin()),
        .workers = std::min(blocks, settings.count("sampler.workers"))};
    options.transport = transportOf(settings);
    options.fixedScan = hasScan(settings) && settings.text("sampler.scan") == "fixed";
    if (options.method == GibbsOptions::Synchronous) {
        options.innerSweeps = settings.count("sampler.inner_sweeps");
        options.keepsAll = options.transport != GibbsOptions::Mpi;
    }
    if (!options.isAsynchronous()) return options;
    if (!options.isReal()) {
        setDelays(settings, options);
        options.slowdown = settings.real("sampler.slowdown");
    }
    options.sharedMemory = !passesMessages(settings);
    if (options.sharedMemory) return options;
    options.transmit = settings.real("sampler.transmit");
    options.lockstep = !options.isReal() && settings.flag("sampler.lockstep");
    options.keepsAll = !settings.has("sampler.keeps") || settings.text("sampler.keeps") == "all";
    return options;
}

GibbsOptions::Transport transportOf(const Settings& settings) {
    if (settings.text("kind") != "async" || settings.text("sampler.method") == "sequential")
        return GibbsOptions::Simulated;
    const std::string& transport = settings.text("sampler.transport");
    if (transport == "threads") return GibbsOptions::Threads;
    return transport == "mpi" ? GibbsOptions::Mpi : GibbsOptions::Simulated;
}

void takeWorkersFromRanks(Settings& settings) {
    if (transportOf(settings) != GibbsOptions::Mpi) return;
    const Ranks& ranks = Ranks::needed(Ranks::joined() ? 1 : settings.count("sampler.workers"));
    settings.set("sampler.workers", std::min(ranks.size(), kMostWorkers));
}

double gibbsMemoryBytes(const GibbsOptions& options, double coordinates, double blockSize) {
    const double workers = options.workers;
    if (!options.isAsynchronous() || options.sharedMemory) {
        const bool threadsCopy = options.isReal() && !options.isAsynchronous();
        return sizeof(double) * ((threadsCopy ? 5 + workers : 5) * coordinates +
                                 options.mostDelay * (1 + blockSize));
    }
    // An inbox holds what was sent since its worker last acted, and what is not yet due.
    const double readers = options.keepsAll ? workers : std::min(workers, 12.0);
    const double waiting = readers * (workers + options.mostDelay + 10 * options.slowdown);
    return sizeof(double) * ((readers + 1) * coordinates + 2 * waiting * (4 + 2 * blockSize));
}

std::string samplerInWords(const GibbsOptions& options) {
    constexpr std::array kManners{"", "synchronous ", "asynchronous ", "MH-corrected "};
    constexpr std::array kNouns{"worker", "thread", "rank"};
    if (options.method == GibbsOptions::Sequential) return "sequential Gibbs";
    return counted(options.workers,
                   std::string(kManners[options.method]) + kNouns[options.transport]);
}

}  // namespace tempera
