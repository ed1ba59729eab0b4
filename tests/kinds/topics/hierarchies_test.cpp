#include <numeric>
#include <set>

#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/topics/topic_chain.h"
#include "kinds/topics/topic_kind.h"
#include "kinds/topics/topic_merging.h"
#include "settings/choices.h"
#include "support/helpers.h"
#include "support/oracle.h"

namespace tempera {
namespace {

using Weights = std::vector<double>;

Weights normalised(Weights law) {
    const double total = std::reduce(law.begin(), law.end());
    for (double& weight : law) weight /= total;
    return law;
}

double rising(double x, int n) {
    return n == 0 ? 1 : (x + n - 1) * rising(x, n - 1);
}

// Unsigned, of the first kind: the seatings of n customers at m tables.
double stirling(int n, int m) {
    if (n == 0 || m == 0) return n == m ? 1 : 0;
    return stirling(n - 1, m - 1) + (n - 1) * stirling(n - 1, m);
}

// Two documents, on a worker each, with two topics and two words.
const Documents kPair{{0, 0, 1, 1, 0}, {0, 3, 5}};

// The mean of one topic's word likelihood over b ~ Gamma(a, 1) and G ~ Beta(2, 2), by midpoints.
double hierarchicalLikelihood(const std::array<std::array<int, 2>, 2>& counts, double a) {
    constexpr int kPoints = 200;
    double sum = 0;
    for (int i = 0; i < kPoints; ++i) {
        const double root = 6 * (i + 0.5) / kPoints;
        const double b = root * root;
        for (int j = 0; j < kPoints; ++j) {
            const double g = (j + 0.5) / kPoints;
            double term = root * std::pow(b, a - 1) * std::exp(-b) * g * (1 - g);
            for (const auto& [first, second] : counts)
                term *=
                    rising(b * g, first) * rising(b * (1 - g), second) / rising(b, first + second);
            sum += term;
        }
    }
    return sum;
}

Weights hdLdaLaw(double alpha, double a) {
    Weights law(32, 1);
    for (unsigned assignment = 0; assignment < law.size(); ++assignment) {
        for (const unsigned topic : {0U, 1U}) {
            std::array<std::array<int, 2>, 2> counts{};
            for (unsigned token = 0; token < 5; ++token)
                counts[token < 3 ? 0 : 1][kPair.words[token]] +=
                    (assignment >> token & 1U) == topic ? 1 : 0;
            law[assignment] *= rising(alpha, counts[0][0] + counts[0][1]) *
                               rising(alpha, counts[1][0] + counts[1][1]) *
                               hierarchicalLikelihood(counts, a);
        }
    }
    return normalised(law);
}

// A partition of five tokens, with its blocks numbered as they first appear, in base 5.
std::size_t partitionOf(const std::vector<Topic>& topics) {
    std::map<Topic, std::size_t> numbers;
    std::size_t code = 0;
    for (const Topic topic : topics)
        code = 5 * code + numbers.try_emplace(topic, numbers.size()).first->second;
    return code;
}

// The Chinese restaurant franchise, summed over the tables of each topic in each document.
double hdpWeight(const std::vector<Topic>& topics, double alpha, double gamma, double eta) {
    Weights byTables{1};
    for (Topic topic = 0; topic <= std::ranges::max(topics); ++topic) {
        std::array<int, 2> ofDocument{};
        std::array<int, 2> ofWord{};
        for (int token = 0; token < 5; ++token) {
            ofDocument[token < 3 ? 0 : 1] += topics[token] == topic ? 1 : 0;
            ofWord[kPair.words[token]] += topics[token] == topic ? 1 : 0;
        }
        const double words = rising(eta, ofWord[0]) * rising(eta, ofWord[1]) /
                             rising(2 * eta, ofWord[0] + ofWord[1]);
        Weights next(byTables.size() + 5);
        for (int both = 1; both < 12; ++both) {
            const auto [first, second] = std::div(both, 3);
            const double ways = stirling(ofDocument[0], first) * stirling(ofDocument[1], second);
            for (std::size_t before = 0; before < byTables.size(); ++before) {
                next[before + first + second] += byTables[before] * ways *
                                                 std::pow(alpha, first + second) * gamma *
                                                 std::tgamma(first + second) * words;
            }
        }
        byTables = next;
    }
    double weight = 0;
    for (int tables = 1; tables < std::ssize(byTables); ++tables)
        weight += byTables[tables] / rising(gamma, tables);
    return weight;
}

std::map<std::size_t, double> hdpLaw(double alpha, double gamma, int most) {
    std::map<std::size_t, double> law;
    for (std::size_t code = 0; code < 625; ++code) {
        std::vector<Topic> topics(5);
        for (std::size_t rest = code, token = 5; token-- > 0; rest /= 5)
            topics[token] = static_cast<Topic>(rest % 5);
        if (partitionOf(topics) == code && std::cmp_less(std::ranges::max(topics), most))
            law[code] = hdpWeight(topics, alpha, gamma, 0.6);
    }
    return law;
}

Experiment topicsWith(const std::string& toml) {
    return parseExperiment("kind = 'async'\n" + toml);
}

TopicChain chainWith(const std::string& toml, const GibbsOptions& options) {
    const Settings settings = topicsWith(toml).baseSettings();
    TopicChain chain(kPair, chosenType(settings[kTargetName], topicModelTypes()).make(settings, 2),
                     1);
    chain.setSampler(options);
    return chain;
}

template <class Index>
oracle::Averages visitsOf(TopicChain chain, std::size_t states, const Index& indexOf) {
    oracle::Averages visits(states, 1000);
    for (int sweep = 0; sweep < 100'000; ++sweep) {
        chain.advance(1);
        visits.addIndicator(indexOf(chain.topics));
    }
    return visits;
}

}  // namespace

class HierarchiesTest : public QObject {
    Q_OBJECT

private slots:
    void hdLdaOnTwoWorkersSamplesItsExactPosterior() {
        const oracle::Averages visits = visitsOf(
            chainWith(
                "target = { name = 'hd-lda', topics = 2, topic_prior = 0.7, global_prior = 2 }",
                {.timing = GibbsOptions::Synchronous, .workers = 2}),
            32, [](const std::vector<Topic>& topics) {
                std::size_t assignment = 0;
                for (unsigned token = 0; token < 5; ++token)
                    assignment |= std::size_t{topics[token]} << token;
                return assignment;
            });
        VERIFY_BELOW(visits.worstScore(hdLdaLaw(0.7, 1.25)), oracle::kMostStandardErrors);
        // As if a had been left without its division by the topics.
        QVERIFY(visits.worstScore(hdLdaLaw(0.7, 2.5)) > 2 * oracle::kMostStandardErrors);
    }

