#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/chains/chain_set.h"
#include "kinds/rbm/speed.h"

// One function for each command. Each returns the exit status, and throws InputError for bad input.
namespace tempera {

inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kInterrupted = 130;

// An experiment or saved run, and what the command line changes in it.
struct SourceArguments {
    std::string source;
    std::string readAs;  // The name of a SourceKind, in place of the guess.
    std::vector<std::string> sets;
    std::vector<std::pair<std::string, std::string>> armSets;
    std::vector<std::pair<std::string, std::string>> changes;
    std::string branch;  // The name of a new arm.
    std::string branchFrom;
    std::string branchAt;
    bool compare = false;
    bool replaysDelays = false;
    int threads = 1;
};

struct RunArguments {
    SourceArguments experiment;
    std::string until;
    std::string out;
    std::string metric;
    double saveEvery = 0;
    bool json = false;
    bool timing = false;
    bool force = false;
};

struct ExportArguments {
    std::vector<std::string> sources;
    std::string out;
    std::vector<std::string> figures;
    std::vector<std::string> sets;
    std::string format;
    std::string arm;
    std::string at;
    bool all = false;
    bool model = false;
    bool samples = false;
    bool sklearn = false;
    bool list = false;
    bool force = false;
    bool json = false;
};

// A model file, or a checkpoint of a saved run, and what is to be done with it.
struct ModelArguments {
    std::string model;
    std::string arm;
    std::string at;
    std::vector<std::string> sets;
    int threads = 1;
    bool json = false;
};

struct EvaluateArguments : ModelArguments {
    std::string data;
    std::string method;
    std::string split;
};

struct ApplyArguments : ModelArguments {
    std::string data;
    std::string what;
    std::string out;
    bool force = false;
};

struct SampleArguments : ModelArguments {
    std::string count;
    std::string out;
    bool force = false;
};

struct InspectArguments {
    std::string data;
    std::string split = "train";
    std::vector<std::string> sets;
    bool json = false;
};

struct LessonsArguments {
    std::string lesson;
    std::string out;
    std::optional<std::int64_t> seed;
    int seeds = 0;   // Others to check the claims with.
    int frames = 0;  // The most of each run on a web page.
    int threads = 1;
    bool playlists = false;
    bool check = false;
    bool solutions = false;
    bool work = false;
    bool force = false;
    bool json = false;
};

struct MarkArguments {
    std::string folder;
    std::string lesson;
    std::string out;
    bool force = false;
    bool json = false;
};

struct DiagnoseArguments {
    std::vector<std::string> files;
    ChainOptions reading;
    int threads = 1;
    bool json = false;
};

struct WindowArguments {
    SourceArguments experiment;
    std::vector<std::string> compared;  // Saved runs.
    bool presents = false;
};

int lessonsCommand(const LessonsArguments& arguments);
int markCommand(const MarkArguments& arguments);
int inspectCommand(const InspectArguments& arguments);
int evaluateCommand(const EvaluateArguments& arguments);
int applyCommand(const ApplyArguments& arguments);
int sampleCommand(const SampleArguments& arguments);
int exportCommand(const ExportArguments& arguments);
int runCommand(const RunArguments& arguments);
int historyCommand(bool json);
int compareCommand(const std::vector<std::string>& sources, bool json);
int presetsCommand(const std::string& name, bool json);
int settingsCommand(bool json);
int framesCommand(bool json);
int diagnoseCommand(const DiagnoseArguments& arguments);
int benchCommand(const SpeedOptions& options, bool json);
int windowCommand(WindowArguments given, char* program);

}  // namespace tempera
