#include "teaching/material.h"

#include <QImageReader>

#include "lessons/library.h"
#include "lessons/work.h"
#include "panels/common/text.h"
#include "panels/panel.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "workspace/history_files.h"

namespace tempera {
namespace {

QImage pictureOf(const Lesson& lesson, const std::string& written) {
    constexpr QSize kLargest(1600, 1600);
    QImageReader reader(qText(asText(lesson.pictures.at(written))));
    if (reader.size().boundedTo(kLargest) != reader.size())
        reader.setScaledSize(reader.size().scaled(kLargest, Qt::KeepAspectRatio));
    QImage picture = reader.read();
    if (picture.isNull()) {
        const std::string before = lesson.source.substr(0, lesson.source.find(written + ')'));
        refuse("line {}: cannot read the picture {}: {}", std::ranges::count(before, '\n') + 1,
               written, reader.errorString().toLower().toStdString());
    }
    return picture;
}

}  // namespace

std::shared_ptr<const LessonMaterial> loadMaterial(const std::string& source) {
    LessonMaterial material{
        loadLesson(source, viewSchemaOf, keptFolder() / "lessons"), {}, readGlossary()};
    for (const auto& entry : material.lesson.pictures) {
        material.pictures[qText(entry.first)] =
            within(source, [&] { return pictureOf(material.lesson, entry.first); });
    }
    return std::make_shared<const LessonMaterial>(std::move(material));
}

bool namesALesson(const std::string& source) {
    const std::string ending = asText(asPath(source).extension());
    return isAnyOf(ending, {".md", ".markdown", ".lesson"}) ||
           std::ranges::count(lessonNames(), source) + std::ranges::count(playlistNames(), source) >
               0;
}

std::filesystem::path workFileOf(const Lesson& lesson) {
    return workFileOf(lesson, keptFolder() / "work");
}

}  // namespace tempera
