#include "lessons/work.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/experiment/experiment_file.h"
#include "lessons/view_tables.h"
#include "settings/toml_settings.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "system/paths.h"

namespace tempera {
namespace {

Work parseWork(std::string_view text) {
    const toml::table root = parseToml(text);
    const int format = root["format"].value_or(0);
    if (format > kWorkFormat) refuse("it was written by a newer Tempera");
    if (format < 1) refuse("it holds no work on a lesson");
    Work work{root["student"].value_or(std::string()), root["seed"].value<std::int64_t>(), {}};
    for (const toml::table* table : tablesIn(root, "step")) {
        Work::OnStep& step = work.steps[(*table)["title"].value_or(std::string())];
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
    return within(asText(file), [&] { return parseWork(text); });
}

void writeWork(const Work& work, const Lesson& lesson, const std::filesystem::path& file) {
    const auto inQuotes = [](const std::string& words) { return toToml(Value(words)); };
    std::string text = fmt::format("format = {}\nlesson = {}\nstudent = {}\n", kWorkFormat,
                                   inQuotes(lesson.title), inQuotes(work.student));
    if (work.seed) text += fmt::format("seed = {}\n", *work.seed);
    for (const auto& [title, step] : work.steps) {
        std::vector<std::string> answers(step.answers.size());
        std::ranges::transform(step.answers, answers.begin(), inQuotes);
        text += fmt::format("\n[[step]]\ntitle = {}\nanswers = [{}]\n", inQuotes(title),
                            fmt::join(answers, ", "));
        if (!step.attempt) continue;
        text += fmt::format("began = {}\nreached = {}\nexperiment = {}\n", step.attempt->began,
                            step.attempt->reached, inQuotes(toToml(step.attempt->experiment)));
    }
    makeFolder(file.parent_path());
    writeFile(file, text);
}

}  // namespace tempera
