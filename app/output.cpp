#include "output.h"

#include <fmt/format.h>

#include "engine/runner/pacer.h"
#include "system/clock.h"
#include "system/process.h"
#include "system/words.h"

namespace tempera {
namespace {

void tell(const char* kind, const std::string& message) {
    std::fprintf(stderr, "%stempera: %s: %s\n", errorsGoToATerminal() ? "\r\033[K" : "", kind,
                 message.c_str());
}

}  // namespace

Json toJson(const Value& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

Json toJson(const Settings& settings) {
    Json json = Json::object();
    for (const auto& [key, value] : settings) {
        const auto dot = key.find('.');
        (dot == std::string::npos ? json[key] : json[key.substr(0, dot)][key.substr(dot + 1)]) =
            toJson(value);
    }
    return json;
}

void printJson(const Json& json) {
    fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void printTable(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const auto& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i) fmt::print("{:{}}  ", row[i], widths[i]);
        fmt::print("{}\n", row.back());
    }
}

void printNamedList(const Json& list, bool json) {
    if (json) {
        printJson(list);
        return;
    }
    std::vector<std::vector<std::string>> rows;
    for (const Json& item : list)
        rows.push_back({item["name"].get<std::string>(), item["title"].get<std::string>()});
    printTable(rows);
}

void note(const std::string& message) {
    tell("note", message);
}

void warn(const std::string& message) {
    tell("warning", message);
}

ProgressBar::ProgressBar() : onTerminal_(errorsGoToATerminal()), started_(secondsNow()) {}

ProgressBar::~ProgressBar() {
    if (onTerminal_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(std::int64_t done, std::int64_t total, const char* unit) {
    if (!onTerminal_ || total <= 0) return;
    if (doneAtStart_ < 0) doneAtStart_ = done;
    constexpr std::int64_t kWidth = 24;
    const std::int64_t filled = std::min(kWidth, kWidth * done / total);
    std::string left;
    if (done > doneAtStart_) {
        left = fmt::format(", {} left",
                           asClock((secondsNow() - started_) * static_cast<double>(total - done) /
                                   static_cast<double>(done - doneAtStart_)));
    }
    std::fputs(fmt::format("\r\033[K[{:#<{}}{:<{}}] {} of {}{}", "", filled, "", kWidth - filled,
                           withCommas(done), counted(total, unit), left)
                   .c_str(),
               stderr);
}

void ProgressBar::showShare(double share, const char* task) const {
    if (onTerminal_)
        std::fputs(fmt::format("\r\033[K{}: {:.0f}%", task, 100 * share).c_str(), stderr);
}

}  // namespace tempera
