#include "lessons/playlist.h"

#include <charconv>

#include "system/input_error.h"

namespace tempera {
namespace {

struct PlaylistPart {
    std::string source;
    std::size_t first = 1;
    std::optional<std::size_t> last;
};

// "stuck", "stuck 2" or "stuck 1-3".
PlaylistPart parsePart(const std::string& text) {
    const std::size_t space = text.find_last_not_of("0123456789-");
    if (space == std::string::npos || text[space] != ' ') return {text};
    PlaylistPart part{text.substr(0, space), 0, 0};
    const char* end = text.data() + text.size();
    const char* dash = std::from_chars(text.data() + space + 1, end, part.first).ptr;
    if (dash == end) {
        part.last = part.first;
    } else if (std::from_chars(dash + 1, end, *part.last).ptr != end) {
        part.last = 0;
    }
    return part;
}

void addPart(Lesson& playlist, const PlaylistPart& part, const Lesson& lesson) {
    const std::size_t last = part.last.value_or(lesson.steps.size());
    if (lesson.isHomework && !playlist.isHomework)
        refuse("it is an assignment, whose solutions this playlist would show");
    if (part.first < 1 || last < part.first || last > lesson.steps.size())
        refuse("it has steps 1-{}", lesson.steps.size());
    if (!lesson.steps[part.first - 1].experiment)
        refuse("step {} goes on from the one before, so begin earlier", part.first);
    for (const auto& [written, file] : lesson.pictures) {
        if (playlist.pictures.try_emplace(written, file).first->second != file)
            refuse("an earlier part has another picture called {}", written);
    }
    for (LessonStep step : std::span(lesson.steps).subspan(part.first - 1, last - part.first + 1)) {
        step.lessonTitle = lesson.title;
        // Answers are kept by the title.
        const std::string title = step.title;
        for (int copy = 2; std::ranges::count(playlist.steps, step.title, &LessonStep::title) > 0;)
            step.title = fmt::format("{} ({})", title, copy++);
        playlist.steps.push_back(std::move(step));
    }
    playlist.parts.push_back(lesson.name);
}

}  // namespace

void joinParts(Lesson& playlist, const std::function<Lesson(const std::string&)>& load) {
    for (const std::string& text : playlist.playlist) {
        within(fmt::format("\"{:.200}\" in its playlist", text), [&] {
            const PlaylistPart part = parsePart(text);
            addPart(playlist, part, load(part.source));
        });
    }
}

}  // namespace tempera
