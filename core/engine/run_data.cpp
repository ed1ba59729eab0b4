
#include "engine/run_data.h"

#include <fmt/format.h>

#include <map>

#include "engine/loader.h"
#include "system/paths.h"
#include "system/utf8.h"

namespace tempera {
namespace {

// So that the sweep, started again, finds the data too.
void moveSourceOfGrid(Run& run, std::size_t cell, const std::string& key) {
    if (!run.grid) return;
    const ArmRecording& arm = run.recording.arms[cell];
    run.grid->setForArm(run.grid->indexOf(arm.cell->arm), key, arm.settings.at(key));
}

// Under the longest end of its old path. A name that is not UTF-8 has been saved as Windows-1252.
std::filesystem::path placeNear(const std::filesystem::path& lost,
                                const std::filesystem::path& folder) {
    const auto below = [&](std::filesystem::path place, auto part) {
        for (; part != lost.end() && !place.empty(); ++part) {
            std::vector<std::filesystem::path> entries = filesIn(place);
            std::ranges::copy(foldersIn(place), std::back_inserter(entries));
            const auto same = std::ranges::find(entries, asText(*part), [](const auto& entry) {
                return asUtf8(fileNameOf(entry));
            });
            place = same != entries.end() ? *same : place / *part;
            if (isAbsent(place)) place.clear();
        }
        return place;
    };
    std::filesystem::path found = below(lost.root_path(), std::next(lost.begin()));
    for (auto part = std::next(lost.begin()); found.empty() && part != lost.end(); ++part) {
        found = below(folder, part);
        if (found.empty() && std::next(part) != lost.end())
            found = below(folder.parent_path(), part);
    }
    return found;
}

}  // namespace

void followMovedFiles(Run& run, const std::filesystem::path& runFile) {
    std::map<std::string, std::filesystem::path> places;
    for (std::size_t index = 0; index < run.recording.arms.size(); ++index) {
        Settings& settings = run.recording.arms[index].settings;
        for (const auto& [key, value] : Settings(settings)) {
            const Setting& setting = experimentSchema().at(key);
            if (setting.type != SettingType::Source || setting.choice(toText(value))) continue;
            const std::filesystem::path lost = asPath(toText(value));
            if (!lost.is_absolute() || !isAbsent(lost)) continue;
            const auto [place, isNew] = places.try_emplace(toText(value));
            if (isNew)
                place->second = placeNear(lost, absolute(runFile).lexically_normal().parent_path());
            if (place->second.empty()) continue;
            const std::string moved = asText(place->second);
            settings.set(key, moved);
            for (Settings* written : {&run.experiment.base, &run.experiment.arms[index].overrides,
                                      run.grid ? &run.grid->base : &settings}) {
                if (written->has(key) && written->at(key) == value) written->set(key, moved);
            }
        }
    }
}

Input inputOf(const ArmRecording& arm, const std::stop_token& stop) {
    const Kind& kind = kindOf(arm.settings);
    const std::string& key = sourceKeyOf(arm.settings).key;
    const std::string source = arm.settings.has(key) ? toText(arm.settings.at(key)) : arm.data.name;
    std::string problem;
    try {
        Input input = kind.load(arm.settings, Loader(stop));
        const DataSummary& found = input.summary;
        if (found.checksum == arm.data.checksum && found.shape == arm.data.shape &&
            found.trainingExamples == arm.data.trainingExamples &&
            found.dimensions == arm.data.dimensions) {
            return input;
        }
        problem = fmt::format("{} has the checksum {:08x}", source, found.checksum);
    } catch (const InputError& error) {
        std::error_code ignored;
        problem = std::filesystem::exists(asPath(source), ignored) ? error.what()
                                                                   : source + " is not there";
    }
    refuseSetting(key, "{} \"{}\" with the checksum {:08x}, but {}. Set {} to where it is now",
                  kDataNeeded, arm.data.name, arm.data.checksum, problem, key);
}

void relocateData(Run& run, const std::filesystem::path& place, const std::stop_token& stop) {
    std::optional<InputError> firstRefusal;
    bool found = false;
    for (std::size_t index = 0; index < run.recording.arms.size(); ++index) {
        for (const std::filesystem::path& candidate : {place, place.parent_path()}) {
            ArmRecording moved = run.recording.arms[index];
            const std::string& key = sourceKeyOf(moved.settings).key;
            moved.settings.set(key, asText(candidate));
            try {
                run.inputs.push_back(inputOf(moved, stop));
            } catch (const InputError& error) {
                if (!firstRefusal) firstRefusal = error;
                continue;
            }
            run.recording.arms[index] = std::move(moved);
            run.experiment.setForArm(index, key, asText(candidate));
            moveSourceOfGrid(run, index, key);
            found = true;
            break;
        }
    }
    if (!found) throw InputError(*firstRefusal);
}

void adoptDataPlaces(Run& run, const Run& relocated) {
    run.inputs = relocated.inputs;
    for (std::size_t index = 0;
         index < std::min(run.recording.arms.size(), relocated.recording.arms.size()); ++index) {
        const ArmRecording& moved = relocated.recording.arms[index];
        ArmRecording& arm = run.recording.arms[index];
        const std::string& key = sourceKeyOf(moved.settings).key;
        if (!moved.settings.has(key)) continue;
        const Value& source = moved.settings.at(key);
        if (arm.data != moved.data || (arm.settings.has(key) && arm.settings.at(key) == source))
            continue;
        arm.settings.set(key, source);
        run.experiment.setForArm(index, key, source);
        moveSourceOfGrid(run, index, key);
    }
}

}  // namespace tempera
