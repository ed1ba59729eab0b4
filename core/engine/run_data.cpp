#include "engine/run_data.h"

#include "data/sources.h"
#include "settings/input_error.h"

namespace tempera {

std::shared_ptr<const DataSet> dataOf(const ArmRecording& arm, const std::stop_token& stop) {
    std::string problem;
    try {
        auto data = loadData(arm.settings, stop);
        if (data->summary.checksum == arm.data.checksum && data->summary.shape == arm.data.shape)
            return data;
        problem = fmt::format("{} has the checksum {:08x}", arm.settings.text("data.source"),
                              data->summary.checksum);
    } catch (const InputError& error) {
        std::error_code ignored;
        const std::string& source = arm.settings.text("data.source");
        problem =
            std::filesystem::exists(source, ignored) ? error.what() : source + " is not there";
    }
    refuseSetting(
        "data.source",
        "continuing needs the data \"{}\" with the checksum {:08x}, but {}. Set data.source "
        "to where it is now",
        arm.data.name, arm.data.checksum, problem);
}

void relocateData(Run& run, const std::filesystem::path& place, const std::stop_token& stop) {
    std::optional<InputError> firstRefusal;
    bool found = false;
    for (std::size_t index = 0; index < run.recording.arms.size(); ++index) {
        for (const std::filesystem::path& candidate : {place, place.parent_path()}) {
            ArmRecording moved = run.recording.arms[index];
            moved.settings.set("data.source", candidate.string());
            try {
                run.data.push_back(dataOf(moved, stop));
            } catch (const InputError& error) {
                if (!firstRefusal) firstRefusal = error;
                continue;
            }
            run.recording.arms[index] = std::move(moved);
            run.experiment.setForArm(index, "data.source", candidate.string());
            found = true;
            break;
        }
    }
    if (!found) throw InputError(*firstRefusal);
}

void adoptDataPlaces(Run& run, const Run& relocated) {
    run.data = relocated.data;
    for (std::size_t index = 0;
         index < std::min(run.recording.arms.size(), relocated.recording.arms.size()); ++index) {
        const ArmRecording& moved = relocated.recording.arms[index];
        ArmRecording& arm = run.recording.arms[index];
        const Value& source = moved.settings.at("data.source");
        if (arm.data != moved.data || arm.settings.at("data.source") == source) continue;
        arm.settings.set("data.source", source);
        run.experiment.setForArm(index, "data.source", source);
    }
}

}  // namespace tempera
