#include "lessons/lesson_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lessons/markdown.h"
#include "lessons/step_settings.h"
#include "lessons/view_tables.h"
#include "settings/key.h"
#include "settings/toml_settings.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

constexpr std::size_t kMostLessonSteps = 100;

// The first word, so that "Question 2" is a question.
std::string partOf(const Section& section) {
    return inLowerCase(section.heading.substr(0, section.heading.find_first_of(" :.")));
}

Question questionIn(const Section& section, const ArmScope& arms) {
    Question question{.isPrediction = partOf(section) == "predict"};
    std::vector<std::string> lines = splitAt(section.text, '\n');
    for (const Section::Checkbox& box : section.checkboxes) {
        if (box.isChecked && std::exchange(question.right, question.choices.size()))
            refuse("line {}: only one choice can be marked as right", box.line);
        question.choices.push_back(box.text);
        std::fill_n(lines.begin() + (box.line - section.line - 1), box.end - box.line, "");
    }
    question.text = Prose(fmt::format("{}\n", fmt::join(lines, "\n")), arms, section.line + 1);
    if (question.text.empty()) refuse("line {}: this question asks nothing", section.line);
    if (question.choices.size() == 1 || question.choices.size() > 9)
        refuse("line {}: a question has from 2 to 9 choices, or none", section.line);
    return question;
}

class LessonReader {
public:
    LessonReader(Lesson& lesson, const ViewSchemas& schemas)
        : lesson_(&lesson), schemas_(&schemas) {}

    void take(const Section& section) {
        for (const Section::Picture& picture : section.pictures) takePicture(picture);
        if (section.level == 0) {
            if (!withoutSpaceAround(section.text).empty() || !section.blocks.empty())
                refuse("line 1: a lesson starts with its title, such as \"# Why chains stick\"");
        } else if (section.heading.empty()) {
            refuse("line {}: this heading has no words", section.line);
        } else if (section.level == 1) {
            takeTitle(section);
        } else if (lesson_->title.empty()) {
            refuse("line {}: the lesson's title, with one #, must come first", section.line);
        } else if (section.level == 2) {
            takeStep(section);
        } else {
            takePart(section);
        }
    }

private:
    void takeTitle(const Section& section) {
        static const Key<int> kMinutes({.key = "minutes", .fallback = 0, .most = 1000});
        static const Key<bool> kHomework({.key = "homework", .fallback = false});
        static const Key<bool> kClass({.key = "class", .fallback = false});
        static const Schema kSchema{Keys{kMinutes, kHomework, kClass}};
        if (!lesson_->title.empty())
            refuse("line {}: a lesson has one title; start a step with ##", section.line);
        Settings about = kSchema.defaults();
        if (const SettingsBlock* block = onlyBlock(section, "lesson", {"lesson"})) {
            const toml::table root = parseToml(block->placed());
            about.merge(settingsIn(root, kSchema, {"playlist"}));
            if (const toml::node* parts = root.get("playlist"))
                lesson_->playlist = atLineOf(*parts, [&] { return namesIn(*parts, "playlist"); });
            if (lesson_->playlist.size() > kMostLessonSteps)
                refuse("line {}: a playlist can have at most {} parts", block->line,
                       kMostLessonSteps);
        }
        lesson_->isClass = about[kClass];
        lesson_->title = section.heading;
        lesson_->summary = withoutSpaceAround(section.text);
        lesson_->minutes = about[kMinutes];
        lesson_->isHomework = about[kHomework];
    }

    void takeStep(const Section& section) {
        if (!lesson_->playlist.empty())
            refuse("line {}: a playlist has no steps of its own; make this a lesson, and list it",
                   section.line);
        if (lesson_->steps.size() == kMostLessonSteps)
            refuse("line {}: a lesson can have at most {} steps", section.line, kMostLessonSteps);
        if (std::ranges::count(lesson_->steps, section.heading, &LessonStep::title) > 0)
            refuse("line {}: two steps have this title, and answers are kept by it", section.line);
        LessonStep step{.title = section.heading, .line = section.line};
        if (const SettingsBlock* block = onlyBlock(section, "experiment", {"experiment", "step"})) {
            running_ = step.experiment = readExperimentBlock(*block, lesson_->folder);
        } else if (!running_) {
            refuse(
                "line {}: the first step needs an experiment, such as a block that opens with "
                "```experiment four-modes",
                section.line);
        } else {
            step.arm = lesson_->steps.back().arm;
            step.pace = lesson_->steps.back().pace;
        }
        if (!lesson_->steps.empty()) step.panels = lesson_->steps.back().panels;
        if (const SettingsBlock* block = onlyBlock(section, "step", {"experiment", "step"}))
            readStepBlock(*block, *running_, *schemas_, step);
        if (step.panels.empty()) {
            refuse(
                "line {}: this step shows nothing; give it a ```step block with "
                "panels = [\"samples\"]",
                section.line);
        }
        step.text = Prose(section.text, scopeOf(*running_, step.arm), section.line + 1);
        lesson_->steps.push_back(std::move(step));
    }

