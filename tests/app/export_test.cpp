#include <QImage>
#include <QXmlStreamReader>

#include "app/program.h"
#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "figure/markup.h"
#include "panels/panel.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOddName = "<b>&\"=1+1";

constexpr const char* kFigureFile = R"toml(
    runs = ["../a.tempera", "../b.tempera"]
    unit = "in"
    width = 5
    [[panel]]
    name = "likelihood"
    y_label = 'log p_{\theta}'
    x_log = true
    [[panel]]
    name = "rate")toml";

QString textOf(const fs::path& path) {
    return QString::fromStdString(readFile(path, 100'000'000));
}

QString outputOf(const QString& program, QStringList options, const fs::path& file,
                 const QStringList& after = {}) {
    QProcess process;
    process.start(program, options << QString::fromStdString(asText(file)) << after);
    process.waitForFinished(300'000);
    return QString::fromUtf8(process.readAllStandardOutput());
}

struct Svg {
    explicit Svg(const fs::path& path) {
        QXmlStreamReader reader(textOf(path));
        while (!reader.atEnd()) {
            if (reader.readNext() != QXmlStreamReader::StartElement) continue;
            const QString name = reader.name().toString();
            ++elements[name];
            if (name == "svg") width = reader.attributes().value("width").toString();
            if (name == "text") texts << reader.readElementText();
            if (name == "desc") description = reader.readElementText();
        }
        error = reader.errorString();
    }

    QString error;
    QString width;
    QString description;
    QStringList texts;
    QMap<QString, int> elements;
};

// Everything that names a part of the figure.
QStringList labelsOf(const Figure& figure) {
    QStringList labels{figure.title};
    for (const LegendEntry& entry : figure.legend) labels << entry.label;
    if (figure.colourBar) labels << figure.colourBar->title;
    for (const Block& block : figure.blocks) {
        labels << block.heading;
        if (const auto* plot = std::get_if<Plot>(&block.content))
            labels << plot->x.title << plot->y.title;
    }
    labels.removeAll(QString());
    labels.removeDuplicates();
    std::ranges::transform(labels, labels.begin(), plainText);
    return labels;
}

constexpr std::array kPanelsOfSmallKinds{
    std::pair("kind = 'peaks'\npeaks.temperatures = 3", "peaks"),
    std::pair("kind = 'density'\ndensity.name = 'mixture'\nwalk.temperatures = 3",
              "plane last-step mode-weights total-variation densities pairs"),
    std::pair("kind = 'async'\ntarget.name = 'hdp'", "topic-count"),
    std::pair("kind = 'markov'", "state-graph state-laws")};

constexpr std::array kPanelsOfOtherArms{
    std::pair("gp", "band"),    std::pair("rbm", "frequencies"), std::pair("threads", "staleness"),
    std::pair("lda", "topics"), std::pair("lda", "top-words"),   std::pair("lda", "perplexity")};

}  // namespace

class ExportTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Recording recording_;
    Recording sampled_;
    Recording swept_;
    Recording fixed_;
    std::map<QString, Recording> ofSmallKinds_;  // By the panel.

    Program::Result exporting(const QString& arguments) {
        return invoke("export " + arguments, scratch_.path());
    }

