#include <rapidcheck.h>

#include "numeric/range.h"
#include "record/history.h"
#include "record/recording.h"
#include "record/report.h"
#include "support/helpers.h"

namespace tempera {

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void aThinnedTrackIsEvenAndKeepsItsEnds() {
        QVERIFY(rc::check([] {
            const int count = *rc::gen::inRange(2, 400);
            Series track;
            Step stride = 1;
            for (int step = 0; step < count; ++step) {
                track.add(step, step, true);
                if (*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 60)) == 0) {
                    if (track.kept() > 1) stride *= 2;
                    track.thin();
                }
            }
            RC_ASSERT(track.kept() == divideRoundingUp<Step>(count, stride));
            for (int index = 0; index < track.kept(); ++index)
                RC_ASSERT(track[index].step == index * stride);
            RC_ASSERT(track.back().step == count - 1);
        }));
    }

    void aPassingEntryGivesWayAndACopyStays() {
        Series track;
        track.add(10, 1, true);
        track.add(13, 2, false);
        const Series copy = track;
        track.add(20, 3, true);
        QCOMPARE(track.size(), 2);
        QCOMPARE(track.at(19)->step, 10);
        QCOMPARE(copy.at(kLatest)->step, 13);
        QVERIFY(!track.at(9));
    }

    void theBudgetThinsPicturesBeforeCurves() {
        Recording recording{.arms = {{}}};
        for (Step step = 0; step <= 1000; ++step) {
            recording.arms[0].add({.step = step,
                                   .lasting = true,
                                   .values = {{"curve", 1.0}},
                                   .frames = {{"picture", Array::of(std::vector<float>(25'000))}}});
            recording.fitInto(2e6);
        }
        const Frames& pictures = recording.arms[0].frames["picture"];
        QVERIFY(pictures.size() >= 10 && pictures.size() <= 20);
        QCOMPARE(pictures[0].step, 0);
        QCOMPARE(pictures.back().step, 1000);
        QCOMPARE(recording.arms[0].series["curve"].size(), 1001);
    }

    void aHistoryHoldsTheNewestInOrder() {
        History<std::int64_t> history(3, {2});
        QCOMPARE(history.toTensor().shape, (Array::Shape{0, 2}));
        QVERIFY(history.toTensor().values.empty());
        for (std::int64_t entry = 1; entry <= 5; ++entry) std::ranges::fill(history.next(), entry);
        QCOMPARE(history.toTensor().shape, (Array::Shape{3, 2}));
        QCOMPARE(history.toTensor().values, (std::vector<std::int64_t>{3, 3, 4, 4, 5, 5}));
    }

    void aStateOfAnotherSizeIsRefused() {
        History<float> longer(4, {2});
        History<float> shorter(3, {2});
        const State state = stateOf(longer);
        VERIFY_SAYS(refusalOf([&] { shorter.archive(Archive::restoring(state)); }),
                    "values is missing or does not fit");
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::RecordingTest)
#include "recording_test.moc"
