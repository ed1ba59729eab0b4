#include "app/program.h"

namespace tempera {

// What the lessons say will happen does, with their own seeds and others.
class ClaimsTest : public QObject {
    Q_OBJECT

private slots:
    void everyClaimHolds_data() {
        QTest::addColumn<QString>("name");
        for (const QJsonValue lesson : invoke("lessons --json").json().array())
            QTest::newRow(qPrintable(lesson["name"].toString())) << lesson["name"].toString();
    }
    void everyClaimHolds() {
        QFETCH(const QString, name);
        // The other cores have lessons of their own.
        const Program::Result result =
            invoke("lessons --check --seeds 3 --threads 1 --json " + name);
        int claims = 0;
        for (const QJsonValue step : result.json()["steps"].toArray()) {
            for (const QJsonValue claim : step["claims"].toArray()) {
                ++claims;
                QVERIFY2(claim["holds"].toBool() && claim["other_seeds"].toInt() >= 2,
                         QJsonDocument(claim.toObject()).toJson());
            }
        }
        QVERIFY2(result.status == 0 && claims >= 2, qPrintable(result.err));
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ClaimsTest)
#include "claims_test.moc"