private slots:
    void initTestCase() {
        Experiment experiment =
            smallExperiment("seed = 4242\nmeasure = { parzen = true, parzen_samples = 10 }");
        experiment.set("measure.features", "always");
        for (const std::string key :
             {"modes", "relaxation", "phase_error", "burn_in", "slow_motion"})
            experiment.set("measure." + key, true);
        experiment.setForArm(3, "train.method", "tempered-transitions");
        experiment.rename(0, kOddName);
        experiment.rename(1, "=cmd|../x");
        const Run run = finished(experiment);
        recording_ = run.recording;
        writeRun(run, scratch_.path("a.tempera"));
        // Between them, these runs give every panel something to show.
        Experiment sampling = smallSampling("seed = 4242");
        sampling.rename(0, kOddName);
        for (const char* target : {"gp", "rbm", "lda"})
            sampling.addArm({target, {{"target.name", target}}, {}});
        sampling.addArm(
            {"graph",
             {{"target.name", "ising"}, {"target.graph", "random"}, {"sampler.memory", "shared"}},
             {}});
        sampling.addArm({"threads", {{"sampler.transport", "threads"}}, {}});
        const Run sampled = finished(sampling);
        sampled_ = sampled.recording;
        writeRun(sampled, scratch_.path("b.tempera"));
        Experiment sweep = smallSampling("seed = 4242\nsteps = 60");
        sweep.rename(0, kOddName);
        sweep.vary("sampler.workers", {2, 4});
        sweep.vary("sampler.transmit", {0.5, 0.75, 1.0});
        const Run swept = finished(sweep);
        swept_ = swept.recording;
        writeRun(swept, scratch_.path("c.tempera"));
        Experiment fixed = smallFixedModel("seed = 4242");
        fixed.rename(0, kOddName);
        const Run ofFixedModel = finished(fixed);
        fixed_ = ofFixedModel.recording;
        writeRun(ofFixedModel, scratch_.path("d.tempera"));
        const auto addSmall = [&](const Experiment& ofKind, const QString& names) {
            const Run small = finished(ofKind);
            for (const QString& name : names.split(' ')) {
                ofSmallKinds_[name] = small.recording;
                writeRun(small, scratch_.path(name.toStdString() + ".tempera"));
            }
        };
        for (const auto& [kind, names] : kPanelsOfSmallKinds)
            addSmall(parseExperiment(std::string("seed = 4242\nsteps = 100\n") + kind), names);
        addSmall(smallAlignment(scratch_.path("family.fasta")), "logos contacts");
        addSmall(smallProbing(scratch_.path("pets.csv")), "probe likelihood-and-error");

        const QStringList ofOtherData{"logos", "contacts", "probe", "likelihood-and-error"};
        const qsizetype ofTraining = std::ranges::count_if(panels(), [&](const Panel& panel) {
            return panel.suits({&recording_}) && !ofOtherData.contains(asQString(panel.name));
        });
        QCOMPARE(exporting("a.tempera --list --json").json().array().size(), ofTraining);
        for (const QString format : {"pdf", "svg", "png", "csv", "py"}) {
            QCOMPARE(exporting("c.tempera --all --out all --format " + format).err, "");
            QCOMPARE(exporting("d.tempera --figure samplers --out all/samplers." + format).err, "");
            for (const auto& [name, recording] : ofSmallKinds_)
                QCOMPARE(
                    exporting(QString("%1.tempera --figure %1 --out all/%1.%2").arg(name, format))
                        .err,
                    "");
            QCOMPARE(exporting("b.tempera --all --out all --format " + format).err, "");
            for (const auto& [arm, name] : kPanelsOfOtherArms) {
                QCOMPARE(exporting(QString("b.tempera --arm %1 --figure %2 --out all/%2.%3")
                                       .arg(arm, name, format))
                             .err,
                         "");
            }
            const auto result = exporting("a.tempera --all --out all --json --format " + format);
            QCOMPARE(result.err, "");
            QCOMPARE(result.json()["files"].toArray().size(),
                     (format == "py" ? 2 : 1) * ofTraining);
        }
        QCOMPARE(std::distance(fs::directory_iterator(scratch_.path("all")), {}),
                 6 * std::ssize(panels()));
    }

    void samplesAreTheSameInEveryFormat() {
        for (const QString out : {"s.npy", "s.csv", "s.png", "each"})
            QCOMPARE(exporting("d.tempera --samples --arm Tempering --json --out " + out)
                         .json()["samples"],
                     56);
        QCOMPARE(
            exporting(
                "d.tempera --samples --arm Tempering --set pixels=probabilities --out grey.npy")
                .err,
            "");
        const QString checks = outputOf(
            TEMPERA_PYTHON,
            {"-c",
             "import os, sys, numpy as np; os.chdir(sys.argv[1]); a, grey = np.load('s.npy'), "
             "np.load('grey.npy');"
             "t = np.loadtxt('s.csv', delimiter=',', skiprows=1); run = np.load('d.tempera');"
             "print(a.shape, a.dtype, grey.dtype, (t[:, 2:] == a).all(), t[0, :2], 0 < grey.mean() "
             "< 1,"
             "(run['arm3/frames/samples/0'][2:].reshape(a.shape) & 1 == a).all(), ''.join(map(str, "
             "a[1])))"},
            scratch_.path());
        VERIFY_SAYS(checks, "(56, 16) uint8 float32 True [40.  1.] True True ");
        const QImage sheet(asQString(asText(scratch_.path("s.png"))));
        const QImage second(asQString(asText(scratch_.path("each/chain002-step000000040.png"))));
        QCOMPARE(sheet.copy(6, 1, 4, 4), second);
        for (int pixel = 0; pixel < 16; ++pixel)
            QCOMPARE(qGray(second.pixel(pixel % 4, pixel / 4)) == 255,
                     checks.trimmed().right(16)[pixel] == '1');
        VERIFY_SAYS(exporting("d.tempera --samples --out s.jpg").err,
                    ".npy, .csv, .png or a folder");
        VERIFY_SAYS(exporting("d.tempera --samples --out each").err, "already holds samples");
        VERIFY_SAYS(exporting("b.tempera --samples --out s.npy").err, "no samples of an RBM");
    }

    void everyFigureReadsBackInEveryFormat_data() {
        QTest::addColumn<QString>("name");
        for (const Panel& panel : panels())
            QTest::newRow(panel.name.c_str()) << asQString(panel.name);
    }

    void everyFigureReadsBackInEveryFormat() {
        QFETCH(const QString, name);
        const Panel& panel = panelNamed(name.toStdString());
        Scene scene{panel.suits({&recording_}) ? &recording_ : &sampled_};
        if (name == "samplers") scene.recording = &fixed_;
        if (ofSmallKinds_.contains(name)) scene.recording = &ofSmallKinds_[name];
        if (panel.needsGrid) scene.recording = &swept_;
        while (panel.figure(scene).blocks.empty()) QVERIFY(++scene.arm < scene.armCount());
        const Figure figure = panel.figure(scene);
        const auto file = [&](const char* ending) {
            return scratch_.path("all/" + name.toStdString() + ending);
        };
        const Svg svg(file(".svg"));
        const QString pdfText =
            outputOf("pdftotext", {"-raw"}, file(".pdf"), {"-"}).simplified().remove(' ');
        QCOMPARE(svg.error, "");
        for (const QString& label : labelsOf(figure)) {
            VERIFY_SAYS(svg.texts.join(QString()), label);
            VERIFY_SAYS(pdfText, QString(label).remove(' '));
        }
        for (const QString& text : {svg.texts.join(' '), pdfText})
            QVERIFY(!text.contains("...") && !text.contains("…"));

        const auto* plot = std::get_if<Plot>(&figure.blocks[0].content);
        const QString images = outputOf("pdfimages", {"-list"}, file(".pdf"));
        QVERIFY(!images.contains("jpeg"));
        if (plot && !plot->raster) {
            QCOMPARE(svg.elements["image"], 0);
            QCOMPARE(images.count('\n'), 2);
            QVERIFY(svg.elements["polyline"] + svg.elements["path"] > std::ssize(plot->curves));
            QVERIFY(svg.texts.size() >=
                    labelsOf(figure).size() + (plot->y.labelled ? 4 : 2));  // Ticks.
        }
        const QStringList fonts =
            outputOf("pdffonts", {}, file(".pdf")).split('\n', Qt::SkipEmptyParts).mid(2);
        QVERIFY(!fonts.isEmpty());
        for (const QString& font : fonts) VERIFY_SAYS(font, "Identity-H       yes");

        const QImage png(asQString(asText(file(".png"))));
        QCOMPARE(png.width(), 1004);
        for (const QString& metadata : {png.text("Description"), svg.description,
                                        outputOf("pdfinfo", {"-meta"}, file(".pdf"))}) {
            VERIFY_SAYS(metadata, "seed = 4242");
        }
        const QStringList rows = textOf(file(".csv")).split("\r\n");
        QCOMPARE(rows[0], "panel,series,x,y,value");
        QVERIFY(rows.size() > 4);

        // No encoder knows of panels, so the two take turns.
        const QString ending = (&panel - panels().data()) % 2 == 0 ? ".gif" : ".mp4";
        QCOMPARE(exporting((panel.needsGrid ? "c" : "a") + QString(".tempera --figure ") + name +
                           " --set frames=3 --set dpi=61 --out v" + ending)
                     .err,
                 "");
        QCOMPARE(
            outputOf("ffprobe",
                     {"-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0"},
                     scratch_.path("v" + ending.toStdString()))
                .trimmed(),
            "3");
    }

    void tablesAloneAreWrittenAsLatex() {
        QCOMPARE(exporting("b.tempera --all --format tex --out tex").err, "");
        QCOMPARE(QDir(asQString(asText(scratch_.path("tex"))))
                     .entryList(QDir::Files)
                     .contains("traces.tex"),
                 false);
        VERIFY_SAYS(textOf(scratch_.path("tex/theory.tex")), "$<$b$>$\\&''=1+1 & gp & ");
        const auto result = exporting("c.tempera --figure sweep-map --out map.tex");
        VERIFY_SAYS(result.err, "only tables are written as LaTeX");
        VERIFY_SAYS(result.err, "sweep-table");
        QCOMPARE(result.status, 2);
    }

    void anExperimentNamesItsFigure() {
        const QString run = "run four-modes --set steps=50 --out named.tempera --set figure=";
        VERIFY_SAYS(invoke(run + "rat", scratch_.path()).err, "figure: there is no figure \"rat\"");
        QCOMPARE(invoke(run + "rate,swaps --set \"figure_options=rate.title=Mine; width=100\"",
                        scratch_.path())
                     .err,
                 "");
        QCOMPARE(exporting("named.tempera --out named.svg").err, "");
        const Svg svg(scratch_.path("named.svg"));
        QVERIFY(svg.texts.contains("(a) Mine") && !svg.texts.join(' ').contains("(c)"));
        QCOMPARE(svg.width, "100mm");
        QCOMPARE(exporting("two-bits --figure frequencies --out preset.csv").err, "");
        QVERIFY(textOf(scratch_.path("preset.csv")).count('\n') > 4);
    }

    void theCsvHoldsThePlottedNumbersAndNoFormula() {
        const QString csv = textOf(scratch_.path("all/likelihood.csv"));
        // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read this one as a raw string.
        const QString start = "\"Exact log-likelihood\",\"<b>&\"\"=1+1, training\",300,";
        VERIFY_SAYS(csv, start);
        QCOMPARE(csv.section(start, 1).section(',', 0, 0).toDouble(),
                 recording_.arms[0].series.at("log_likelihood").back().value);
        VERIFY_SAYS(csv, ",\"'=cmd|../x, test\",");
        QVERIFY(!csv.contains(",\"="));
    }

    void aFigureFileRebuildsALetteredFigureOfSeveralRuns() {
        invoke("run four-modes --until 5000 --out b.tempera", scratch_.path());
        scratch_.write("paper/figure.toml", kFigureFile);
        QCOMPARE(exporting("paper/figure.toml --arm PCD-10 --set rate.title=Steps --out f.svg").err,
                 "");
        const Svg svg(scratch_.path("f.svg"));
        QCOMPARE(svg.width, "127mm");
        for (const char* label :
             {"(a) Exact log-likelihood", "(b) Steps", "b: Tempered", "a: cd", "log p", "θ"}) {
            QVERIFY2(svg.texts.contains(label), label);
        }
        VERIFY_SAYS(svg.texts.join(' '), "The log scale leaves out 12 points");
    }

    void aFigureHasNoRemarksUnlessAskedAndItsArmsAreChosen() {
        const QString order = "a.tempera --figure samples,likelihood,traces --json --out f.svg ";
        const auto words = [&] { return Svg(scratch_.path("f.svg")).texts.join('|'); };
        VERIFY_SAYS(exporting(order).json()["caption"].toString(), "Side test. ");
        QVERIFY(!words().contains("Side test") && !words().contains("four-modes"));
        QCOMPARE(
            exporting(order + "--set notes=true --set typeface=serif --set arms.cd.shown=false "
                              "--set arms.fpcd.label=Fast --set arms.fpcd.colour=#123456")
                .err,
            "");
        for (const char* part : {"Side test", "four-modes", "|Fast|"}) VERIFY_SAYS(words(), part);
        QVERIFY(!words().contains("|cd|") && !words().contains("fpcd"));
        for (const char* part : {"#123456", "serif"})
            VERIFY_SAYS(textOf(scratch_.path("f.svg")), part);
        VERIFY_SAYS(exporting(order + "--set traces.title=\\oops{x}").err,
                    "cannot be drawn: \\oops");
    }

    void everyMatplotlibScriptRunsOnThePlottedNumbers() {
        QCOMPARE(
            exporting(
                R"(a.tempera --set "arms.cd.label=$\hat{R}_{\mathbf{v}}\le\frac{\sqrt{2}}{\mathcal{L}}$" --out all/four.py)")
                .err,
            "");
        const QString printed = outputOf(
            TEMPERA_PYTHON,
            {"-c",
             "import sys, runpy, pathlib, matplotlib; matplotlib.use('pdf')\n"
             "for file in sorted(pathlib.Path(sys.argv[1]).glob('*.py')):\n"
             "    print(file.stem, end=' ', flush=True); made = runpy.run_path(str(file))\n"
             "    if file.stem == 'likelihood': last = made['ax'].lines[0].get_ydata()[-1]\n"
             "    made['plt'].close('all')\n"
             "print('=', float(last))"},
            scratch_.path("all"));
        VERIFY_SAYS(printed, " = ");
        QCOMPARE(printed.section('=', 1).toDouble(),
                 recording_.arms[0].series.at("log_likelihood").back().value);
        QCOMPARE(QDir(scratch_.path("all")).entryList({"*-matplotlib.pdf"}).size(),
                 std::ssize(panels()) + 1);
        scratch_.write("mine.py", "print(1)");
        VERIFY_SAYS(exporting("a.tempera --out mine.py").err, "another kind of file");
    }

    void aVideoOfAWalkerHasEveryStep() {
        invoke("run two-peaks --until 40 --out walk.tempera", scratch_.path());
        QCOMPARE(
            exporting(
                "walk.tempera --figure peaks --set to=20 --set dpi=40 --format frames --out walk")
                .err,
            "");
        QCOMPARE(QDir(scratch_.path("walk")).entryList(QDir::Files).size(), 21);
    }

    void greyscaleHasNoColourAndTheMomentMatters() {
        exporting("a.tempera --set style=greyscale --set dpi=60 --out grey.png");
        exporting("a.tempera --set style=greyscale --set dpi=60 --at 0 --out first.png");
        const QImage grey(asQString(asText(scratch_.path("grey.png"))));
        QVERIFY(!grey.isNull() && grey.allGray());
        QVERIFY(grey != QImage(asQString(asText(scratch_.path("first.png")))));
    }

    void withoutFfmpegAVideoIsNumberedPngs() {
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", scratch_.path().c_str());
        const auto result =
            exporting("a.tempera --set from=100 --set to=160 --set dpi=40 --out film.mp4");
        qputenv("PATH", path);
        QCOMPARE(result.status, 0);
        VERIFY_SAYS(result.err, "ffmpeg is not installed");
        QCOMPARE(QDir(scratch_.path("film-frames")).entryList(QDir::Files).join(' '),
                 "frame-00000.png frame-00001.png frame-00002.png frame-00003.png");
        QVERIFY(!exists(scratch_.path("film.mp4")));
    }

    void badOrdersAreRefused() {
        const std::vector<std::pair<const char*, const char*>> cases{
            {"a.tempera --out x.docx", "names no format"},
            {"a.tempera", "--out is required"},
            {"a.tempera --out x.pdf --figure swap", "Did you mean \"swaps\"?"},
            {"a.tempera --out x.pdf --arm fpdc", "there is no arm"},
            {"a.tempera --out x.pdf --set arms.cd.colour=bleu", "is no colour"},
            {"a.tempera --out x.pdf --set arms.dc.shown=false", "there is no arm \"dc\""},
            {"a.tempera --out x.pdf --at 301", "only reached step 300"},
            {"a.tempera --out x.pdf --set widht=3", "Did you mean \"width\"?"},
            {"a.tempera --out x.pdf --set width=3", "each panel needs 25 x 20 mm"},
            {"a.tempera --out x.png --set dpi=4800", "is too large"},
            {"a.tempera --out x.gif --set from=290", "a video needs two recorded points"},
            {"absent.tempera --out x.pdf", "No such file"}};
        for (const auto& [arguments, cause] : cases) {
            const auto result = exporting(arguments);
            VERIFY_SAYS(result.err, cause);
            QCOMPARE(result.status, 2);
        }
        QCOMPARE(exporting("a.tempera --out absent/x.pdf").status, 1);
    }
};

}  // namespace tempera

QTEST_GUILESS_MAIN(tempera::ExportTest)
#include "export_test.moc"
