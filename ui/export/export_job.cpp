#include "export/export_job.h"

#include "export/formats.h"
#include "export/layout_keys.h"
#include "export/video_job.h"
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
        const Scene scene = sceneFor(spec, order().recording);
        if (order().eachPanel) {
            for (const PanelChoice& panel : spec.panels) {
                if (order().format == "tex" &&
                    !isTable(panelNamed(panel.name).figure(scene, panel.view)))
                    continue;
                // A file is named for its panel alone, so nothing that a user typed can steer it.
                add({{}, spec.layout, {panel}}, scene,
                    order().path / asPath(panel.name + '.' + order().format));
            }
        } else {
            add(spec, scene, order().path);
        }
        if (files_.empty()) refuseWithoutTable(scene);
        jobs().enqueue(
            [this] {
                for (const auto& [sheet, file] : files_) checkOutput(file);
                if (order().eachPanel) makeFolder(order().path);
            },
            [this] { writeNext(); });
    }

    ~StillsJob() override { jobs().done().wait(); }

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
        if (const QString unmet = sheet.unmetChoices(); !unmet.isEmpty()) unmet_ << unmet;
        files_.emplace_back(std::move(sheet), path);
    }

    void writeNext() {
        emit progressed(static_cast<int>(written_.size()), static_cast<int>(files_.size()));
        if (written_.size() == std::ssize(files_)) {
            emit finished(written_, unmet_.join("; "));
            return;
        }
        const auto& [sheet, file] = files_[written_.size()];
        written_ << qText(asText(file));
        jobs().enqueue(
            [path = file, encode = render(sheet, order().format, dpi())] {
                writeFile(path, encode().toStdString());
            },
            [this] { writeNext(); });
    }

    std::vector<std::pair<Sheet, std::filesystem::path>> files_;
    QStringList written_;
    QStringList unmet_;
};

}  // namespace

void ExportJob::checkOutput(const std::filesystem::path& file) const {
    OutputGate gate = order_.gate;
    gate.protectInputsOf(order_.recording);
    gate.check(file, order_.format);
}

std::unique_ptr<ExportJob> ExportJob::start(Order order) {
    if (!isVideo(order.format)) return std::make_unique<StillsJob>(std::move(order));
    if (order.eachPanel)
        refuse("all figures at once can be written as pdf, svg, png, csv or tex, not as video");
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
