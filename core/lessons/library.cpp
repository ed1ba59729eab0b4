#include "lessons/library.h"

#include "formats/arrays/zip.h"
#include "formats/tables/text_lines.h"
#include "lessons/bundle.h"
#include "lessons/lesson_file.h"
#include "lessons/markdown.h"
#include "lessons/playlist.h"
#include "lessons/step_settings.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

// A number in front of each file's name gives the order.
std::string lessonNameOf(const std::filesystem::path& file) {
    const std::string stem = asText(file.stem());
    return stem.substr(stem.find('-') + 1);
}

std::vector<std::string> namesUnder(const char* folder) {
    const std::vector<std::filesystem::path> files = filesIn(resourceFolder() / folder);
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), lessonNameOf);
    return names;
}

std::filesystem::path fileOfLesson(const std::string& source) {
    for (const char* folder : {"lessons", "playlists"}) {
        for (const std::filesystem::path& file : filesIn(resourceFolder() / folder)) {
            if (lessonNameOf(file) == source) return file;
        }
    }
    if (isAbsent(asPath(source))) {
        const std::string hint = suggestion(source, lessonNames());
        refuse("there is no lesson or file \"{}\".{}", source,
               hint.empty() ? " \"tempera lessons\" lists the lessons." : hint);
    }
    return asPath(source);
}

Lesson loadText(const std::string& source, const ViewSchemas& schemas,
                const std::filesystem::path& bundles) {
    const std::filesystem::path given = fileOfLesson(source);
    const std::filesystem::path file =
        startsLikeZip(given) ? within(source, [&] { return unpackLesson(given, bundles); }) : given;
    const std::string text = readLessonText(file);
    Lesson lesson =
        within(source, [&] { return parseLesson(text, absolute(file).parent_path(), schemas); });
    lesson.name = given == asPath(source) ? asText(absolute(given).lexically_normal()) : source;
    return lesson;
}

}  // namespace

std::vector<std::string> lessonNames() {
    return namesUnder("lessons");
}

std::vector<std::string> playlistNames() {
    return namesUnder("playlists");
}

std::string readLessonText(const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::file_size(file, unknown) > kLargestLesson && !unknown)
        refuse("{} is larger than {}, the limit for a lesson", asText(file),
               inBytes(kLargestLesson));
    TextLines lines(file, kLargestLesson);
    std::string text;
    while (const std::optional<std::string_view> line = lines.next()) (text += *line) += '\n';
    return text;
}

Lesson loadLesson(const std::string& source, const ViewSchemas& schemas,
                  const std::filesystem::path& bundles) {
    Lesson lesson = loadText(source, schemas, bundles);
    const auto loadPart = [&](const std::string& name) {
        const bool isBuiltIn = std::ranges::count(lessonNames(), name) > 0;
        const std::filesystem::path file = lesson.folder / asPath(name);
        Lesson part = loadText(isBuiltIn || isAbsent(file) ? name : asText(file), schemas, bundles);
        if (!part.playlist.empty()) refuse("it is a playlist itself; list its lessons");
        return part;
    };
    within(source, [&] { joinParts(lesson, loadPart); });
    return lesson;
}

void appendStep(const std::filesystem::path& file, LessonStep step, const ViewSchemas& schemas) {
    const std::filesystem::path folder = absolute(file).parent_path();
    std::string text = isAbsent(file) ? "" : readLessonText(file);
    if (withoutSpaceAround(text).empty())
        text = "# " + asText(file.stem()) + "\n\nSay here what the lesson teaches.\n";
    within(asText(file), [&] {
        const std::vector<Section> sections = sectionsOf(text);
        const std::string wanted = step.title;
        for (auto number = std::ranges::count(sections, 2, &Section::level) + 1;; ++number) {
            step.title = fmt::format("{} {}", wanted, number);
            if (std::ranges::count(sections, step.title, &Section::heading) == 0) break;
        }
        text += stepAsText(step, schemas, folder);
        // A file that is no lesson is left as it is.
        parseLesson(text, folder, schemas);
    });
    writeFile(file, text);
}

}  // namespace tempera
