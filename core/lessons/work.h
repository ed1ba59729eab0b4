#pragma once

#include "lessons/playing.h"

namespace tempera {

inline constexpr int kWorkFormat = 1;

// What a student has done in one lesson.
struct Work {
    // Enough to repeat a run, bit for bit.
    struct Attempt {
        Experiment experiment;
        Step began = 0;
        Step reached = 0;

        bool operator==(const Attempt&) const = default;
    };
    struct OnStep {
        std::vector<std::string> answers;  // For each question, the words written or chosen.
        std::optional<Attempt> attempt;    // The last.
        std::string settings;              // Its controls, in words.
        bool isDone = false;               // The step's task, if it has one.

        bool operator==(const OnStep&) const = default;
    };

    std::string student;
    std::optional<std::int64_t> seed;     // In place of the lesson's own.
    std::map<std::string, OnStep> steps;  // By title, so that a teacher may add and move steps.
    std::string lesson;                   // The title that a hand-in names.

    std::string answerTo(const LessonStep& step, std::size_t question) const;
    bool operator==(const Work&) const = default;
};

// It follows the lesson's title, so that the lesson's own file may move.
std::filesystem::path workFileOf(const Lesson& lesson, const std::filesystem::path& folder);

// With no file there is no work yet. Throws InputError.
Work readWork(const std::filesystem::path& file);
void writeWork(const Work& work, const Lesson& lesson, const std::filesystem::path& file);

// With what was kept under a step's former title moved to its present one.
Work underPresentTitles(Work work, const Lesson& lesson);

// The text of a hand-in: the work without its runs. A web page writes the same.
std::string handInOf(Work work, const Lesson& lesson);
Work readHandIn(const std::filesystem::path& file);  // Throws InputError.

// Says which steps have blank answers or undone tasks. Empty if none has.
std::string gapsIn(const Work& work, const Lesson& lesson);

}  // namespace tempera
