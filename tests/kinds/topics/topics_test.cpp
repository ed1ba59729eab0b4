#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "formats/corpora/corpus_file.h"
#include "kinds/gibbs/samplers/sampler.h"
#include "kinds/topics/corpora.h"
#include "kinds/topics/top_words.h"
#include "kinds/topics/topic_chain.h"
#include "support/helpers.h"
#include "support/oracle.h"
#include "system/paths.h"

namespace tempera {
namespace {

using Texts = std::vector<std::string>;

// Each document's words in alphabetical order.
Texts inWords(const Corpus& corpus) {
    Texts documents;
    for (int document = 0; document < corpus.documents.count(); ++document) {
        std::multiset<std::string> words;
        for (int token = corpus.documents.starts[document];
             token < corpus.documents.starts[document + 1]; ++token)
            words.insert(corpus.vocabulary[corpus.documents.words[token]]);
        std::string& text = documents.emplace_back();
        for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
    }
    return documents;
}

// The collapsed joint, as a product of the urn's draws.
double weightOf(const Documents& documents, const LdaShape& shape, unsigned assignment) {
    std::map<std::pair<int, unsigned>, int> ofDocument;
    std::map<std::pair<std::uint32_t, unsigned>, int> ofWord;
    std::array<int, 2> totals{};
    double weight = 1;
    for (int document = 0; document < documents.count(); ++document) {
        for (int token = documents.starts[document]; token < documents.starts[document + 1];
             ++token) {
            const unsigned topic = assignment >> token & 1U;
            weight *= (ofDocument[{document, topic}]++ + shape.alpha) *
                      (ofWord[{documents.words[token], topic}]++ + shape.beta) /
                      (totals[topic]++ + shape.words * shape.beta);
        }
    }
    return weight;
}

Experiment topicModel(const std::string& toml) {
    return parseExperiment("kind = 'async'\n" + toml +
                           "\n[target]\nname = 'lda'\ntopic_prior = 1\nword_prior = 0.1");
}

}  // namespace

class TopicsTest : public QObject {
    Q_OBJECT

private slots:
    void oneWorkerSamplesTheExactPosteriorAndTwoDoNot() {
        const Documents documents{{0, 0, 1, 0, 2}, {0, 3, 5}};
        const LdaShape shape{3, 2, 0.7, 0.2};
        std::vector<double> law(32);
        for (unsigned assignment = 0; assignment < 32; ++assignment)
            law[assignment] = weightOf(documents, shape, assignment);
        const double total = std::reduce(law.begin(), law.end());
        for (double& weight : law) weight /= total;
        const auto scoreOf = [&](const GibbsOptions& options, const Delays& delays = {}) {
            TopicChain chain(documents, std::make_unique<TopicModel>(shape), 1);
            chain.setSampler(options, delays);
            oracle::Averages visits(32, 400);
            for (int sweep = 0; sweep < 20'000; ++sweep) {
                chain.advance(1);
                unsigned assignment = 0;
                for (unsigned token = 0; token < 5; ++token)
                    assignment |= unsigned{chain.topics[token]} << token;
                visits.addIndicator(assignment);
            }
            return visits.worstScore(law);
        };
        VERIFY_BELOW(scoreOf({.timing = GibbsOptions::Sequential}), oracle::kMostStandardErrors);
        VERIFY_BELOW(scoreOf({.workers = 2}, {.bins = {1}}), oracle::kMostStandardErrors);
        QVERIFY(scoreOf({.timing = GibbsOptions::Synchronous, .workers = 2}) >
                2 * oracle::kMostStandardErrors);
    }

    void heldOutProbabilitiesFollowTheFormula() {
        const Documents training{{0, 0, 1}, {0, 3}};
        const LdaShape shape{2, 2, 0.5, 0.25};
        const std::vector<Topic> topics{0, 0, 1};
        std::vector<double> both;
        addHeldOutProbabilities({training, {{0, 1}, {0, 2}}}, {0, 1}, topics, {shape, {}},
                                {shape, training.words, topics}, both);
        VERIFY_NEAR(both[0], 2.5 / 4 * 2.25 / 2.5 + 1.5 / 4 * 0.25 / 1.5, 1e-12);
        VERIFY_NEAR(both[0] + both[1], 1, 1e-12);
    }

    void countsAlwaysEqualARecountAndMergedThreadsTheSimulation() {
        using enum GibbsOptions::Timing;
        const Documents documents = rowsAndColumnsCorpus().documents;
        const LdaShape shape{25, 6};
        std::vector<std::vector<Topic>> results;
        for (const GibbsOptions& options : std::vector<GibbsOptions>{
                 {.timing = Synchronous, .workers = 3},
                 {.timing = Synchronous, .workers = 3, .transport = Transport::Threads},
                 {.workers = 7},
                 {.workers = 3, .transport = Transport::Threads}}) {
            TopicChain chain(documents, std::make_unique<TopicModel>(shape), 2);
            chain.setSampler(options, {.most = options.workers == 7 ? 20 : 0});
            chain.advance(3);
            QCOMPARE(chain.counts.cells(),
                     TopicCounts(shape, documents.words, chain.topics).cells());
            QCOMPARE(chain.staleness.count(),
                     options.isReal() && options.isAsynchronous() ? 3 * 3 * 4 : 0);
            results.push_back(chain.topics);
        }
        QVERIFY(results[0] == results[1] && results[1] != results[2]);
    }

