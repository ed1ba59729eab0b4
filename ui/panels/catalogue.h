#pragma once

#include "panels/panel.h"

// Every panel. catalogue.cpp lists them in the order of the menu.
namespace tempera {

Panel samplesPanel();
Panel filmPanel();
Panel examplesPanel();
Panel featuresPanel();
Panel likelihoodPanel();
Panel reconstructionPanel();
Panel parzenPanel();
Panel samplersPanel();
Panel swapsPanel();
Panel modesPanel();
Panel modeMapPanel();
Panel modeBarsPanel();
Panel burnInPanel();
Panel burnInDistancePanel();
Panel relaxationPanel();
Panel phaseErrorPanel();
Panel slowMotionPanel();
Panel peaksPanel();
Panel ladderPanel();
Panel acceptancePanel();
Panel roundTripsPanel();
Panel barrierPanel();
Panel flowPanel();
Panel tripTimesPanel();
Panel staysPanel();
Panel energyOverlapPanel();
Panel tripAcceptancePanel();
Panel freeEnergyPanel();
Panel modeChangesPanel();
Panel filtersPanel();
Panel ratePanel();
Panel tracesPanel();
Panel referenceTracesPanel();
Panel workerTimelinePanel();
Panel mhAcceptancePanel();
Panel acceptanceTrendPanel();
Panel autocorrelationPanel();
Panel ranksPanel();
Panel rhatPanel();
Panel essPanel();
Panel summaryPanel();
Panel contoursPanel();
Panel marginalsPanel();
Panel covariancePanel();
Panel gpBandPanel();
Panel frequenciesPanel();
Panel statesPanel();
Panel errorPanel();
Panel theoryPanel();
Panel mixingTimePanel();
Panel stalenessPanel();
Panel tradePanel();
Panel topicsPanel();
Panel topWordsPanel();
Panel perplexityPanel();
Panel gridCurvesPanel();
Panel gridMapPanel();
Panel gridTablePanel();

}  // namespace tempera