    void theSequentialHdpSamplesItsExactPosteriorAlsoUnderACap() {
        for (const int most : {8, 3}) {
            const auto lawFor = [&](double alpha, double gamma) {
                Weights law;
                for (const auto& [code, weight] : hdpLaw(alpha, gamma, most)) law.push_back(weight);
                return normalised(law);
            };
            const auto codes = hdpLaw(1, 1, most);
            const oracle::Averages visits = visitsOf(
                chainWith(
                    fmt::format(
                        "target = {{ name = 'hdp', topics = 2, concentration = 3, novelty = 2, "
                        "word_prior = 0.6, most_topics = {} }}",
                        most),
                    {.timing = GibbsOptions::Sequential}),
                codes.size(), [&](const auto& topics) {
                    return std::distance(codes.begin(), codes.find(partitionOf(topics)));
                });
            VERIFY_BELOW(visits.worstScore(lawFor(3, 2)), oracle::kMostStandardErrors);
            QVERIFY(visits.worstScore(lawFor(2, 3)) > 2 * oracle::kMostStandardErrors);
        }
    }

    void theMatchingIsTheCheapest() {
        QuickRandom random({3});
        for (int trial = 0; trial < 100; ++trial) {
            std::vector costs(1 + trial % 5, Weights(5));
            for (Weights& row : costs) std::ranges::generate(row, [&] { return random.below(9); });
            const auto costOf = [&](const std::vector<int>& columns) {
                double sum = 0;
                for (std::size_t row = 0; row < costs.size(); ++row)
                    sum += costs[row][columns[row]];
                return sum;
            };
            std::vector<int> columns{0, 1, 2, 3, 4};
            double least = costOf(columns);
            while (std::ranges::next_permutation(columns).found)
                least = std::min(least, costOf(columns));
            const std::vector<int> matched = cheapestMatching(costs);
            QCOMPARE(std::set(matched.begin(), matched.end()).size(), costs.size());
            QCOMPARE(costOf(matched), least);
        }
    }

    void eachRuleMergesAsItSays() {
        const NewTopic cats{{{0, 3}, {1, 2}}, 5};
        const NewTopic dogs{{{2, 4}}, 4};
        const NewTopic fish{{{7, 4}}, 4};
        const auto placesBy = [&](Merge rule, int most) {
            TopicMerger merger({100, 9, 1, 0.01}, rule, 0.5, most);
            merger.add({cats, dogs});
            return merger.add({fish, cats});
        };
        QCOMPARE(placesBy(Merge::ById, 9), (std::vector{0, 1}));
        QCOMPARE(placesBy(Merge::Matching, 9), (std::vector{1, 0}));
        QCOMPARE(placesBy(Merge::Greedy, 9), (std::vector{2, 0}));
        QVERIFY(placesBy(Merge::Greedy, 2)[0] < 2);
    }

    void threadsEqualTheSimulationAndARunContinuesBitForBit() {
        const Scratch scratch;
        for (const char* model : {"'hd-lda'", "'hdp'", "'hdp'\nsampler.merge = 'matching'"}) {
            Experiment experiment =
                topicsWith(std::string("steps = 8\nsampler.workers = 3\ntarget.name = ") + model);
            writeRun(finished(experiment, 1, 5), scratch.path("half.tempera"));
            const Recording whole = finished(experiment).recording;
            QCOMPARE(firstDifference(runToEnd(readRun(scratch.path("half.tempera")), 1).recording,
                                     whole),
                     "");
            experiment.set("sampler.transport", "threads");
            QCOMPARE(finished(experiment).recording.arms[0].series.at("perplexity").back().value,
                     whole.arms[0].series.at("perplexity").back().value);
        }
    }

    void theCapIsKeptAndReported() {
        const auto armWith = [](int most) {
            return finished(topicsWith(fmt::format(
                                "steps = 6\ntarget = {{ name = 'hdp', most_topics = {} }}", most)))
                .recording.arms[0];
        };
        const ArmRecording capped = armWith(3);
        QCOMPARE(capped.series.at("topics").back().value, 3);
        VERIFY_SAYS(warningsAbout(capped).at(0), "limit of 3 topics");
        const ArmRecording free = armWith(300);
        QVERIFY(free.series.at("topics").back().value > 3 && warningsAbout(free).empty());
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::HierarchiesTest)
#include "hierarchies_test.moc"
