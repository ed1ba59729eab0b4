#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/chains/chain_files.h"
#include "support/own_data.h"

// What samplers write besides their draws, and how they lay those out.
namespace tempera {
namespace {

// Draws of which no two are alike, and which show their chain.
double drawOf(int chain, int draw) {
    return 100 * chain + (draw * 7 % 23) + 0.5;
}

std::vector<std::vector<double>> drawsOf(int chains, int draws, int first = 0) {
    std::vector<std::vector<double>> all(chains);
    for (int chain = 0; chain < chains; ++chain) {
        for (int draw = first; draw < draws; ++draw) all[chain].push_back(drawOf(chain, draw));
    }
    return all;
}

// In `row`, {0} is the chain, {1} the draw, {2} its value, {3} the row and {4} a flag that is 1 in
// the first five draws.
std::string tableOf(const std::string& header, const std::string& row, int chains,
                    bool areInterleaved = false) {
    constexpr int kDraws = 20;
    std::string text = header + '\n';
    for (int line = 0; line < chains * kDraws; ++line) {
        const int chain = areInterleaved ? line % chains : line / kDraws;
        const int draw = areInterleaved ? line / chains : line % kDraws;
        text += fmt::format(fmt::runtime(row + '\n'), chain, draw, drawOf(chain, draw), line,
                            draw < 5 ? 1 : 0);
    }
    return text;
}

QString namesIn(const ChainSet& set) {
    QStringList names;
    for (const ChainVariable& variable : set.variables) names << asQString(variable.name);
    return names.join(' ');
}

std::string joined(const std::vector<std::string>& sentences) {
    return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace

class ChainConventionsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    ChainSet read(const std::string& text, const ChainOptions& options = {}) {
        return readChains({scratch_.write(text)}, options);
    }

private slots:
    void whateverTellsTheChainsApartIsNoVariable() {
        for (const std::string& text :
             {tableOf("Iteration\tReplicate_ID\tx", "{3}\t{0}\t{2}", 3, true),
              tableOf("walker,x", "{0},{2}", 3, true), tableOf("x,group", "{2},{0}", 3),
              tableOf("start,x", "from {0},{2}", 3), tableOf(",x", "{1},{2}", 3),
              tableOf("step,x", "{1},{2}", 3), tableOf("chain,x,Remarks", "{0},{2},checked", 3),
              tableOf("Iteration,Chain,Parameter,value", "{1},{0},x,{2}", 3)}) {
            const ChainSet set = read(text);
            QCOMPARE(namesIn(set), "x");
            QCOMPARE(set.variables[0].chains, drawsOf(3, 20));
            QCOMPARE(joined(set.warnings), "");
        }
    }

    void aColumnThatMayBeTheChainIsDoubtedUntilItIsSettled() {
        const std::string text = tableOf("batch,x", "{0},{2}", 2) + "1,7.25\n";
        VERIFY_SAYS(joined(read(text).warnings), "batch may tell chains apart");
        for (const char* column : {"Batch", "0"})
            QCOMPARE(read(text, {column}).variables.at(0).chains.size(), 2U);
        QCOMPARE(namesIn(read(text, {"none"})), "batch x");
        QCOMPARE(joined(read(text, {"none"}).warnings), "");
        VERIFY_SAYS(refusalOf([&] { read(text, {"bacth"}); }), "has no column \"bacth\"");
    }

    void chainsMayLieSideBySideOrInALongTable() {
        const ChainSet wide = read("chain10.a,chain2.a,b.chain2,b.chain10\n1.5,2.5,3.5,4.5\n");
        QCOMPARE(namesIn(wide), "a b");
        QCOMPARE(wide.variables[1].chains, (std::vector<std::vector<double>>{{3.5}, {4.5}}));
        QCOMPARE(wide.variables[0].chains, (std::vector<std::vector<double>>{{2.5}, {1.5}}));
        VERIFY_SAYS(joined(read("chain1,chain2,y\n1.5,2.5,3.5\n").warnings), "but not all");

        const ChainSet tall =
            read("iter,chain,variable,value\n1,1,a,1\n1,1,b,2\n2,1,b,4\n2,1,a,3\n");
        QCOMPARE(namesIn(tall), "a b");
        QCOMPARE(tall.variables[1].chains.at(0), (std::vector<double>{2, 4}));
    }

    void countersAndStatisticsOfSamplersAreLeftOut() {
        QCOMPARE(namesIn(read(tableOf("[ID: 17]\nGen\tLnL\tTL", "{1}00\t-{2}\t{2}", 1))), "LnL TL");
        QCOMPARE(namesIn(read("# BEAST\nstate\tprior\n0\t1.5\n1000\t2.5\n1500\t2\n")), "prior");
        QCOMPARE(namesIn(read(tableOf("x,tick", "{2},{1}", 1))), "x");
        QCOMPARE(namesIn(read(tableOf("state,step_size", "{4},{2}", 1))), "state step_size");

        const ChainSet turing =
            read(tableOf("iteration,chain,m,lp,n_steps,step_size,numerical_error",
                         "{1},{0},{2},-{2},3,0.5,{4}", 2));
        QCOMPARE(namesIn(turing), "m lp");
        QCOMPARE(turing.divergences, 10);
    }

    void inAFileOfStanOnlyItsOwnNamesAreSpecial() {
        const ChainSet set =
            read(tableOf("# stan_version_major = 2\nlp__,n_divergent__,d_raw,iter,chain",
                         "-{2},{4},{2},{1},{4}", 1));
        QCOMPARE(namesIn(set), "lp__ d_raw iter chain");
        QCOMPARE(set.variables[1].chains, drawsOf(1, 20));
        QCOMPARE(set.divergences, 5);
        VERIFY_SAYS(refusalOf([&] {
                        read("# stan_version_major=2\n# algorithm=meanfield\nlp__,mu\n0,1.5\n");
                    }),
                    "variational");

        const Scratch folder;
        folder.write("out_1.csv", "lp__,mu\n-1,0.5\n");
        folder.write("out-diagnostic_1.csv", "lp__,mu,p_mu,g_mu\n-1,9.5,1,1\n");
        QCOMPARE(namesIn(readChains({folder.path()})), "lp__ mu");
        VERIFY_SAYS(joined(readChains({folder.path()}).notes), "diagnostic file");
    }

    void warmUpIsLeftOutHoweverItIsMarked() {
        QCOMPARE(read(tableOf("chain,draw,warmup,x", "{0},{1},{4},{2}", 2)).variables.at(0).chains,
                 drawsOf(2, 20, 5));
        QCOMPARE(read("# save_warmup=0\nlp__,mu\n1,9\n# Adaptation terminated\n2,3\n")
                     .variables.at(1)
                     .chains.at(0),
                 std::vector{3.0});
        const std::string plain = tableOf("chain,x", "{0},{2}", 2);
        for (const double warmUp : {5.0, 0.25})
            QCOMPARE(read(plain, {.warmUp = warmUp}).variables.at(0).chains, drawsOf(2, 20, 5));
        VERIFY_SAYS(refusalOf([&] { read(plain, {.warmUp = 20}); }), "leaves nothing");
    }

    void rowsCountAsOftenAsTheirWeight() {
        const ChainSet set = read("#weight minuslogpost x\n3 0.1 1.5\n2 0.2 2.5\n");
        QCOMPARE(namesIn(set), "minuslogpost x");
        QCOMPARE(set.variables[1].chains.at(0), (std::vector{1.5, 1.5, 1.5, 2.5, 2.5}));
        VERIFY_SAYS(refusalOf([&] { read("#weight minuslogpost\n0.3 0.1\n"); }),
                    "no count of repeats");
        VERIFY_SAYS(refusalOf([&] { read("#weight minuslogpost\n1e12 0.1\n"); }), "the limit");
        VERIFY_SAYS(joined(read("weight,x\n0.3,0.1\n0.4,0.2\n").warnings),
                    "If it weights the rows");
        VERIFY_SAYS(joined(read("2 0.1 1.5\n1 0.2 2.5\n").warnings), "V1 may be a weight");
    }

    void copiesOfAChainCountOnce() {
        const std::string text = tableOf("x", "{2}", 1);
        const ChainSet set =
            readChains({scratch_.write(text), scratch_.write(text), scratch_.write(text)});
        QCOMPARE(set.variables.at(0).chains, drawsOf(1, 20));
        VERIFY_SAYS(joined(set.warnings), "2 chains with the same draws");
    }

    void theAxesOfArraysAreFound() {
        QCOMPARE(python(scratch_, R"(
x = 100 * np.arange(3)[:, None] + np.arange(20) * 7 % 23 + .5
np.save('chains', x); np.save('columns', x.T); np.savez('named', mu=np.asfortranarray(x))
np.save('steps', np.stack([-x.T, x.T], 2)); np.savez('both', lp=x.T, p=x.T[..., None])
with h5py.File('emcee.h5', 'w') as f:
  g = f.create_group('fit'); g.attrs.update(nwalkers=3, iteration=20)
  g['chain'] = np.concatenate([np.stack([-x.T, x.T], 2), np.zeros((9, 3, 2))])
with h5py.File('arviz.nc', 'w') as f:
  g = f.create_group('posterior')
  for name, values in dict(chain=range(3), draw=range(20), g=[7, 8]).items():
    g[name] = list(values); g[name].make_scale(name)
  g['t'] = np.stack([-x.T, x.T]); g['u'] = [1., 2.]; g['u'].dims[0].attach_scale(g['g'])
  for axis, name in enumerate(['g', 'draw', 'chain']): g['t'].dims[axis].attach_scale(g[name])
)"),
                 "");
        for (const auto& [file, names] : {std::pair("chains.npy", "x"),
                                          {"named.npz", "mu"},
                                          {"steps.npy", "x[0] x[1]"},
                                          {"both.npz", "lp p[0]"},
                                          {"emcee.h5", "x[0] x[1]"},
                                          {"arviz.nc", "t[7] t[8]"}}) {
            const ChainSet set = readChains({scratch_.path(file)});
            QCOMPARE(namesIn(set), names);
            QCOMPARE(set.variables.back().chains, drawsOf(3, 20));
        }
        VERIFY_SAYS(joined(readChains({scratch_.path("columns.npy")}).warnings),
                    "If its columns are chains");
        QCOMPARE(readChains({scratch_.path("columns.npy")}, {"1"}).variables.at(0).chains,
                 drawsOf(3, 20));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ChainConventionsTest)
#include "chain_conventions_test.moc"