    void takePart(const Section& section) {
        if (lesson_->steps.empty())
            refuse("line {}: a heading with ### belongs in a step, which starts with ##",
                   section.line);
        onlyBlock(section, {}, {});
        LessonStep& step = lesson_->steps.back();
        const ArmScope arms = scopeOf(*running_, step.arm);
        const std::string part = partOf(section);
        const auto fill = [&](Prose& prose) {
            if (!prose.empty())
                refuse("line {}: there is a \"{}\" already", section.line, section.heading);
            prose = Prose(section.text, arms, section.line + 1);
        };
        if (part == "predict" && !step.runsToAMoment()) {
            refuse("line {}: a prediction needs a moment to run to; give the step an until",
                   section.line);
        } else if (part == "predict" || part == "question") {
            step.questions.push_back(questionIn(section, arms));
        } else if (part == "explain") {
            fill(step.explanation);
        } else if (part != "solution") {
            refuse(
                "line {}: the parts of a step are Predict, Explain, Question and Solution; a "
                "heading of your own takes ####",
                section.line);
        } else if (step.questions.empty()) {
            refuse("line {}: a solution must follow its question", section.line);
        } else {
            fill(step.questions.back().solution);
        }
    }

    static const SettingsBlock* onlyBlock(const Section& section, std::string_view kind,
                                          std::initializer_list<std::string_view> allowed) {
        const SettingsBlock* found = nullptr;
        for (const SettingsBlock& block : section.blocks) {
            if (std::ranges::count(allowed, block.kind) == 0) {
                refuse("line {}: this block belongs right under {}", block.line,
                       block.kind == "lesson" ? "the lesson's title" : "a step's heading");
            }
            if (block.kind == kind && std::exchange(found, &block))
                refuse("line {}: there is one {} block here already", block.line, kind);
        }
        return found;
    }

    void takePicture(const Section::Picture& picture) {
        const auto& [path, line] = picture;
        if (path.find(':') != std::string::npos || path.starts_with("//"))
            refuse("line {}: a lesson loads nothing remote; put the picture {} in a file beside it",
                   line, path);
        lesson_->pictures[path] = (lesson_->folder / asPath(path)).lexically_normal();
    }

    Lesson* lesson_;
    const ViewSchemas* schemas_;
    std::optional<Experiment> running_;
};

}  // namespace

Lesson parseLesson(std::string_view text, const std::filesystem::path& folder,
                   const ViewSchemas& schemas) {
    Lesson lesson{.source = std::string(text), .folder = folder};
    LessonReader reader(lesson, schemas);
    for (const Section& section : sectionsOf(text)) reader.take(section);
    if (lesson.steps.empty() && lesson.playlist.empty())
        refuse("it has no steps; a lesson is a title after #, and then steps that start with ##");
    return lesson;
}

std::string withoutSolutions(std::string_view text) {
    std::vector<std::string> lines = splitAt(text, '\n');
    std::string kept;
    for (const Section& section : sectionsOf(text)) {
        if (section.level == 3 && partOf(section) == "solution") continue;
        for (const Section::Checkbox& box : section.checkboxes) {
            if (section.level == 3) lines[box.line - 1][lines[box.line - 1].find('[') + 1] = ' ';
        }
        for (const SettingsBlock& block : section.blocks) {
            const toml::table root = parseToml(block.kind == "step" ? block.placed() : "");
            if (const toml::node* answer = root.get("answer"))
                std::fill(lines.begin() + answer->source().begin.line - 1,
                          lines.begin() + answer->source().end.line, "");
        }
        for (int line = std::max(1, section.line); line < section.end; ++line)
            kept += lines[line - 1] + '\n';
    }
    return kept;
}

}  // namespace tempera
