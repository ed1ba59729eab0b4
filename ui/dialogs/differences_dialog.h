#pragma once

#include <QWidget>

#include "engine/experiment/experiment.h"

// A table of the settings in which runs, or arms, differ.
namespace tempera {

void showDifferences(const QStringList& names, const std::vector<Experiment>& experiments,
                     QWidget* parent);
void showHowArmsDiffer(const Experiment& experiment, QWidget* parent);

}  // namespace tempera
