#include "export/export_job.h"

#include "export/formats.h"
#include "export/layout_keys.h"
#include "export/video_job.h"
#include "export/web_page.h"
#include "panels/common/text.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

[[noreturn]] void refuseWithoutTable(const Scene& scene) {
    QStringList tables;
    for (const Panel& panel : panels()) {
        if (isTable(panel.figure(scene))) tables << qText(panel.name);
    }
    refuse("only tables are written as LaTeX, and {}",
           tables.isEmpty()
               ? "this run has none"
               : "no chosen panel is one; choose " + tables.join(" or ").toStdString());
}

class StillsJob final : public ExportJob {
public:
    explicit StillsJob(Order given) : ExportJob(std::move(given)) {
        const FigureSpec& spec = order().spec;
        Scene scene = sceneFor(spec, order().recording);
        scene.asNumbers = order().format == "csv";
        if (order().eachPanel) {
            for (const PanelChoice& panel : spec.panels) {
                if (order().format == "tex" &&
                    !isTable(panelNamed(panel.name).figure(scene, panel.view)))
                    continue;
                // A file is named for its panel alone, so nothing that a user typed can steer it.
                add({{}, spec.layout, {panel}, spec.arms}, scene,
                    order().path / asPath(panel.name + '.' + order().format));
            }
        } else {
            add(spec, scene, order().path);
        }
        if (files_.empty()) refuseWithoutTable(scene);
        jobs().enqueue(
            [this] {
                for (const auto& [sheet, file] : files_) {
                    checkOutput(file);
                    if (const QString warnings = sheet.warnings(); !warnings.isEmpty())
                        unmet_ << warnings;
                }
                if (order().eachPanel) makeFolder(order().path);
            },
            [this] { writeNext(); });
    }

    ~StillsJob() override { stopWork(); }

private:
    double dpi() const { return order().spec.layout.find(kLayoutDpi).value_or(kUsualDpi); }

    void add(const FigureSpec& spec, const Scene& scene, const std::filesystem::path& path) {
        Sheet sheet = composeSheet(spec, scene);
        if (std::ranges::all_of(sheet.figures,
                                [](const Figure& figure) { return figure.blocks.empty(); })) {
            refuse("the figure \"{}\" has nothing to show. {}", spec.panels[0].name,
                   sheet.figures[0].note.toStdString());
        }
        if (order().format == "tex" && std::ranges::none_of(sheet.figures, isTable))
            refuseWithoutTable(scene);
        if (order().format == "png") pixelSize(sheet, dpi());
        files_.emplace_back(std::move(sheet), path);
    }

    void writeNext() {
        emit progressed(static_cast<int>(done_), static_cast<int>(files_.size()));
        if (done_ == files_.size()) {
            emit finished(written_, unmet_.join("; "),
                          order().eachPanel ? QString() : files_[0].first.caption);
            return;
        }
        const auto* next = &files_[done_++];
        written_ << qText(asText(next->second));
        if (order().format == "py") written_ << qText(asText(numbersFileOf(next->second)));
        jobs().enqueue(
            [this, next](const std::stop_token& stop) {
                writeSheet(next->first, order().format, dpi(), next->second, stop);
            },
            [this] { writeNext(); });
    }

    std::vector<std::pair<Sheet, std::filesystem::path>> files_;
    std::size_t done_ = 0;
    QStringList written_;
    QStringList unmet_;
};

class WebPageJob final : public ExportJob {
public:
    explicit WebPageJob(Order given) : ExportJob(std::move(given)) {
        const Sheet sheet = composeSheet(order().spec, sceneFor(order().spec, order().recording));
        jobs().enqueue(
            [this](const std::stop_token& stop) {
                checkOutput(order().path);
                writeFile(order().path,
                          toWebPage(order().spec, order().recording, stop).toStdString());
            },
            [this, sheet] { emit finished({qText(asText(order().path))}, sheet.warnings()); });
    }

    ~WebPageJob() override { stopWork(); }
};

}  // namespace

void ExportJob::checkOutput(const std::filesystem::path& file) const {
    OutputGate gate = order_.gate;
    gate.protectInputsOf(order_.recording);
    gate.check(file, order_.format);
    if (order_.format == "py") gate.check(numbersFileOf(file), "numbers");
}

void ExportJob::stopWork() {
    const std::shared_future<void> done = jobs_.done();
    jobs_.cancel();
    done.wait();
}

std::unique_ptr<ExportJob> ExportJob::start(Order order) {
    if (!isMoving(order.format)) return std::make_unique<StillsJob>(std::move(order));
    if (order.eachPanel)
        refuse(
            "all figures at once can be written as pdf, svg, png, csv, py or tex, not as video or "
            "a web page");
    if (order.format == "html") return std::make_unique<WebPageJob>(std::move(order));
    return std::make_unique<VideoJob>(std::move(order));
}

ExportJob::ExportJob(Order order) : order_(std::move(order)) {
    connect(&jobs_, &Jobs::failed, this,
            [this](const Failure& failure) { emit failed(failure.message); });
}

std::vector<std::string> panelsWithContent(const Scene& scene) {
    std::vector<std::string> names;
    for (const Panel& panel : panels()) {
        if (!panel.figure(scene).blocks.empty()) names.push_back(panel.name);
    }
    return names;
}

}  // namespace tempera
