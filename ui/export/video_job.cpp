#include "export/video_job.h"

#include <QTimer>

#include <set>

#include "engine/kind.h"
#include "export/layout_keys.h"
#include "panels/common/text.h"
#include "record/run_keys.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {
namespace {

constexpr double kUsualWidth = 1280;

std::filesystem::path frameFile(const std::filesystem::path& folder, std::size_t index) {
    return folder / asPath(fmt::format("frame-{:05}.png", index));
}

QStringList encodingArguments(const std::string& format, const Sheet& sheet) {
    if (format == "gif") {
        return {"-vf", "split[a][b];[a]palettegen[colours];[b][colours]paletteuse=dither=none",
                "-f", "gif"};
    }
    // H.264 needs even sides. An argument has a limit on its length.
    return {"-vf",
            "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x" + sheet.style.background.name().mid(1),
            "-pix_fmt",
            "yuv420p",
            "-crf",
            "18",
            "-movflags",
            "+faststart",
            "-metadata",
            "title=" + sheet.title().left(1000),
            "-metadata",
            "comment=" + sheet.settings.left(30'000),
            "-f",
            "mp4"};
}

}  // namespace

std::vector<Step> stepsOfVideo(const FigureSpec& spec, const Recording& recording) {
    const Settings layout = spec.completedLayout();
    const Step from = layout[kVideoFrom];
    const Step to = layout.find(kVideoTo).value_or(recording.step());
    std::set<Step> recorded;
    for (const ArmRecording& arm : recording.arms) {
        for (int index = arm.clock.countUpTo(from - 1); index < arm.clock.countUpTo(to); ++index) {
            recorded.insert(arm.clock[index].step);
        }
    }
    const auto drawsEveryStep = [](const PanelChoice& panel) {
        return panelNamed(panel.name).drawsEveryStep;
    };
    if (const Step last = std::min(to, recording.step());
        last - from < layout[kVideoFrames] * recording.arms[0].settings[kRecordEvery] &&
        std::ranges::any_of(spec.panels, drawsEveryStep)) {
        const Step stride =
            std::max<Step>(1, divideRoundingUp<Step>(last - from, layout[kVideoFrames] - 1));
        recorded = {last};
        for (Step step = from; step < last; step += stride) recorded.insert(step);
    }
    if (recorded.size() < 2) {
        refuseSetting(
            "from",
            "a video needs two recorded points, and steps {} to {} hold {}; the run reaches {}",
            withCommas(from), withCommas(to), recorded.size(), withCommas(recording.step()));
    }
    // An even stride, so that time runs evenly.
    const std::vector<Step> all(recorded.begin(), recorded.end());
    const auto stride = divideRoundingUp<std::size_t>(all.size() - 1, layout[kVideoFrames] - 1);
    std::vector<Step> steps;
    for (std::size_t index = 0; index + 1 < all.size(); index += stride)
        steps.push_back(all[index]);
    steps.push_back(all.back());
    return steps;
}

Sheet frameOfVideo(const FigureSpec& spec, const Recording& recording, Step step) {
    Scene scene = sceneFor(spec, recording);
    scene.cursor = step;
    Sheet sheet = composeSheet(spec, scene);
    sheet.footer = capitalised(qText(stepInWords(recording.arms[0].settings, step)));
    return sheet;
}

double videoDpi(const Settings& layout, const Sheet& sheet) {
    return layout.find(kLayoutDpi)
        .value_or(kUsualWidth / sheet.size.width() * Sheet::kUnitsPerInch);
}

VideoJob::VideoJob(Order given)
    : ExportJob(std::move(given)), steps_(stepsOfVideo(order().spec, order().recording)) {
    const Sheet first = sheetAt(steps_.front());
    dpi_ = videoDpi(order().spec.layout, first);
    pixelSize(first, dpi_);
    if (order().format == "frames") {
        startPictures(order().path, {});
    } else {
        jobs().enqueue(
            [this, file = file_] {
                checkOutput(order().path);
                file->emplace(order().path).draft();
            },
            [this] { startEncoder(); });
    }
}

VideoJob::~VideoJob() {
    stopWork();
    encoder_.disconnect(this);
    encoder_.kill();
    encoder_.waitForFinished();
}

std::function<QImage(const std::stop_token&)> VideoJob::nextFrame() {
    emit progressed(static_cast<int>(drawn_), static_cast<int>(steps_.size()));
    return [this, step = steps_[drawn_++]](const std::stop_token& stop) {
        return toImage(sheetAt(step), dpi_, stop);
    };
}

void VideoJob::startEncoder() {
    connect(&encoder_, &QProcess::started, this, &VideoJob::feedEncoder);
    connect(&encoder_, &QProcess::bytesWritten, this, &VideoJob::feedEncoder, Qt::QueuedConnection);
    connect(&encoder_, &QProcess::finished, this, [this](int status, QProcess::ExitStatus how) {
        finishEncoding(how == QProcess::NormalExit ? status : 1);
    });
    connect(&encoder_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart) return;
        std::filesystem::path folder = order().path;
        folder.replace_extension() += "-frames";
        startPictures(folder, "ffmpeg is not installed, so the frames are numbered PNGs in " +
                                  qText(asText(folder)));
    });
    const Sheet first = sheetAt(steps_.front());
    const QSize pixels = pixelSize(first, dpi_);
    QStringList arguments{"-loglevel",
                          "error",
                          "-y",
                          "-f",
                          "rawvideo",
                          "-pix_fmt",
                          "bgr0",
                          "-video_size",
                          QString("%1x%2").arg(pixels.width()).arg(pixels.height()),
                          "-framerate",
                          QString::number(order().spec.completedLayout()[kVideoFps]),
                          "-i",
                          "pipe:0"};
    // "file:" keeps a name from being read as an option or a network address.
    arguments << encodingArguments(order().format, first)
              << "file:" + qText(asText((*file_)->draft()));
    encoder_.start("ffmpeg", arguments);
}

