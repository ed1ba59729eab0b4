#pragma once

#include <QWidget>

#include "dialogs/model_task_dialog.h"
#include "workspace/session.h"

// What can be done with the chosen arm's RBM at the moment shown.
namespace tempera {

bool hasModel(const Session& session);
void saveModel(Session& session, QWidget* window);
void askForModelTask(Session& session, QWidget* window, ModelTask (*taskFor)(const ArmRecording&));
bool modelsPictures(const Session& session);
void completePicture(Session& session, QWidget* window);
void sampleModel(Session& session);  // Replaces the run with every sampler on that model.

bool hasSamples(const Session& session);
void exportSamples(Session& session, QWidget* window);

}  // namespace tempera
