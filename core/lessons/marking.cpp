#include "lessons/marking.h"

#include <map>

#include "lessons/library.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"

namespace tempera {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostHandIns = 5000;

// Learning platforms put each student's files in a folder of their own.
void listFiles(const fs::path& folder, int depth, std::vector<fs::path>& files) {
    std::ranges::copy(filesIn(folder), std::back_inserter(files));
    if (files.size() > kMostHandIns) refuse("it holds over {} files, the limit", kMostHandIns);
    for (const fs::path& inner : depth > 0 ? foldersIn(folder) : std::vector<fs::path>()) {
        if (fileNameOf(inner) != "__MACOSX") listFiles(inner, depth - 1, files);
    }
}

Lesson lessonOfMost(const std::vector<HandIn>& handIns, const ViewSchemas& schemas) {
    std::map<std::string, int> counts;
    for (const HandIn& handIn : handIns) ++counts[handIn.work.lesson];
    const std::string title =
        std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
    for (const std::vector<std::string>& names : {lessonNames(), playlistNames()}) {
        for (const std::string& name : names) {
            if (Lesson lesson = loadLesson(name, schemas, {}); lesson.title == title) return lesson;
        }
    }
    refuse(
        "most hand-ins answer \"{:.100}\", which is no built-in lesson; name its file, with its "
        "solutions, as the lesson",
        title);
}

// Whether it answers a version of the lesson with other steps or choices.
bool isOfAnotherVersion(const Work& work, const Lesson& lesson) {
    for (const auto& [title, done] : work.steps) {
        const auto step = std::ranges::find(lesson.steps, title, &LessonStep::title);
        for (std::size_t index = 0; index < done.answers.size(); ++index) {
            if (done.answers[index].empty()) continue;
            if (step == lesson.steps.end() || index >= step->questions.size()) return true;
            const std::vector<std::string>& choices = step->questions[index].choices;
            if (!choices.empty() && std::ranges::count(choices, done.answers[index]) == 0)
                return true;
        }
    }
    return false;
}

void addWarnings(Marking& marking) {
    const HandIn* before = nullptr;
    for (const HandIn& handIn : marking.handIns) {
        const auto& [file, work] = handIn;
        if (work.student.empty()) {
            marking.warnings.push_back(file + " has no name in it");
        } else if (before && caseFolded(before->work.student) == caseFolded(work.student)) {
            marking.warnings.push_back(fmt::format(
                "{} and {} have the same name, and each has a row", before->file, file));
        }
        if (isOfAnotherVersion(work, marking.lesson))
            marking.warnings.push_back(
                file + " has answers to steps or choices that this version of the lesson lacks");
        before = &handIn;
    }
    if (scoreOf({}, marking.lesson).scored == 0)
        marking.warnings.emplace_back("the lesson marks no choice as right, so nothing is scored");
}

}  // namespace

Marking readHandIns(const fs::path& folder, const std::optional<Lesson>& lesson,
                    const ViewSchemas& schemas, const fs::path& output) {
    if (!isFolder(folder)) refuse("{} is no folder", asText(folder));
    std::vector<fs::path> files;
    within(asText(folder), [&] { listFiles(folder, 3, files); });
    Marking marking;
    for (const fs::path& file : files) {
        const std::string name = asText(file.lexically_relative(folder));
        try {
            marking.handIns.push_back({name, readHandIn(file)});
            if (std::error_code unknown; equivalent(file, output, unknown))
                throw InputError(asText(file) + " is a hand-in, and is never written over", "out");
        } catch (const InputError& error) {
            if (error.key() == "out") throw;
            if (std::error_code unknown; !equivalent(file, output, unknown))
                marking.skipped.emplace_back(name, error.what());
        }
    }
    const auto refuseIfNone = [&] {
        if (!marking.handIns.empty()) return;
        if (marking.skipped.empty()) refuse("{} holds no hand-ins", asText(folder));
        refuse("{} holds no hand-in to mark. {}: {}", asText(folder), marking.skipped.back().first,
               marking.skipped.back().second);
    };
    refuseIfNone();
    marking.lesson = lesson ? *lesson : lessonOfMost(marking.handIns, schemas);
    std::erase_if(marking.handIns, [&](const HandIn& handIn) {
        if (handIn.work.lesson == marking.lesson.title) return false;
        marking.skipped.emplace_back(
            handIn.file, fmt::format("it answers another lesson, \"{:.100}\"", handIn.work.lesson));
        return true;
    });
    refuseIfNone();
    for (HandIn& handIn : marking.handIns)
        handIn.work = underPresentTitles(handIn.work, marking.lesson);
    std::ranges::sort(marking.handIns, {}, [](const HandIn& handIn) {
        return std::pair(caseFolded(handIn.work.student), handIn.file);
    });
    addWarnings(marking);
    if (!lesson) {
        marking.warnings.push_back(
            fmt::format("the solutions are those of the built-in \"{}\"; if you gave out a changed "
                        "copy, name its file as the lesson",
                        marking.lesson.title));
    }
    return marking;
}

std::optional<bool> isRight(const Question& question, const std::string& answer) {
    return question.right ? std::optional(question.choices[*question.right] == answer)
                          : std::nullopt;
}

Score scoreOf(const Work& work, const Lesson& lesson) {
    Score score;
    for (const LessonStep& step : lesson.steps) {
        for (std::size_t index = 0; index < step.questions.size(); ++index) {
            const std::string answer = work.answerTo(step, index);
            const std::optional<bool> right = isRight(step.questions[index], answer);
            score.scored += right ? 1 : 0;
            score.right += right == true ? 1 : 0;
            score.blank += withoutSpaceAround(answer).empty() ? 1 : 0;
        }
    }
    return score;
}

}  // namespace tempera
