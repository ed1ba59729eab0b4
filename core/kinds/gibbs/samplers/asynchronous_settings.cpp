#include "kinds/gibbs/samplers/asynchronous_settings.h"

#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/gibbs/transports/mailing_threads.h"
#include "kinds/gibbs/transports/message_passing.h"
#include "kinds/gibbs/transports/mpi.h"
#include "kinds/gibbs/transports/shared_memory.h"
#include "kinds/gibbs/transports/threads.h"

namespace tempera {
namespace {

bool hasSimulatedWorkers(const Settings& settings) {
    return workersTransport(settings) == Transport::Simulated;
}

bool passesMessages(const Settings& settings) {
    if (samplerTypeOf(settings).drawsAfresh) return true;
    return hasSimulatedWorkers(settings) ? settings[kWorkerMemory] == WorkerMemory::Copies
                                         : workersTransport(settings) == Transport::Mpi;
}

const Key<double> kTransmit(
    {.key = "sampler.transmit",
     .label = "Share delivered",
     .fallback = 0.75,
     .most = 1,
     .help = "The probability that a draw reaches each other worker. The rest are lost.",
     .takes = Takes::Live,
     .common = true,
     .slider = true,
     .applies = passesMessages});

Keys asynchronousKeys() {
    return joined({onlyIf(std::not_fn(hasSimulatedWorkers), {kScan}),
                   {kTransport, kWorkerMemory, kKeeps, kTransmit},
                   onlyIf(hasSimulatedWorkers, {kDelay, kDelayShares, kLockstep, kSlowdown})});
}

// An inbox holds what was sent since its worker last acted, and what is not yet due.
Sampler::Memory memoryOfCopies(const GibbsOptions& options, int mostDelay, double slowdown) {
    const double readers = options.keepsAll ? options.workers : std::min(options.workers, 12);
    return {.copies = readers + 1,
            .messages = 2 * readers * (options.workers + mostDelay + 10 * slowdown),
            .perMessage = 4,
            .blocksPerMessage = 2};
}

std::string remedyForStaleness(const Settings& settings, const GibbsOptions& options) {
    if (passesMessages(settings) && settings[kTransmit] < 1)
        return delaysOf(settings).most > 0 ? "lose and delay fewer messages"
                                           : "lose fewer messages";
    if (options.isReal()) return "use fewer workers";
    return delaysOf(settings).most > 0 ? "shorten the delays" : "turn lockstep off";
}

Sampler configureAsynchronous(const Settings& settings, GibbsOptions options) {
    const SamplerType& type = samplerTypeOf(settings);
    const AsynchronousWorker::Rule rule{type.testsMessages, type.drawsAfresh,
                                        options.isReal() && settings[kScan] == Scan::Fixed};
    options.keepsAll =
        rule.drawsAfresh || !passesMessages(settings) || settings.find(kKeeps) != Keeps::Needed;
    options.areCopiesChains = rule.drawsAfresh;
    Sampler sampler{.options = options,
                    .manner = rule.drawsAfresh     ? "fresh-draw"
                              : rule.testsMessages ? "MH-corrected"
                                                   : "asynchronous",
                    .remedy = remedyForStaleness(settings, options)};

    if (options.transport == Transport::Threads && rule.drawsAfresh) {
        sampler.factory =
            GibbsFactory::of<MailingThreads>(MailingThreads::Options{rule, settings[kTransmit]});
        sampler.memory = memoryOfCopies(options, 1000, 1);
    } else if (options.transport == Transport::Threads) {
        sampler.factory = GibbsFactory::of<HogwildGibbs>(rule);
    } else if (options.transport == Transport::Mpi) {
        sampler.factory =
            GibbsFactory::of<RankGibbs>(RankGibbs::Options{rule, settings[kTransmit]});
        sampler.memory = memoryOfCopies(options, 0, 1);
    } else if (const Delays delays = delaysOf(settings); passesMessages(settings)) {
        sampler.factory = GibbsFactory::of<MessagePassingGibbs>(MessagePassingGibbs::Options{
            rule, settings[kTransmit], delays, settings[kLockstep], settings[kSlowdown]});
        sampler.memory = memoryOfCopies(options, delays.most, settings[kSlowdown]);
        sampler.isProvedExact =
            rule.drawsAfresh && delays.most == 0 && !delays.isReplay() && !settings[kLockstep];
    } else {
        sampler.factory = GibbsFactory::of<SharedMemoryGibbs>(
            SharedMemoryGibbs::Options{rule.testsMessages, delays, settings[kSlowdown]});
        sampler.memory.messages = delays.most;
    }
    return sampler;
}

}  // namespace

const Key<WorkerMemory> kWorkerMemory(
    {.key = "sampler.memory",
     .label = "Memory",
     .fallback = "copies",
     .choices = {{"copies", "Own copies"}, {"shared", "Shared"}},
     .help = "Each worker keeps a copy of the state and sends messages, or all share one state "
             "and read it late.",
     .takes = Takes::Live,
     .common = true,
     .applies = hasSimulatedWorkers});

const Key<Keeps> kKeeps(
    {.key = "sampler.keeps",
     .label = "A copy holds",
     .automatic = "all, up to 2,000 coordinates",
     .choices = {{"all", "Everything"}, {"needed", "What it needs"}},
     .help = "A worker keeps the whole state, or only its own blocks and those within two "
             "links of them.",
     .applies = passesMessages});

const Key<bool> kLockstep(
    {.key = "sampler.lockstep",
     .label = "Lockstep",
     .fallback = false,
     .help = "All workers draw at once in every round, in place of one at a time at random.",
     .takes = Takes::Live,
     .common = true,
     .applies = passesMessages});

const Key<double> kSlowdown({.key = "sampler.slowdown",
                             .label = "One is slower by",
                             .fallback = 1.0,
                             .least = 1,
                             .most = 1000,
                             .help = "The last worker is this many times slower than the others.",
                             .takes = Takes::Live,
                             .common = true});

SamplerType asynchronousGibbs() {
    return {.choice = {"async", "Asynchronous"},
            .keys = asynchronousKeys(),
            .configure = configureAsynchronous};
}

SamplerType correctedAsynchronousGibbs() {
    return {.choice = {"async-mh", "MH-corrected"},
            .testsMessages = true,
            .keys = asynchronousKeys(),
            .configure = configureAsynchronous};
}

SamplerType exactAsynchronousGibbs() {
    return {.choice = {"async-exact", "Fresh draws"},
            .testsMessages = true,
            .drawsAfresh = true,
            .keys = without(asynchronousKeys(), {kWorkerMemory, kKeeps}),
            .configure = configureAsynchronous};
}

}  // namespace tempera
