#include "data/patterns.h"

#include "support/own_data.h"

// Data made of drawn patterns.
namespace tempera {
namespace {

Settings drawing(const char* patterns, const std::vector<double>& weights = {},
                 const std::vector<double>& noise = {}) {
    return Experiment{{{"data.source", "drawn"},
                       {"data.patterns", patterns},
                       {"data.weights", weights},
                       {"data.noise", noise}}}
        .baseSettings();
}

}  // namespace

class PatternsTest : public QObject {
    Q_OBJECT

private slots:
    void drawnPatternsHaveTheirWeightsAndNoise() {
        const Settings settings = drawing("#./#.; 01 01", {3, 1}, {0, 0.2});
        const auto data = loadData(settings);
        const Rows rows = bitsOf(data->train);
        QCOMPARE(std::ranges::count(data->train.labels, 0), 7500);
        double flips = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (data->train.labels[row] == 0) QCOMPARE(rows[row], "1010");
            for (int pixel = 0; pixel < 4 && data->train.labels[row] == 1; ++pixel)
                flips += rows[row][pixel] == "0101"[pixel] ? 0 : 1;
        }
        VERIFY_NEAR(flips / 10'000, 0.2, 5 * std::sqrt(0.2 * 0.8 / 10'000));
        const std::uint64_t nearlySecond = 0b1110;
        QCOMPARE(data->modeOf({{&nearlySecond, 1}}), 1);
        QVERIFY(drawingIn(Experiment{keysOf(drawingIn(settings))}.baseSettings()) ==
                drawingIn(settings));
        // One pattern is four independent coins.
        VERIFY_NEAR(loadData(drawing("#./#.", {}, {0.2}))->summary.ceiling.value_or(0),
                    4 * (0.2 * std::log(0.2) + 0.8 * std::log(0.8)), 1e-9);

        for (const auto& [bad, cause] : {std::pair(drawing("#./#"), "a row of 1 pixel"),
                                         {drawing("#./.#; ##"), "pattern 2 has 1 row"},
                                         {drawing("#x"), "write # or 1 for on"},
                                         {drawing(" ; "), "there are none"},
                                         {drawing("#; .", {1}), "1 value for 2 patterns"},
                                         {drawing("#; .", {0, 0}), "are all 0"}})
            VERIFY_SAYS(refusalOf([&keys = bad] { loadData(keys); }), cause);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::PatternsTest)
#include "patterns_test.moc"
