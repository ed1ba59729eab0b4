#pragma once

#include "panels/panel.h"

// Every panel. catalogue.cpp lists them in the order of the menu.
namespace tempera {

Panel samplesPanel();
Panel filmPanel();
Panel likelihoodPanel();
Panel reconstructionPanel();
Panel swapsPanel();
Panel modesPanel();
Panel ladderPanel();
Panel acceptancePanel();
Panel roundTripsPanel();
Panel freeEnergyPanel();
Panel modeChangesPanel();
Panel filtersPanel();
Panel ratePanel();

}  // namespace tempera
