#include "kinds/identity.h"

#include <fmt/format.h>

#include "formats/corpora/corpus_file.h"
#include "kinds/rbm/model/model_file.h"
#include "support/own_data.h"
#include "system/text.h"

namespace tempera {
namespace {

// "data", or "chains or data" if that is in doubt, or else the refusal.
QString kindOfFile(const std::filesystem::path& path) {
    std::string kind;
    const std::string refusal = refusalOf([&] {
        const Identity identity = identify(asText(path));
        kind = namesOf(identity.kind).name;
        if (identity.rival) kind += fmt::format(" or {}", namesOf(*identity.rival).name);
    });
    return asQString(kind.empty() ? refusal : kind);
}

constexpr const char* kProse =
    "The people govern the nation, and liberty guards the union.\nSo they said\n";
constexpr const char* kLdaC = "2 0:1 2:3\n1 1:2\n";
constexpr const char* kUci = "2\n3\n3\n1 1 1\n1 3 3\n2 2 2\n";

}  // namespace

class IdentityTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void textIsToldByItsContent() {
        for (const auto& [text, kind] : std::vector<std::pair<const char*, const char*>>{
                 {"alcohol,ash,hue,target\n14.2312,2.4311,1.0412,0\n", "data"},
                 {"alcohol,ash,hue,proline\n14.23,2.43,1.04,1065\n", "data or chains"},
                 {"mu,tau\n0.123456,1.654321\n", "chains or data"},
                 {"color=red,color=blue,size=big,size=small\n0,1,1,1\n", "data"},
                 {"[ID: 1000000001]\nGen\tLnL\tTL\n0\t-899.6\t2.1\n", "chains"},
                 {"Iteration\tReplicate_ID\trate\n0\t0\t0.3\n", "chains"},
                 {"[train]  # a, b\nk = 2\n", "experiment"},
                 {"data.weights = [\n1,\n2]\n", "experiment"},
                 {kProse, "corpus"},
                 {kUci, "corpus"},
                 {"2 0:1.0 2:3.0\n", "corpus"},
                 {"red\tround\nblue\tsquare\nred\tsquare\n", "data"}}) {
            QCOMPARE(kindOfFile(scratch_.write(text)), kind);
        }
    }

    void aFolderIsWhatMostOfItsFilesAre() {
        const Scratch folders;
        for (const char* name : {"speeches/a", "speeches/b", "ap/ap.txt"})
            folders.write(name, kProse);
        folders.write("ap/ap.dat", kLdaC);
        folders.write("kos/docword.kos.txt", kUci);
        for (const char* name : {"ap/vocab.txt", "kos/vocab.kos.txt"})
            folders.write(name, "fig\nkiwi\nlime\n");
        for (const char* name : {"speeches", "ap", "kos"}) {
            QCOMPARE(kindOfFile(folders.path(name)), "corpus");
            QCOMPARE(readCorpus(folders.path(name), {}, {}).documents.count(), 2);
        }
        for (const char* name : {"ap", "kos"}) {
            const Corpus corpus = readCorpus(folders.path(name), {}, {});
            QCOMPARE(corpus.vocabulary, (Rows{"fig", "kiwi", "lime"}));
            QCOMPARE(corpus.documents.words, (std::vector<std::uint32_t>{0, 2, 2, 2, 1, 1}));
        }
    }

    void wordsAreWholeAndHaveOneSpelling() {
        QCOMPARE(wordsIn("e\u0301le\u0300ve \u00C9l\u00E8ve"), Rows(2, "\u00E9l\u00E8ve"));
        QCOMPARE(wordsIn("स्कूल, बाज़ार।").size(), 2U);
        QCOMPARE(wordsIn("स्कूल").at(0), "स्कूल");
        QCOMPARE(wordsIn("学校 it's x-ray mp3"), (Rows{"学", "校", "it", "ray", "mp"}));
    }

    void aModelIsKnownUnderOtherNames() {
        QCOMPARE(python(scratch_, R"(
w, h, v = np.arange(6.).reshape(2, 3), np.array([7., 8]), np.array([.5, 1, 2])
np.savez('ours', weights=w, hidden_bias=h, visible_bias=v); np.savez('theirs', W=w, hbias=h, vbias=v)
io.savemat('hinton.mat', dict(vishid=w.T, hidbiases=h, visbiases=v))
np.savez('square', W=w[:, :2], hbias=h, vbias=h)
np.savez('weighted', X=a, y=np.arange(7), weights=np.ones(7))
)"),
                 "");
        for (const char* name : {"ours.npz", "theirs.npz", "hinton.mat"}) {
            QCOMPARE(kindOfFile(scratch_.path(name)), "model");
            QVERIFY(stateOfModel(readModel(scratch_.path(name))) ==
                    stateOfModel(readModel(scratch_.path("ours.npz"))));
        }
        VERIFY_SAYS(refusalOf([&] { readModel(scratch_.path("square.npz")); }), "which way round");
        QCOMPARE(kindOfFile(scratch_.path("weighted.npz")), "data");
    }

    void whatIsNotReadIsRefusedByItsTrueName() {
        QCOMPARE(python(scratch_, R"(
import bz2, pickle, tarfile, zipfile
for name, member in dict(book='xl/workbook.xml', tensors='archive/data.pkl').items():
  with zipfile.ZipFile(name, 'w') as z: z.writestr(member, 'x')
open('pickled', 'wb').write(pickle.dumps([1])); open('packed', 'wb').write(bz2.compress(b'1,0'))
with tarfile.open('tape', 'w:gz') as t: t.add('packed')
open('weka', 'w').write('% Toy\n@RELATION toy\n@data\n0,1\n')
)"),
                 "");
        for (const auto& [file, name] : {std::pair("book", "Excel workbook"),
                                         {"tensors", "PyTorch"},
                                         {"pickled", "pickle"},
                                         {"packed", "bzip2"},
                                         {"tape", "tar archive"},
                                         {"weka", "ARFF"}}) {
            const std::filesystem::path path = scratch_.path(file);
            VERIFY_SAYS(kindOfFile(path), name);
            VERIFY_SAYS(refusalOf([&] { ownData(path); }), name);
        }
        VERIFY_SAYS(refusalOf([&] {
                        ownData(scratch_.write("1\t5\t3\t859577348\n60\t7\t1\t869449190\n"));
                    }),
                    "list of ratings");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::IdentityTest)
#include "identity_test.moc"
