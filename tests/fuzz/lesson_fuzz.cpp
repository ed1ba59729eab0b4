#include "harness.h"
#include "lessons/lesson_file.h"
#include "lessons/library.h"
#include "lessons/work.h"
#include "system/files.h"
#include "system/paths.h"

// The text of a lesson, and a student's work on one.
namespace tempera::fuzz {

std::vector<std::string> seeds() {
    std::vector<std::string> all{
        "format = 1\n[[step]]\ntitle = 'a'\nanswers = ['b']\nexperiment = 'steps = 9'\n"};
    for (const auto& file : std::filesystem::directory_iterator(resourceFolder() / "lessons")) {
        // The views of panels are not known here.
        std::string text = readLessonText(file);
        for (auto at = text.find("\nview."); at != std::string::npos; at = text.find("\nview."))
            text.insert(at + 1, "#");
        all.push_back(text);
    }
    return all;
}

void read(std::string_view bytes) {
    const std::filesystem::path file = fileOf("lesson.md", bytes);
    mayRefuse([&] { readWork(file); });
    mayRefuse([&] { readHandIn(file); });
    const ViewSchemas schemas = [](const std::string& /*panel*/) {
        return Schema{{{.key = "title", .type = SettingType::Text}}};
    };
    const Lesson lesson = parseLesson(readLessonText(file), {}, schemas);
    std::size_t steps = 0;
    mayRefuse(
        [&] { steps = parseLesson(withoutSolutions(lesson.source), {}, schemas).steps.size(); });
    require(steps == lesson.steps.size(), "a lesson without its solutions has the same steps");
}

}  // namespace tempera::fuzz
