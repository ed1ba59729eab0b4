#pragma once

#include <QDateTime>

#include <filesystem>

#include "engine/run.h"

// The folder of finished runs. All of this touches files, and is not for the GUI thread.
namespace tempera {

struct KeptRun {
    std::filesystem::path file;
    QDateTime date;
    std::string title;
    std::string data;
    std::string score;
    std::string changes;  // From the one before it on the same data.
    Experiment experiment;
};

std::filesystem::path keptFolder();  // For all that is kept without being asked for.
std::filesystem::path historyFolder();
std::vector<KeptRun> readHistory();  // The newest first.

// In place of `earlier`, and of any run of the same experiment. The oldest go until all fit the
// budget. Returns its file, or none if it is too large by itself.
std::filesystem::path addToHistory(const Run& run, double budgetBytes,
                                   const std::filesystem::path& earlier);
void removeFromHistory(const std::filesystem::path& file);

}  // namespace tempera
