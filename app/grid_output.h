#pragma once

#include "engine/run.h"
#include "output.h"

namespace tempera {

Json gridAsJson(const Run& run);

// Mean and spread of the metric, or of the most telling one if it is empty, and the winners.
void printGrid(const Recording& recording, const std::string& metric);

void printConclusion(const Run& run);  // Of a sweep, or of several arms.
void warnAboutCells(const Recording& recording);

}  // namespace tempera