    void workersFindTheRowsAndColumns() {
        const Experiment experiment =
            topicModel("steps = 200\nsampler.workers = 10\ndiagnostics.every = 200");
        const ArmRecording arm = finished(experiment).recording.arms[0];
        std::set<char> lines;
        for (const Texts& words : topWordsIn(*arm.frameAt(frames::kTopWords, kLatest))) {
            for (const int place : {0, 1}) {
                const auto isOnLine = [&](const std::string& word) {
                    return word[place] == words[0][place];
                };
                if (std::all_of(words.begin(), words.begin() + 5, isOnLine))
                    lines.insert(words[0][place]);
            }
        }
        // A chain may join two lines and split a third for a long time.
        QVERIFY(lines.size() >= 8);
        const double perplexity = arm.series.at("perplexity").back().value;
        QVERIFY(perplexity < 25 && perplexity < arm.series.at("sample_perplexity").back().value);
    }

    void aRunContinuesBitForBit() {
        const Scratch scratch;
        const Experiment experiment =
            topicModel("steps = 8\nsampler = { workers = 1000, delay = [0, 3] }");
        writeRun(finished(experiment, 1, 5), scratch.path("half.tempera"));
        const Recording whole = finished(experiment).recording;
        QCOMPARE(whole.arms[0].settings[kWorkers], 500);
        QCOMPARE(
            firstDifference(runToEnd(readRun(scratch.path("half.tempera")), 1).recording, whole),
            "");
        VERIFY_SAYS(refusalOf([] { prepareRun(topicModel("sampler.method = 'async-mh'")); }),
                    "no MH correction");
    }

    void everyFormOfACorpusReadsTheSame() {
        const Scratch scratch;
        for (const char* folder : {"ldac", "uci", "texts", "texts/.git"})
            create_directory(scratch.path(folder));
        scratch.write("ldac/vocab.txt", "\xEF\xBB\xBFthe\r\ncafé\r\nmilk\r\nøl\r\n\r\n");
        scratch.write("ldac/a.dat", "3 0:1 1:2 2:1\r\n0\r\n2  3:1\t2:1");
        scratch.write("uci/vocab.a.txt", "the\ncafé\nmilk\nøl\n");
        scratch.write("uci/docword.a.txt", "3\n4\n5\n3 4 1\n1 1 1\n1 2 2\n1 3 1\n3 3 1\n");
        scratch.write("lines.txt", "The CAFÉ's milk, 2 café!\n\nMilk\xE2\x80\x94\xC3\x98l\n");
        scratch.write("texts/1.txt", "The caf\xE9\nmilk caf\xE9");
        scratch.write("texts/2.txt", "");
        scratch.write("texts/3.txt", "milk øl");
        for (const char* other : {"texts/README", "texts/.git/x.txt", "texts/cover.jpg"})
            scratch.write(other, "not these");
        for (const char* name :
             {"ldac/a.dat", "ldac", "uci/docword.a.txt", "uci", "lines.txt", "texts"}) {
            const Corpus corpus = readCorpus(scratch.path(name), {}, {"the"});
            QCOMPARE(inWords(corpus), (Texts{"café café milk", "milk øl"}));
            QCOMPARE(corpus.notes.back(), "It leaves out 1 empty document.");
        }
        VERIFY_SAYS(readCorpus(scratch.path("texts"), {}, {}).notes[1], "Windows-1252, in 1.txt");
        QCOMPARE(inWords(readCorpus(scratch.write("bare.dat", "1 7:2"), {}, {})), Texts{"#7 #7"});
    }

    void badCorporaAreRefusedByCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto add = [](const QString& text, const char* cause) {
            QTest::newRow(cause) << text << QString(cause);
        };
        add("1 0:1\n1 2:1",
            "line 2: the word id 2 is outside the vocabulary, whose 2 words run from 0");
        add("3 0:1 1:1", "promises 3 words and lists 2");
        add("2 0:1 1", "is not written as id:count");
        add("2 0:1 1:-4", "\"-4\" is not a count");
        add("2 0:1 1:100000000", "passes the limit of 100,000,000 tokens");
        add("1\n2\n1\n1 0 1", "the word id 0 is outside");
        add("1\n3\n1\n1 1 1", "it has 3 words, and the vocabulary 2");
        add("1\n2\n2\n1 1 1", "ends after 1 of its 2 counts");
        add("1\n2\n1\n2 1 1", "is not a document's number");
        add("and the of it", "has no words, stop words aside");
        add("1 0:1", "too few both to learn from");
    }
    void badCorporaAreRefusedByCause() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const Scratch scratch;
        scratch.write("vocab.txt", "milk\ntea\n");
        Experiment experiment = topicModel("");
        experiment.set("target.corpus", asText(scratch.write("corpus", text.toStdString())));
        VERIFY_SAYS(refusalOf([&] { prepareRun(experiment); }), cause);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::TopicsTest)
#include "topics_test.moc"
