#include "simulations/sampler_settings.h"

#include "settings/input_error.h"
#include "settings/words.h"
#include "simulations/kind.h"

namespace tempera {
namespace {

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

bool passesMessages(const Settings& settings) {
    return isAsynchronous(settings) && settings.text("sampler.memory") == "copies";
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
         .most = 1024,
         .help = "They share out the coordinates; any beyond one for each block are left out. A "
                 "round is this many draws.",
         .takes = Takes::Live,
         .common = true},
        {.key = "sampler.scan",
         .label = "Scan",
         .type = Choice,
         .fallback = "random",
         .choices = {{"random", "Random"}, {"fixed", "Fixed"}},
         .help = "The sequential sampler picks coordinates at random, or takes them in order.",
         .takes = Takes::Live,
         .common = true,
         .applies = whenIs("sampler.method", "sequential")},
        {.key = "sampler.inner_sweeps",
         .label = "Inner sweeps",
         .type = Integer,
         .fallback = 1,
         .least = 1,
         .most = 1000,
         .help = "Sweeps of its own coordinates that a worker makes between two exchanges.",
         .takes = Takes::Live,
         .common = true,
         .applies = whenIs("sampler.method", "synchronous")},
        {.key = "sampler.chains",
         .label = "Chains compared",
         .type = Integer,
         .fallback = 4,
         .least = 4,
         .most = 16,
         .help = "Independent runs of the sampler, started apart, on which the verdict rests.",
         .kinds = {"rbm", "async"}},
        {.key = "sampler.burn_in",
         .label = "Burn-in",
         .type = Integer,
         .automatic = "a tenth of the run",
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
         .choices = {{"simulated", "Simulated"}},
         .help = "The workers and their network are simulated, from the seed.",
         .applies = isAsynchronous},
        {.key = "sampler.memory",
         .label = "Memory",
         .type = Choice,
         .fallback = "copies",
         .choices = {{"copies", "Own copies"}, {"shared", "Shared"}},
         .help = "Each worker keeps a copy of the state and sends messages, or all share one state "
                 "and read it late.",
         .takes = Takes::Live,
         .common = true,
         .applies = isAsynchronous},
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
        {.key = "sampler.delay",
         .label = "Delay",
         .type = List,
         .fallback = std::vector{0.0, 0.0},
         .most = 10'000,
         .unit = "worker steps",
         .help = "The least and the most by which a message, or a read of shared memory, is late.",
         .takes = Takes::Live,
         .common = true,
         .applies = isAsynchronous},
        {.key = "sampler.lockstep",
         .label = "Lockstep",
         .type = Flag,
         .fallback = false,
         .help = "All workers draw at once in every round, in place of one at a time at random.",
         .takes = Takes::Live,
         .common = true,
         .applies = passesMessages},
        {.key = "sampler.slowdown",
         .label = "Slow worker",
         .type = Real,
         .fallback = 1.0,
         .least = 1,
         .most = 1000,
         .help = "The last worker is this many times slower than the others.",
         .takes = Takes::Live,
         .common = true,
         .applies = isAsynchronous},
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

}  // namespace

std::vector<Setting> samplerSettings() {
    std::vector<Setting> all =
        onlyFor({"rbm", "sample", "async"}, Schema{methodSettings(), networkSettings()}.all());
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
    if (options.method == GibbsOptions::Sequential)
        options.fixedScan = settings.text("sampler.scan") == "fixed";
    if (options.method == GibbsOptions::Synchronous)
        options.innerSweeps = settings.count("sampler.inner_sweeps");
    if (!options.isAsynchronous()) return options;
    std::tie(options.leastDelay, options.mostDelay) = delayOf(settings);
    options.slowdown = settings.real("sampler.slowdown");
    options.sharedMemory = !passesMessages(settings);
    if (options.sharedMemory) return options;
    options.transmit = settings.real("sampler.transmit");
    options.lockstep = settings.flag("sampler.lockstep");
    return options;
}

double gibbsMemoryBytes(const GibbsOptions& options, double coordinates, double blockSize) {
    if (!options.isAsynchronous() || options.sharedMemory)
        return sizeof(double) * (5 * coordinates + options.mostDelay * (1 + blockSize));
    // An inbox holds what was sent since its worker last acted, and what is not yet due.
    const double workers = options.workers;
    const double waiting = workers * (workers + options.mostDelay + 10 * options.slowdown);
    return sizeof(double) * ((workers + 1) * coordinates + 2 * waiting * (4 + 2 * blockSize));
}

std::string samplerInWords(const GibbsOptions& options) {
    constexpr std::array kWorkers{"", "synchronous worker", "asynchronous worker",
                                  "MH-corrected worker"};
    if (options.method == GibbsOptions::Sequential) return "sequential Gibbs";
    return counted(options.workers, kWorkers[options.method]);
}

}  // namespace tempera