void VideoJob::feedEncoder() {
    if (encoder_.state() != QProcess::Running || encoder_.bytesToWrite() > 0 ||
        drawn_ == steps_.size() || std::exchange(isDrawing_, true))
        return;
    jobs().enqueue(nextFrame(), [this](const QImage& frame) {
        isDrawing_ = false;
        encoder_.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
        if (drawn_ == steps_.size()) encoder_.closeWriteChannel();
    });
}

void VideoJob::finishEncoding(int status) {
    const QString path = qText(asText(order().path));
    // After some failures to write, ffmpeg only complains, and still ends with status 0.
    const QString errors = QString::fromUtf8(encoder_.readAllStandardError()).trimmed();
    if (status != 0 || drawn_ < steps_.size() || errors.contains("Error")) {
        emit failed("ffmpeg could not write " + path + ": " + errors.right(400));
        return;
    }
    jobs().enqueue([file = file_] { (*file)->commit(); },
                   [this, path] { emit finished({path}, sheetAt(steps_.back()).warnings()); });
}

void VideoJob::startPictures(const std::filesystem::path& folder, const QString& warning) {
    jobs().enqueue([folder] { makeFolder(folder); },
                   [this, folder, warning] { writeNextPicture(folder, warning); });
}

void VideoJob::writeNextPicture(const std::filesystem::path& folder, const QString& warning) {
    if (drawn_ == steps_.size()) {
        const auto removeStale = [folder, count = drawn_] {
            for (std::size_t index = count; remove(frameFile(folder, index));) ++index;
        };
        jobs().enqueue(removeStale, [=, this] { emit finished({qText(asText(folder))}, warning); });
        return;
    }
    const std::filesystem::path path = frameFile(folder, drawn_);
    jobs().enqueue(
        [path, draw = nextFrame()](const std::stop_token& stop) {
            writeFile(path, toPng(draw(stop)).toStdString());
        },
        [this, folder, warning] { writeNextPicture(folder, warning); });
}

}  // namespace tempera
