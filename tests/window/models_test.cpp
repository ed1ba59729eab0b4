#include <QTableWidget>

#include "dialogs/completion_canvas.h"
#include "engine/experiment/experiment_file.h"
#include "system/files.h"
#include "window/driver.h"

namespace tempera {
namespace {

void clickButton(const QString& text) {
    for (auto* button : Driver::dialog<QDialog>()->findChildren<QAbstractButton*>()) {
        if (button->text().remove('&') == text) QTest::mouseClick(button, Qt::LeftButton);
    }
}

bool says(Driver& driver, const char* words) {
    return Driver::until([&] { return driver.visibleText().contains(words); });
}

}  // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { Driver::forgetEverything(); }

    void aTableKeepsItsTypesAndItsModelIsUsed() {
        const Scratch scratch;
        std::string table = "height,coat,marks,label\n";
        for (int row = 0; row < 40; ++row)
            table += fmt::format("{},{},{},{}\n", 150.5 + row * 17 % 40,
                                 std::array{"red", "green", "blue"}[row % 3], row % 4,
                                 row % 2 == 0 ? "cat" : "dog");
        const std::filesystem::path file = scratch.write("table.csv", table);
        Driver driver;
        driver.drop({file});
        QVERIFY(says(driver, "2 categorical and 1 Gaussian columns"));
        driver.pick(
            "Type of " + driver.find<QTableWidget>("Types of the columns")->item(2, 0)->text(),
            "Gaussian");
        QVERIFY(says(driver, "1 categorical and 2 Gaussian columns"));
        driver.type("steps", "50");
        clickButton("Train");
        QVERIFY(Driver::until([&] {
            return driver.window.session().playback.hasRun() && driver.recording().hasEnded();
        }));
        const auto& samples =
            std::get<Mosaic>(driver.figure("samples").figure().blocks.at(0).content);
        QCOMPARE(samples.texts.at(1), "red");

        driver.press("Ctrl+Shift+U");
        driver.pick("apply.what", "A score");
        driver.click("start-or-cancel");
        driver.answerFileDialog(scratch.path("scores.csv"));
        QVERIFY(says(driver, "Rows: 40"));
        QVERIFY(readFile(scratch.path("scores.csv"), 10'000).starts_with("free_energy,"));
        clickButton("Close");

        driver.press("Ctrl+Shift+N");
        driver.type("draw.count", "7");
        driver.click("start-or-cancel");
        driver.answerFileDialog(scratch.path("drawn.csv"));
        QVERIFY(says(driver, "R-hat"));
        QCOMPARE(std::ranges::count(readFile(scratch.path("drawn.csv"), 10'000), '\n'), 8);
    }

    void whatIsErasedIsCompletedAsTheDataHasIt() {
        Driver driver;
        QVERIFY(
            driver.start(parseExperiment(
                "steps = 6000\ntrain.rate = 0.02\nrecord.every = 3000\ndiagnostics.sweeps = 0")) &&
            driver.rests());
        driver.press("Ctrl+Shift+I");
        auto* canvas = driver.find<CompletionCanvas>("The picture");
        const auto* view = driver.find<FigureView>("The completions");
        // The upper left is drawn in ink, and the upper right in ground.
        clickButton("Blank");
        const int cell = std::min(canvas->width(), canvas->height()) / 4;
        for (int pixel = 0; pixel < 8; ++pixel) {
            clickButton(pixel % 4 < 2 ? "Draw ink" : "Draw ground");
            const auto [row, column] = std::div(pixel, 4);
            QTest::mouseClick(
                canvas, Qt::LeftButton, {},
                canvas->rect().center() + QPoint(2 * column - 3, 2 * row - 3) * cell / 2);
        }
        QVERIFY(canvas->grey()[5] == 1 && canvas->grey()[6] == 0 && std::isnan(canvas->grey()[8]));
        QVERIFY(Driver::until([&] {
            if (view->figure().blocks.empty() ||
                !view->figure().blocks[0].remark.startsWith("after"))
                return false;
            const std::vector<float>& levels =
                std::get<Mosaic>(view->figure().blocks[0].content).values;
            return levels[0] == 1 && levels[3] == 0 && levels[12] > 0.7F && levels[15] < 0.3F;
        }));
    }
};

}  // namespace tempera

QTEST_MAIN(tempera::ModelsTest)
#include "models_test.moc"
