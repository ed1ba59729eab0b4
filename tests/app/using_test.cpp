#include "app/program.h"
#include "support/own_data.h"
#include "system/files.h"

namespace tempera {
namespace {

// Two kinds of animal, which every column tells apart; and sequences whose sites 2 and 9 pair up.
constexpr const char* kMakeFiles = R"(
rng = np.random.default_rng(1)
def animals(name, count, blank=False):
  with open(name, 'w') as f:
    f.write('weight,coat,purrs,kind\n')
    for _ in range(count):
      cat = rng.random() < 0.5
      coat = rng.choice(['tabby', '=black'] if cat else ['spotted', '=black'], p=[0.9, 0.1])
      weight = '' if blank else round(rng.normal(4 if cat else 30, 2), 2)
      f.write(f"{weight},{coat},{'yes' if cat else 'no'},{'cat' if cat else 'dog'}\n")
animals('pets.csv', 400); animals('new.csv', 300); animals('gaps.csv', 300, True)
with open('family.fasta', 'w') as f:
  for n in range(600):
    s = list(rng.choice(list('ACGT'), 10)); s[8] = dict(A='T', T='A', C='G', G='C')[s[1]]
    f.write(f">s{n}\n{''.join(s[:6])}\n{''.join(s[6:])}\n")
)";

constexpr const char* kQuick =
    " --set diagnostics.sweeps=0 --set record.every=1000 --set steps=4000 ";

}  // namespace

class UsingTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Program::Result tempera(const QString& line) { return invoke(line, scratch_.path()); }
    QString failureOf(const QString& line) {
        const Program::Result result = tempera(line);
        return result.status == 0 ? QString() : QString::number(result.status) + ' ' + result.err;
    }
    QString check(const QString& code) {
        return python(
            scratch_,
            "import csv\ndef rows(name): return list(csv.DictReader(open(name)))\n" + code);
    }

