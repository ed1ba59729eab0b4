#include <fmt/format.h>

#include <algorithm>

#include "engine/experiment/experiment_file.h"
#include "engine/run.h"
#include "engine/runner/runner.h"

// Two threads against one, through the engine, with the looks at the state included.
namespace tempera {
namespace {

double computeSeconds(Experiment experiment, int threads) {
    experiment.set("sampler.workers", threads);
    return runToEnd(prepareRun(std::move(experiment)), 1).recording.computeSeconds();
}

void compareThreads(const char* name, const Experiment& experiment, double updates) {
    constexpr int kRuns = 7;
    std::array<std::vector<double>, 2> speeds;
    std::vector<double> ratios;
    for (int run = 0; run < kRuns; ++run) {
        for (const int threads : {1, 2})
            speeds[threads - 1].push_back(updates / computeSeconds(experiment, threads));
        ratios.push_back(speeds[1].back() / speeds[0].back());
    }
    for (std::vector<double>* list : {&speeds.front(), &speeds.back(), &ratios})
        std::ranges::sort(*list);
    fmt::print(
        "{}: {:.1f} million updates a second on one thread, {:.1f} on two: {:.2f} times [{:.2f}, "
        "{:.2f}]\n",
        name, speeds[0][kRuns / 2] / 1e6, speeds[1][kRuns / 2] / 1e6, ratios[kRuns / 2],
        ratios.front(), ratios.back());
}

}  // namespace
}  // namespace tempera

// Its argument, if any, is the corpus.
int main(int argc, char** argv) try {
    using namespace tempera;
    const std::string real = "kind = 'async'\nsampler.transport = 'threads'\nrecord.every = 1e9\n";
    compareThreads(
        "Ising, a million spins",
        parseExperiment(real +
                        "epochs = 18\ntarget = { name = 'ising', side = 1000, beta = 0.42 }\n"
                        "sampler.scan = 'fixed'\nsampler.chains = 1\ndiagnostics.spacing = 3e6"),
        18e6);
    Experiment topics = parseExperiment(
        real +
        "steps = 30\nsampler.method = 'synchronous'\ntarget = { name = 'lda', topics = 20 }");
    if (argc > 1) topics.set("target.corpus", std::string(argv[1]));
    compareThreads("LDA, counts merged each sweep", topics,
                   30 * 0.9 * prepareRun(topics).recording.arms[0].data.trainingExamples);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
