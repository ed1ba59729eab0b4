#include "kinds/topics/corpus_settings.h"

#include "formats/corpora/corpus_file.h"
#include "formats/corpora/plain_text.h"
#include "kinds/topics/corpora.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

const TextKey kVocabulary({.key = "target.vocabulary",
                           .label = "Vocabulary",
                           .type = SettingType::Source,
                           .automatic = "the one beside it",
                           .help = "For a corpus of counts: its words, one to a line.",
                           .applies = std::not_fn(hasBuiltInCorpus)});

const TextKey kStopWords({.key = "target.stop_words",
                          .label = "Stop words",
                          .type = SettingType::Source,
                          .fallback = "english",
                          .choices = {{"english", "English"}, {"none", "None"}},
                          .help = "Words to leave out: a built-in list, or a file of them.",
                          .applies = std::not_fn(hasBuiltInCorpus)});

WordSet stopWordsOf(const Settings& settings) {
    const std::string& chosen = settings[kStopWords];
    if (chosen == "none") return {};
    if (chosen != "english") return wordsInFile(asPath(chosen));
    // Prose never gives words of one letter, but a vocabulary can.
    WordSet words = wordsInFile(resourceFolder() / "data/stop-words.txt");
    words.insert({"a", "i"});
    return words;
}

}  // namespace

const TextKey kCorpus(
    {.key = "target.corpus",
     .label = "Corpus",
     .type = SettingType::Source,
     .fallback = "rows-and-columns",
     .choices = {{"rows-and-columns", "Rows, columns"}},
     .help = "Documents whose topics are the rows and columns of a grid; or LDA-C, UCI "
             "bag-of-words, a document to a line, or a folder of text files.",
     .common = true,
     .takesFolder = true});

const Key<double> kHeldOutShare(
    {.key = "target.held_out",
     .label = "Share held out",
     .fallback = 0.1,
     .least = 0.001,
     .most = 0.9,
     .help = "Of the tokens, for the perplexity. They are the same for every seed."});

Keys corpusKeys() {
    return {kCorpus, kVocabulary, kStopWords};
}

bool hasBuiltInCorpus(const Settings& settings) {
    return settings[kCorpus] == "rows-and-columns";
}

Corpus corpusOf(const Settings& settings, const std::stop_token& stop) {
    if (hasBuiltInCorpus(settings)) return rowsAndColumnsCorpus();
    const WordSet stopWords = blaming(kStopWords, [&] { return stopWordsOf(settings); });
    return blaming(kCorpus, [&] {
        return readCorpus(asPath(settings[kCorpus]),
                          asPath(settings.find(kVocabulary).value_or("")), stopWords, stop);
    });
}

}  // namespace tempera
