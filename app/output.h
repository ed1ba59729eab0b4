#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "settings/settings.h"

// Results go to standard output; progress and warnings go to standard error.
namespace tempera {

using Json = nlohmann::ordered_json;

Json toJson(const Value& value);
Json toJson(const Settings& settings);  // Nested, as in an experiment file.
void printJson(const Json& json);

// Columns as wide as their widest cell.
void printTable(const std::vector<std::vector<std::string>>& rows);

// Objects with a name and a title, as JSON or as a table.
void printNamedList(const Json& list, bool json);

// Neither fails if nobody is listening.
void note(const std::string& message);
void warn(const std::string& message);

// A bar with the time left. It shows only on a terminal, and leaves nothing behind.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::int64_t done, std::int64_t total, const char* unit);
    void showShare(double share, const char* task) const;

private:
    bool onTerminal_;
    double started_;
    std::int64_t doneAtStart_ = -1;
};

}  // namespace tempera
