#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "engine/experiment/experiment.h"
#include "lessons/prose.h"

namespace tempera {

struct Question {
    Prose text;
    std::vector<std::string> choices;  // Without any, the answer is written.
    std::optional<std::size_t> right;
    Prose solution;
    bool isPrediction = false;  // Asked before the run, and not after it.
};

// A setting that the student may change.
struct Control {
    std::string key;
    std::optional<std::size_t> arm;  // Without one, of all arms.

    bool operator==(const Control&) const = default;
    auto operator<=>(const Control&) const = default;
};

// Values for some of a step's controls.
using Trial = std::vector<std::pair<Control, Value>>;

struct ShownPanel {
    std::string name;
    Settings view;

    bool operator==(const ShownPanel&) const = default;
};

struct LessonStep {
    std::string title;
    int line = 0;
    std::string formerTitle;  // Under which answers may have been kept.
    std::string lessonTitle;  // In a playlist: of the lesson that it comes from.

    std::optional<Experiment> experiment;  // Without one, the run of the step before goes on.
    Settings change;                       // Live settings, for all arms, as the step begins.
    std::optional<Step> untilStep;
    std::optional<Expression> until;
    std::optional<double> pace;

    std::vector<ShownPanel> panels;
    std::size_t arm = 0;
    std::vector<Control> controls;
    std::optional<Expression> task;  // What the student is to make true, with the controls.
    std::optional<Trial> answer;     // One way to do that.
    std::vector<Trial> tries;        // For a web page to offer.

    Prose text;
    std::vector<Question> questions;
    Prose explanation;

    // Otherwise the run is the student's to play.
    bool runsToAMoment() const { return untilStep || until; }
};

struct Lesson {
    std::string name;  // Of one that comes with the program; otherwise the path of its file.
    std::string title;
    std::string summary;  // Markdown.
    int minutes = 0;
    bool isHomework = false;  // Its solutions are kept from the student.
    bool isClass = false;     // It starts afresh each time, and keeps no answers.
    std::vector<LessonStep> steps;
    std::vector<std::string> playlist;  // The lessons that it takes its steps from, as written.
    std::vector<std::string> parts;     // Their names.

    std::string source;                                     // The whole text.
    std::filesystem::path folder;                           // That its paths start from.
    std::map<std::string, std::filesystem::path> pictures;  // By the path as it is written.
};

// The options of a panel, which the core does not know. Throws InputError if there is none so
// named.
using ViewSchemas = std::function<Schema(const std::string& panel)>;

}  // namespace tempera
