#include "export/web_page.h"

#include <QBuffer>
#include <QJsonDocument>

#include <deque>
#include <set>

#include "engine/kind.h"
#include "export/formats.h"
#include "figure/markup.h"
#include "panels/common/text.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

QString webResource(const char* name) {
    return qText(readFile(resourceFolder() / "web" / name, 1'000'000));
}

// The last, the first, and then ever finer, so that those up to any place are evenly spread.
std::vector<Step> momentsByNeed(const Recording& recording, const WebPage::Film& film) {
    std::set<Step> recorded{film.from, film.to};
    for (const ArmRecording& arm : recording.arms) {
        for (int index = arm.clock.countUpTo(film.from); index < arm.clock.countUpTo(film.to);
             ++index)
            recorded.insert(arm.clock[index].step);
    }
    const std::vector<Step> all(recorded.begin(), recorded.end());
    std::vector<Step> moments{all.back()};
    if (all.size() > 1) moments.push_back(all.front());
    for (std::deque<std::pair<std::size_t, std::size_t>> gaps{{0, all.size() - 1}};
         !gaps.empty() && std::ssize(moments) < film.mostFrames; gaps.pop_front()) {
        const auto [low, high] = gaps.front();
        if (high - low < 2) continue;
        moments.push_back(all[(low + high) / 2]);
        gaps.insert(gaps.end(), {{low, (low + high) / 2}, {(low + high) / 2, high}});
    }
    return moments;
}

// On a phone, a picture is shown a sixth smaller than this.
QSizeF sizeOnPage(const Figure& last) {
    constexpr double kWidth = 440;
    const auto blocks = static_cast<double>(last.blocks.size());
    if (isTable(last)) {
        const auto rows = static_cast<double>(std::get<Table>(last.blocks[0].content).rows.size());
        return {kWidth, std::clamp(110 + 28 * rows, 170.0, 600.0)};
    }
    if (blocks > 1 && std::holds_alternative<Field>(last.blocks[0].content))
        return {kWidth, 80 + 225 * std::min(3.0, std::ceil(blocks / 2))};
    return {kWidth, 370};
}

}  // namespace

QString dataUrlOf(const QImage& image, int quality) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (!image.save(&buffer, "WEBP", quality))
        throw std::runtime_error("a web page needs Qt's plugin for WebP images, which is missing");
    return "data:image/webp;base64," + buffer.data().toBase64();
}

int WebPage::pictureOf(const Figure& figure, QSizeF size) {
    Sheet sheet{.figures = {figure}, .titled = false, .size = size};
    sheet.figures[0].note = withLabels(figure.note);
    sheet.style.fontPixels = 13;
    sheet.style.forExport = true;
    const QString url = dataUrlOf(toImage(sheet, 1.8 * Sheet::kUnitsPerInch, stop_), 60);
    if (!known_.contains(url)) {
        known_[url] = static_cast<int>(pictures_.size());
        pictures_.append(url);
        bytes_ += static_cast<double>(url.size());
    }
    return known_[url];
}

QJsonArray WebPage::record(const std::vector<PanelChoice>& panels, const Scene& scene,
                           const Film& film) {
    const double before = bytes_;
    double largest = 0;
    QList<QSizeF> sizes;
    std::map<Step, QJsonObject> frames;
    for (const Step step : momentsByNeed(*scene.recording, film)) {
        if (frames.size() >= 2 && bytes_ - before + largest > film.mostBytes) break;
        const double start = bytes_;
        Scene moment = scene;
        moment.cursor = step;
        QJsonArray pictures;
        for (const auto& [name, view] : panels) {
            const Figure figure = panelNamed(name).figure(moment, view);
            if (frames.empty()) sizes << sizeOnPage(figure);
            pictures.append(pictureOf(figure, sizes[pictures.size()]));
        }
        largest = std::max(largest, bytes_ - start);
        frames[step] = {{"label", capitalised(qText(stepInWords(scene.arms()[0].settings, step)))},
                        {"pictures", pictures}};
    }
    QJsonArray ordered;
    for (const auto& [step, frame] : frames) ordered.append(frame);
    return ordered;
}

QJsonArray WebPage::describe(const std::vector<PanelChoice>& panels, const Scene& scene) {
    QJsonArray described;
    for (const auto& [name, view] : panels) {
        const Figure figure = panelNamed(name).figure(scene, view);
        described.append(
            QJsonObject{{"title", plainText(figure.title)},
                        {"help", figure.help.isEmpty() ? panelNamed(name).help : figure.help}});
    }
    return described;
}

QByteArray WebPage::toHtml(const QString& title, QJsonObject content) const {
    content["title"] = title;
    content["pictures"] = pictures_;
    // With no < in it, nothing can end the script that holds it.
    const QString json = QString::fromUtf8(QJsonDocument(content).toJson(QJsonDocument::Compact))
                             .replace('<', "\\u003c");
    return webResource("page.html")
        .arg(title.toHtmlEscaped(), webResource("page.css"), json, webResource("player.js"))
        .toUtf8();
}

QByteArray toWebPage(const FigureSpec& spec, const Recording& recording,
                     const std::stop_token& stop) {
    const Settings layout = spec.completedLayout();
    Recording chosen;
    const Scene scene = withArmChoices(sceneFor(spec, recording), spec.arms, chosen);
    const Step to = std::min(layout.find(kVideoTo).value_or(scene.cursor), recording.step());
    if (layout[kVideoFrom] > to)
        refuseSetting(kVideoFrom, "from is past the last step, {}", withCommas(to));
    WebPage page(stop);
    const QJsonArray frames = page.record(
        spec.panels, scene, {layout[kVideoFrom], to, layout[kVideoFrames], WebPage::kUsualBytes});
    QStringList arms;
    for (const std::string& name : armNamesIn(*scene.recording)) arms << qText(name);
    const QString data = qText(recording.arms[0].data.name);
    const QJsonObject take{{"frames", frames},
                           {"seconds", static_cast<double>(frames.size()) / layout[kVideoFps]}};
    const QJsonObject step{{"panels", WebPage::describe(spec.panels, scene)},
                           {"takes", QJsonArray{take}}};
    return page.toHtml(
        arms.size() > 1 ? arms.mid(0, 6).join(", ") + " on " + data : capitalised(data),
        {{"editions", QJsonArray{QJsonObject{{"steps", QJsonArray{step}}}}}});
}

}  // namespace tempera
