#include <fmt/ranges.h>

#include "commands.h"
#include "engine/kind.h"
#include "output.h"
#include "record/frame.h"

namespace tempera {
namespace {

std::string axisInWords(const FrameAxis& axis) {
    const auto* extent = std::get_if<std::int64_t>(&axis.extent);
    const bool listsItsRows = axis.label.find(',') != std::string::npos;
    if (listsItsRows) return '(' + axis.label + ')';
    return extent && *extent > 0 ? fmt::format("{} ({})", axis.label, *extent) : axis.label;
}

// Each frame once, with the kinds that record it.
Json framesAsJson() {
    Json list = Json::array();
    for (const Kind& kind : kinds()) {
        for (const FrameType& frame : kind.frames) {
            auto entry = std::ranges::find_if(
                list, [&](const Json& each) { return each["name"] == frame.name; });
            if (entry == list.end()) {
                std::vector<std::string> axes(frame.axes.size());
                std::ranges::transform(frame.axes, axes.begin(), axisInWords);
                entry = list.insert(entry, Json{{"name", frame.name},
                                                {"kinds", Json::array()},
                                                {"type", frame.element},
                                                {"axes", axes},
                                                {"help", frame.meaning}});
            }
            Json& owners = (*entry)["kinds"];
            if (owners.empty() || owners.back() != kind.name) owners.push_back(kind.name);
        }
    }
    return list;
}

}  // namespace

// docs/frames.md is this text; a test keeps them equal.
int framesCommand(bool json) {
    const Json list = framesAsJson();
    if (json) {
        printJson(list);
        return kDone;
    }
    fmt::print(
        "# Frames\n\nThe arrays that a [run file](run-files.md) holds for many steps, as `tempera "
        "frames` prints them.\n\n| frame | kinds | type | axes | holds |\n| --- | --- | --- | --- "
        "| --- |\n");
    for (const Json& frame : list) {
        const auto text = [&](const char* field) { return frame[field].get<std::string>(); };
        const auto listed = [&](const char* field) {
            return fmt::format("{}", fmt::join(frame[field].get<std::vector<std::string>>(), ", "));
        };
        fmt::print("| `{}` | {} | {} | {} | {} |\n", text("name"), listed("kinds"), text("type"),
                   listed("axes"), text("help"));
    }
    return kDone;
}

}  // namespace tempera