private slots:
    void initTestCase() {
        QCOMPARE(python(scratch_, kMakeFiles), "");
        QCOMPARE(failureOf("run pets.csv --set model.visible=by-column --set data.label=kind --set "
                           "data.test_share=0.25 "
                           "--set model.hidden=6 --set measure.probe=true --set "
                           "measure.probe_labels=20 --out pets.tempera" +
                           QString(kQuick)),
                 "");
        QCOMPARE(failureOf("export pets.tempera --model --out pets.npz"), "");
        QCOMPARE(failureOf("run family.fasta --set data.identity=0 --set model.hidden=8 --set "
                           "train.weight_decay=0 --out family.tempera" +
                           QString(kQuick)),
                 "");
    }

    void featuresAndScoresFollowTheFormulasFromTheModelFile() {
        QCOMPARE(failureOf("apply pets.npz --data new.csv --what features --out h.npy"), "");
        QCOMPARE(failureOf("apply pets.tempera --data new.csv --what scores --out s.csv"), "");
        QCOMPARE(check(R"(
m = np.load('pets.npz'); r = rows('new.csv'); s2 = np.exp(m['log_variance'])
x = (np.array([[float(q['weight'])] for q in r]) - m['column_mean']) / m['column_sd']
bits = np.array([[q['purrs'] == 'yes'] + [q['coat'] == c for c in ('=black', 'spotted', 'tabby')] for q in r])
a = np.hstack([bits, x / s2]) @ m['weights'].T + m['hidden_bias']
assert list(m['site_sizes']) == [3] and abs(np.load('h.npy') - 1 / (1 + np.exp(-a))).max() < 1e-4
f = ((x - m['visible_bias'][4])**2 / 2 / s2)[:, 0] - bits @ m['visible_bias'][:4] - np.logaddexp(0, a).sum(1)
assert abs(f - [float(q['free_energy']) for q in rows('s.csv')]).max() < 1e-2
)"),
                 "");
        const double mean =
            tempera("evaluate pets.npz --data new.csv --json").json()["log_likelihood"].toDouble();
        QCOMPARE(check(QString("assert abs(np.mean([float(q['log_likelihood']) for q in "
                               "rows('s.csv')]) - %1) < 1e-3")
                           .arg(mean)),
                 "");
    }

    void blanksAreFilledAndRowsClassified() {
        QCOMPARE(tempera("apply pets.npz --data gaps.csv --what fill --set apply.answer=likeliest "
                         "--out f.csv --json")
                     .json()["blanks"],
                 300);
        QCOMPARE(failureOf("apply pets.tempera --data new.csv --what classes --out c.csv"), "");
        QCOMPARE(check(R"(
for given, q in zip(rows('gaps.csv'), rows('f.csv'), strict=True):
  assert q['coat'].lstrip(chr(39)) == given['coat'] and q['purrs'] == given['purrs']
  assert (float(q['weight']) < 17) == (given['kind'] == 'cat')
assert [q['class'] for q in rows('c.csv')] == [q['kind'] for q in rows('new.csv')]
)"),
                 "");
        const QJsonDocument probed = tempera("evaluate pets.tempera --method probe --json").json();
        QCOMPARE(probed["split"], "test");
        QCOMPARE(probed["error_rate"], 0);
        QCOMPARE(probed["error_rate_raw"], 0);
        QVERIFY(tempera("run pets.tempera --json")
                    .arm(0)["metrics"]["probe_error_few_test"]
                    .isDouble());
    }

    void aTableComesBackWithItsOtherColumns() {
        scratch_.write("own.csv",
                       "id,weight,note,coat,purrs,kind\n0071234567890,,\"a, b\",tabby,yes,cat\n"
                       "-2,30.123456789012,=1+1,spotted,,\n");
        QCOMPARE(failureOf("apply pets.npz --data own.csv --what fill --set apply.answer=likeliest "
                           "--out back.csv"),
                 "");
        const QStringList lines =
            asQString(readFile(scratch_.path("back.csv"), 1000)).split("\r\n");
        QCOMPARE(lines.value(0), "id,weight,note,coat,purrs,kind");
        QCOMPARE(lines.value(1).section(',', 0, 0), "0071234567890");
        VERIFY_NEAR(lines.value(1).section(',', 1, 1).toDouble(), 4, 3);
        QCOMPARE(lines.value(1).section(',', 2), "\"a, b\",tabby,yes,cat");
        QCOMPARE(lines.value(2), "-2,30.123456789012,'=1+1,spotted,no,");
    }

    void wholeNumbersComeBackWholeAndDatesAreDoubted() {
        std::string table = "age,height,day\n";
        for (int row = 0; row < 100; ++row)
            table +=
                fmt::format("{},{}.5,May-{}\n", 20 + row * 7 % 50, 150 + row * 3 % 40, row % 40);
        scratch_.write("people.csv", table);
        VERIFY_SAYS(tempera("run people.csv --set model.visible=by-column --set data.label=none "
                            "--out people.tempera" +
                            QString(kQuick))
                        .err,
                    "40 different values");
        QCOMPARE(failureOf("sample people.tempera --count 50 --out drawn.csv"), "");
        QCOMPARE(check("assert all('.' not in q['age'] and '.' in q['height'] for q in "
                       "rows('drawn.csv'))"),
                 "");
    }

    void denoisingMendsAWordThatDoesNotBelong() {
        scratch_.write("odd.csv", "weight,coat,purrs\n30,tabby,no\n4,tabby,no\n");
        QCOMPARE(failureOf("apply pets.npz --data odd.csv --what denoise --out d.csv"), "");
        QCOMPARE(check("assert [(q['coat'], q['purrs']) for q in rows('d.csv')] == [('spotted', "
                       "'no'), ('tabby', 'yes')]"),
                 "");
    }

    void samplesAreInTheDatasTermsAndGetAVerdict() {
        QCOMPARE(failureOf("sample pets.npz --count 333 --out p.csv"), "");
        // Block Gibbs cannot cross from cats to dogs.
        QVERIFY(tempera("sample pets.npz --count 9 --set draw.tempered=false --out p.npy --json")
                    .json()["verdict"] != "looks fine");
        QCOMPARE(
            tempera(
                "sample family.tempera --count 500 --set draw.tempered=true --out q.fasta --json")
                .json()["verdict"],
            "looks fine");
        QCOMPARE(check(R"(
r = rows('p.csv')
assert len(r) == 333 and {q['coat'] for q in r} == {'tabby', 'spotted', chr(39) + '=black'}
assert 2 < np.median([float(q['weight']) for q in r if q['purrs'] == 'yes']) < 6
s = open('q.fasta').read().split()[1::2]
assert len(s) == 500 and all(len(x) == 10 and set(x) <= set('ACGT-') for x in s)
assert np.mean([x[1] + x[8] in ('AT', 'TA', 'CG', 'GC') for x in s]) > 0.8
)"),
                 "");
    }

    void theStrongestCouplingIsThePairAndEveryFigureIsDrawn() {
        QCOMPARE(
            failureOf("export family.tempera --figure contacts --set contacts.as=list --out c.csv"),
            "");
        QCOMPARE(check("assert [q['value'] for q in rows('c.csv')[:2]] == ['2', '9']"), "");
        QCOMPARE(
            failureOf(
                "export family.tempera --figure logos,contacts,components,samples --out family.py"),
            "");
        QCOMPARE(
            failureOf(
                "export pets.tempera --figure probe,likelihood-and-error,samples --out pets.py"),
            "");
        QCOMPARE(failureOf("export pets.tempera --samples --out last.csv"), "");
        QCOMPARE(
            check(
                "import runpy\nfor name in 'family.py', 'pets.py': runpy.run_path(name)\n"
                "assert list(rows('last.csv')[0]) == ['step', 'chain', 'weight', 'coat', 'purrs']"),
            "");
    }

    void everyMethodLearnsAMixedTableAndContinuesBitForBit() {
        for (const QString method : {"cd", "pcd", "fpcd", "pt", "tempered-transitions", "exact"}) {
            const QString run =
                "run pets.csv --set model.visible=by-column --set steps=300 --set model.hidden=4 "
                "--set record.every=100 "
                "--set diagnostics.sweeps=50 --json --set train.method=" +
                method;
            const Program::Result whole = tempera(run);
            const QJsonArray curve = whole.arm(0)["series"]["log_likelihood"]["value"].toArray();
            QVERIFY2(curve.last().toDouble() > curve.first().toDouble() + 0.5,
                     qPrintable(method + whole.err));
            QCOMPARE(failureOf(run + " --until 100 --out half.tempera"), "");
            QCOMPARE(tempera("run half.tempera --json").arm(0)["metrics"], whole.arm(0)["metrics"]);
        }
    }

    void aStackIsTrainedSavedScoredAndSampled() {
        scratch_.write("two.toml",
                       "steps = 200\n[[arm]]\nname = 'low'\n[[arm]]\nname = 'high'\nmodel = { "
                       "below = 'low', hidden = 3 }");
        const Program::Result run = tempera("run two.toml --out two.tempera --json");
        QCOMPARE(failureOf("export two.tempera --model --arm high --out high.npz"), "");
        QCOMPARE(failureOf("export two.tempera --model --arm low --out low.npz"), "");
        const QJsonDocument scored =
            tempera("evaluate high.npz --data four-modes --method exact --json").json();
        VERIFY_NEAR(scored["log_likelihood_bound"].toDouble(),
                    run.arm(1)["metrics"]["log_likelihood"].toDouble(), 1e-9);
        QCOMPARE(failureOf("run two.tempera --set steps=300"), "");
        QCOMPARE(failureOf("sample high.npz --count 5 --out down.npy"), "");
        QCOMPARE(failureOf("run high.npz --set steps=20"), "");
        scratch_.write("three.toml", "steps = 50\nmodel.below = 'high.npz'");
        QCOMPARE(failureOf("run three.toml --out three.tempera"), "");
        QCOMPARE(failureOf("evaluate three.tempera"), "");
        QCOMPARE(check("assert np.load('down.npy').shape == (5, 16)\n"
                       "assert (np.load('high.npz')['below1/weights'] == "
                       "np.load('low.npz')['weights']).all()"),
                 "");
        VERIFY_SAYS(failureOf("run two.toml --arm-set low model.below=high"),
                    "would stand on itself");
    }

    void whatCannotBeDoneIsRefusedByCause_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* line, const char* cause) {
            QTest::newRow(cause) << QString(line) << QString(cause);
        };
        scratch_.write("narrow.csv", "1,2\n3,4\n");
        scratch_.write("fur.csv", "weight,coat,purrs\n3,ginger,no\n");
        scratch_.write("ragged.fasta", ">a\nACGT\n>b\nACG\n");
        scratch_.write("letter.fasta", ">a\nACGTACGTAE\n");
        scratch_.write("flat.csv", "a,b\n1.5,7\n2.5,7\n0.1,7\n");
        add("apply pets.npz --data narrow.csv --what scores --out x.csv", "this file has 2");
        add("apply pets.npz --data fur.csv --what scores --out x.csv", "ginger");
        add("apply pets.npz --data gaps.csv --what scores --out x.csv", "missing");
        add("apply pets.npz --data new.csv --what scores --out new.csv", "is an input");
        add("apply pets.npz --data new.csv --what scores --out x.xlsx", ".csv or .npy");
        add("apply family.tempera --data letter.fasta --what scores --out x.csv",
            "not among the letters");
        add("run ragged.fasta", "align the sequences");
        add("run flat.csv --as data --set model.visible=gaussian", "is constant");
        add("run family.fasta --set train.method=async", "only binary units");
        add("evaluate family.tempera --method parzen", "Parzen");
        add("evaluate family.tempera --method probe", "needs labels");
        add("export pets.tempera --model --sklearn --out x.npz", "scikit-learn");
    }
    void whatCannotBeDoneIsRefusedByCause() {
        QFETCH(const QString, line);
        QFETCH(const QString, cause);
        const Program::Result result = tempera(line);
        VERIFY_SAYS(result.err, cause);
        QCOMPARE(result.status, 2);
        QVERIFY(!exists(scratch_.path("x.csv")));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::UsingTest)
#include "using_test.moc"
