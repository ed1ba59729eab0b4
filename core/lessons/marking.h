#pragma once

#include "lessons/work.h"

namespace tempera {

struct HandIn {
    std::string file;  // From the folder.
    Work work;
};

// A class's answers to one lesson.
struct Marking {
    Lesson lesson;
    std::vector<HandIn> handIns;                               // By the students' names.
    std::vector<std::pair<std::string, std::string>> skipped;  // Each file, and why.
    std::vector<std::string> warnings;
};

// Reads a folder and those in it, but for the file `output`. Without a lesson it takes the built-in
// one that most hand-ins answer. Throws InputError if there is nothing to mark.
Marking readHandIns(const std::filesystem::path& folder, const std::optional<Lesson>& lesson,
                    const ViewSchemas& schemas, const std::filesystem::path& output = {});

// Nothing for a question that has no right choice.
std::optional<bool> isRight(const Question& question, const std::string& answer);

struct Score {
    int right = 0;
    int scored = 0;  // The questions that have a right choice, answered or not.
    int blank = 0;
};
Score scoreOf(const Work& work, const Lesson& lesson);

}  // namespace tempera
