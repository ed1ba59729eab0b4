#include "teaching/kept_work.h"

#include "panels/common/text.h"
#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {

KeptWork::Found KeptWork::find(const Lesson& lesson) {
    const std::filesystem::path file = workFileOf(lesson);
    try {
        return {underPresentTitles(readWork(file), lesson), {}};
    } catch (const InputError& error) {
        std::filesystem::path aside = file;
        for (int number = 1; exists(aside); ++number)
            aside.replace_extension(asPath(fmt::format(".unread-{}", number)));
        rename(file, aside);
        return {{},
                qText(fmt::format("Your earlier work cannot be read: {}. It is kept as {}.",
                                  error.what(), fileNameOf(aside)))};
    }
}

KeptWork::KeptWork(std::shared_ptr<const LessonMaterial> material, Work work, Jobs& writer)
    : material_(std::move(material)), work_(std::move(work)), writer_(&writer) {
    due_.setInterval(500);
    connect(&due_, &QTimer::timeout, this, &KeptWork::flush);
}

void KeptWork::edit(const std::function<void(Work&)>& change) {
    const Work before = work_;
    change(work_);
    if (work_ != before && !due_.isActive()) due_.start();
}

void KeptWork::flush() {
    if (!due_.isActive()) return;
    due_.stop();
    writer_->enqueue([material = material_, work = work_] {
        writeWork(work, material->lesson, workFileOf(material->lesson));
    });
}

}  // namespace tempera
