#pragma once

#include "lessons/lesson.h"
#include "lessons/markdown.h"

// The blocks of settings in a step of a lesson. Readers throw InputError, which names the line.
namespace tempera {

Experiment readExperimentBlock(const SettingsBlock& block, const std::filesystem::path& folder);

// `running` is the experiment that the step shows, its own or an earlier step's.
void readStepBlock(const SettingsBlock& block, const Experiment& running,
                   const ViewSchemas& schemas, LessonStep& step);

// "train.rate", or "train.rate[PCD-10]" for one arm.
Control controlNamed(const std::string& text, const Experiment& running);

ArmScope scopeOf(const Experiment& experiment, std::size_t usualArm);

// Replaces each path in the experiment by what `moved` makes of it.
void movePaths(Experiment& experiment,
               const std::function<std::string(const std::filesystem::path&)>& moved);

// A step that shows this view, for a lesson that lies in `folder`.
std::string stepAsText(const LessonStep& step, const ViewSchemas& schemas,
                       const std::filesystem::path& folder);

}  // namespace tempera
