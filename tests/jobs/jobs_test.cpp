#include "jobs/jobs.h"

#include <QTest>

#include <semaphore>

#include "formats/arrays/zip.h"
#include "support/helpers.h"
#include "system/files.h"
#include "system/input_error.h"

namespace tempera {

class JobsTest : public QObject {
    Q_OBJECT

    static bool finishes(const Jobs& jobs) {
        return QTest::qWaitFor([&] { return !jobs.isBusy(); }, 60'000);
    }

private slots:
    void workAndResultsKeepTheirOrder() {
        std::vector<int> worked;
        std::vector<int> heard;
        Jobs jobs;
        for (int job = 0; job < 100; ++job) {
            jobs.enqueue([&worked, job] { return worked.emplace_back(job); },
                         [&heard](int result) { heard.push_back(result); });
        }
        QVERIFY(finishes(jobs));
        QVERIFY(worked.size() == 100 && std::ranges::is_sorted(worked));
        QCOMPARE(heard, worked);
    }

    void aReplacedJobIsStoppedAndNeitherAwaitedNorHeard() {
        std::binary_semaphore gate(0);
        bool wasStopped = false;
        QStringList heard;
        const auto hear = [&](const QString& result) { heard << result; };
        Jobs jobs;
        jobs.replace(
            [&](const std::stop_token& stop) {
                gate.acquire();
                wasStopped = stop.stop_requested();
                return QString("old");
            },
            hear);
        const auto old = jobs.done();
        jobs.replace([] { return QString("new"); }, hear);
        const bool finished = finishes(jobs);
        gate.release();
        old.wait();
        QCoreApplication::processEvents();
        QVERIFY(finished && wasStopped);
        QCOMPARE(heard, QStringList{"new"});
    }

    void cancellingEndsTheReadingOfAnyFile() {
        const Scratch scratch;
        const std::vector zeros(3'000'000, std::uint8_t{0});
        const Array array = Array::of(zeros);
        ZipWriter zip(scratch.path("run"));
        zip.addArray("a", array);
        zip.commit();
        scratch.write("blank", std::string(3'000'000, '\n'));
        for (const bool isZip : {true, false}) {
            std::binary_semaphore gate(0);
            bool wasRead = false;
            Jobs jobs;
            jobs.enqueue([&] {
                gate.acquire();
                isZip ? void(ZipReader(scratch.path("run")).array("a"))
                      : void(readFile(scratch.path("blank"), 1U << 30U));
                wasRead = true;
            });
            const auto reading = jobs.done();
            jobs.cancel();
            gate.release();
            reading.wait();
            QVERIFY(!wasRead);
        }
    }

    void workOutlivesItsOwnerUnheard() {
        bool worked = false;
        bool heard = false;
        {
            const Jobs::Scope scope;
            Jobs jobs;
            jobs.enqueue([&] { worked = true; }, [&] { heard = true; });
        }
        QCoreApplication::processEvents();
        QVERIFY(worked && !heard);
    }

    void aFailureNamesItsSettingAndTheNextJobGoesOn() {
        QStringList heard;
        Jobs jobs;
        connect(&jobs, &Jobs::failed,
                [&](const Failure& failure) { heard << failure.key + ": " + failure.message; });
        jobs.enqueue([] { refuseSetting("seed", "in the work"); });
        jobs.enqueue([] {}, [] { refuse("afterwards"); },
                     [&](const Failure& failure) { heard << failure.message; });
        QVERIFY(finishes(jobs));
        QCOMPARE(heard, (QStringList{"seed: in the work", "afterwards"}));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::JobsTest)
#include "jobs_test.moc"
