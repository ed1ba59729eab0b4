#include "lessons/work.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/experiment/experiment_file.h"
#include "lessons/library.h"
#include "lessons/view_tables.h"
#include "settings/toml_settings.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

Work workIn(const toml::table& root) {
    const int format = root["format"].value_or(0);
    if (format > kWorkFormat) refuse("it was written by a newer Tempera");
    if (format < 1) refuse("it holds no work on a lesson");
    Work work{root["student"].value_or(std::string()), root["seed"].value<std::int64_t>(), {}};
    for (const toml::table* table : tablesIn(root, "step")) {
        Work::OnStep& step = work.steps[(*table)["title"].value_or(std::string())];
        step.settings = (*table)["settings"].value_or(std::string());
        step.isDone = (*table)["done"].value_or(false);
        atLineOf(*table, [&] {
            if (const toml::node* answers = table->get("answers"))
                step.answers = namesIn(*answers, "answers");
            if (const auto experiment = (*table)["experiment"].value<std::string>()) {
                step.attempt = {parseExperiment(*experiment), (*table)["began"].value_or(Step{0}),
                                (*table)["reached"].value_or(Step{0})};
            }
        });
    }
    return work;
}

std::string workAsToml(const Work& work, const Lesson& lesson) {
    const auto inQuotes = [](const std::string& words) { return toToml(Value(words)); };
    std::string text = fmt::format("format = {}\nlesson = {}\nstudent = {}\n", kWorkFormat,
                                   inQuotes(lesson.title), inQuotes(work.student));
    if (work.seed) text += fmt::format("seed = {}\n", *work.seed);
    for (const auto& [title, step] : work.steps) {
        std::vector<std::string> answers(step.answers.size());
        std::ranges::transform(step.answers, answers.begin(), inQuotes);
        text += fmt::format("\n[[step]]\ntitle = {}\nanswers = [{}]\n", inQuotes(title),
                            fmt::join(answers, ", "));
        text += fmt::format("settings = {}\ndone = {}\n", inQuotes(step.settings), step.isDone);
        if (!step.attempt) continue;
        text += fmt::format("began = {}\nreached = {}\nexperiment = {}\n", step.attempt->began,
                            step.attempt->reached, inQuotes(toToml(step.attempt->experiment)));
    }
    return text;
}

}  // namespace

std::string Work::answerTo(const LessonStep& step, std::size_t question) const {
    const auto found = steps.find(step.title);
    if (found == steps.end() || question >= found->second.answers.size()) return {};
    return found->second.answers[question];
}

std::filesystem::path workFileOf(const Lesson& lesson, const std::filesystem::path& folder) {
    return folder /
           asPath(fmt::format("{:08x}.toml", checksum(std::as_bytes(std::span(lesson.title)))));
}

Work readWork(const std::filesystem::path& file) {
    constexpr std::size_t kLargestWork = 50'000'000;
    if (isAbsent(file)) return {};
    const std::string text = readFile(file, kLargestWork);
    return within(asText(file), [&] { return workIn(parseToml(text)); });
}

void writeWork(const Work& work, const Lesson& lesson, const std::filesystem::path& file) {
    makeFolder(file.parent_path());
    writeFile(file, workAsToml(work, lesson));
}

Work underPresentTitles(Work work, const Lesson& lesson) {
    for (const LessonStep& step : lesson.steps) {
        if (work.steps.contains(step.title) ||
            std::ranges::count(lesson.steps, step.formerTitle, &LessonStep::title) > 0)
            continue;
        if (auto former = work.steps.extract(step.formerTitle))
            work.steps[step.title] = former.mapped();
    }
    return work;
}

std::string handInOf(Work work, const Lesson& lesson) {
    work.seed = seedOf(lesson, work.seed);
    for (auto& [title, step] : work.steps) step.attempt.reset();
    return "hand_in = true\n" + workAsToml(work, lesson) + "\n[end]\n";
}

Work readHandIn(const std::filesystem::path& file) {
    std::string text;
    try {
        text = readLessonText(file);
    } catch (const InputError&) {
        refuse("it is no hand-in: it is too large for one, is not text, or cannot be read");
    }
    if (text.find("\nlesson = ") == std::string::npos) refuse("it is no hand-in");
    const toml::table root = within("it is damaged", [&] { return parseToml(text); });
    if (root.contains("hand_in") && !root.contains("end"))
        refuse("it is damaged: its end is missing");
    Work work = workIn(root);
    work.lesson = root["lesson"].value_or(std::string());
    return work;
}

std::string gapsIn(const Work& work, const Lesson& lesson) {
    std::vector<int> blank;
    std::vector<int> undone;
    for (int number = 0; const LessonStep& step : lesson.steps) {
        ++number;
        bool isBlank = false;
        for (std::size_t index = 0; index < step.questions.size(); ++index)
            isBlank |= withoutSpaceAround(work.answerTo(step, index)).empty();
        if (isBlank) blank.push_back(number);
        const auto found = work.steps.find(step.title);
        if (step.task && (found == work.steps.end() || !found->second.isDone))
            undone.push_back(number);
    }
    std::string words;
    if (!blank.empty())
        words = fmt::format("An answer is blank in step {}. ", fmt::join(blank, ", "));
    if (!undone.empty())
        words += fmt::format("The task is not done in step {}.", fmt::join(undone, ", "));
    return words;
}

}  // namespace tempera
