#pragma once

#include <QWidget>

#include "teaching/lesson_player.h"
#include "workspace/session.h"

// The commands of the Run menu. They may throw InputError.
namespace tempera {

void togglePlay(Session& session, LessonPlayer& player);
void resetRun(Session& session, LessonPlayer& player);
void restartWithNewSeed(Session& session, LessonPlayer& player);
void extendRun(Session& session);
void compareMethods(Session& session);
void addSeeds(Session& session);
void replayDelays(Session& session);
void askToBranch(Session& session, QWidget* window);
void askForGrid(Session& session, QWidget* window);

}  // namespace tempera
