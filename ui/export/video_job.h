#pragma once

#include <QProcess>

#include "export/export_job.h"
#include "system/atomic_file.h"

namespace tempera {

double videoDpi(const Settings& layout, const Sheet& sheet);
std::vector<Step> stepsOfVideo(const FigureSpec& spec, const Recording& recording);
Sheet frameOfVideo(const FigureSpec& spec, const Recording& recording, Step step);

// A frame for each recorded point in a range of steps: through ffmpeg, or as numbered PNGs if those
// were asked for or ffmpeg is missing.
class VideoJob final : public ExportJob {
public:
    explicit VideoJob(Order given);
    ~VideoJob() override;

private:
    std::function<QImage(const std::stop_token&)> nextFrame();
    void startEncoder();
    void feedEncoder();
    void finishEncoding(int status);
    void startPictures(const std::filesystem::path& folder, const QString& warning);
    void writeNextPicture(const std::filesystem::path& folder, const QString& warning);
    Sheet sheetAt(Step step) const { return frameOfVideo(order().spec, order().recording, step); }

    std::vector<Step> steps_;
    std::size_t drawn_ = 0;
    double dpi_ = 0;
    bool isDrawing_ = false;
    // Shared with the background work that opens and commits it.
    std::shared_ptr<std::optional<AtomicFile>> file_ =
        std::make_shared<std::optional<AtomicFile>>();
    QProcess encoder_;
};

}  // namespace tempera
