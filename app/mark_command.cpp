#include "arguments.h"
#include "commands.h"
#include "offscreen.h"
#include "output.h"
#include "panels/panel.h"
#include "system/atomic_file.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "teaching/mark_sheets.h"
#include "teaching/material.h"

namespace tempera {
namespace {

void writeMarks(const Marking& marking, const std::filesystem::path& out, const std::string& kind) {
    const auto application = kind == "pdf" ? offscreenApplication() : nullptr;
    writeFile(out, (kind == "pdf" ? marksAsPdf(marking) : marksAsCsv(marking)).toStdString());
}

}  // namespace

int markCommand(const MarkArguments& arguments) {
    const std::filesystem::path out = asPath(arguments.out);
    const std::string ending = inLowerCase(asText(out.extension()));
    if (!out.empty() && ending != ".csv" && ending != ".pdf")
        refuse("{} must end in .csv for the marks, or .pdf for the answers", arguments.out);
    std::optional<Lesson> lesson;
    if (!arguments.lesson.empty()) lesson = loadMaterial(arguments.lesson)->lesson;
    const Marking marking = readHandIns(asPath(arguments.folder), lesson, viewSchemaOf, out);
    Json json{{"lesson", marking.lesson.title},
              {"students", Json::array()},
              {"skipped", Json::array()},
              {"warnings", marking.warnings},
              {"files", Json::array()}};
    for (const auto& [file, why] : marking.skipped) {
        warn(fmt::format("{} is not marked: {}", file, why));
        json["skipped"].push_back({{"file", file}, {"reason", why}});
    }
    for (const std::string& warning : marking.warnings) warn(warning);
    if (!out.empty()) {
        gateFor(arguments.force).check(out, ending.substr(1));
        writeMarks(marking, out, ending.substr(1));
        json["files"].push_back(arguments.out);
    }

    std::vector<std::vector<std::string>> rows{{"student", "right", "blank", "file"}};
    for (const auto& [file, work] : marking.handIns) {
        const auto [right, scored, blank] = scoreOf(work, marking.lesson);
        rows.push_back(
            {work.student, fmt::format("{} of {}", right, scored), std::to_string(blank), file});
        json["students"].push_back({{"student", work.student},
                                    {"file", file},
                                    {"seed", work.seed ? Json(*work.seed) : Json()},
                                    {"score", right},
                                    {"out_of", scored},
                                    {"blank", blank}});
    }
    arguments.json ? printJson(json) : printTable(rows);
    return kDone;
}

}  // namespace tempera
