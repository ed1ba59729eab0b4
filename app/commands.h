#pragma once

#include <string>
#include <utility>
#include <vector>

// One function for each command. Each returns the exit status, and throws InputError for bad input.
namespace tempera {

inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kInterrupted = 130;

// An experiment, and what the command line changes in it.
struct SourceArguments {
    std::string source;
    std::vector<std::string> sets;
    std::vector<std::pair<std::string, std::string>> armSets;
    std::vector<std::pair<std::string, std::string>> changes;
    bool compare = false;
    int threads = 1;
};

struct RunArguments {
    SourceArguments experiment;
    std::string until;
    bool json = false;
    bool timing = false;
};

int runCommand(const RunArguments& arguments);
int presetsCommand(const std::string& name, bool json);
int settingsCommand(bool json);
int benchCommand(int threads, bool json);
int windowCommand(const SourceArguments& arguments, char* program);

}  // namespace tempera
