

#include "engine/run_file/track_file.h"

#include <fmt/format.h>

#include <charconv>

#include <fast_float/fast_float.h>
#include "engine/run_file/packed_traces.h"
#include "record/run_keys.h"
#include "system/input_error.h"

namespace tempera {
namespace {

constexpr std::size_t kLargestTable = 1'000'000'000;

template <class T, class Cells>
std::string tableOf(const Track<T>& track, const char* header, const Cells& cells) {
    std::string text = fmt::format("{}\n", header);
    for (int index = 0; index < track.size(); ++index) {
        text += fmt::format("{}{}\n", track[index].step, cells(track[index].value));
    }
    return text;
}

void writeFrames(ZipWriter& zip, const std::string& folder, const Frames& frames) {
    // Reading a stack needs room for it twice, so none is large.
    constexpr std::size_t kLargestStack = 16'000'000;
    zip.addText(folder + "steps.csv", tableOf(frames, "step", [](const auto&) { return ""; }));
    if (folder.ends_with("_trace/") && frames.back().value->shape.size() == 3) {
        std::vector<const Array*> all(frames.size());
        for (int index = 0; index < frames.size(); ++index) all[index] = frames[index].value.get();
        const auto addCopy = [&](const char* name, const Array& array) {
            const std::string_view bytes(reinterpret_cast<const char*>(array.bytes().data()),
                                         array.bytes().size());
            zip.addText(folder + name, npyHeader(array, array.shape).append(bytes));
        };
        const PackedTraces packed = PackedTraces::of(all);
        addCopy("shapes.npy", packed.shapes);
        addCopy("sources.npy", packed.sources);
        addCopy("values.npy", packed.values);
        return;
    }
    for (int index = 0, stacks = 0; index < frames.size(); ++stacks) {
        std::vector<const Array*> stack{frames[index++].value.get()};
        while (index < frames.size() && frames[index].value->shape == stack[0]->shape &&
               stack.size() * stack[0]->bytes().size() < kLargestStack) {
            stack.push_back(frames[index++].value.get());
        }
        zip.addStack(folder + std::to_string(stacks), stack);
    }
}

// The newest checkpoint has a fixed name, as it is the one that people look for.
std::string checkpointFolder(int index, int count) {
    return index + 1 == count ? "state/" : fmt::format("checkpoints/{}/", index);
}

class TrackReader {
public:
    TrackReader(const ZipReader& zip, std::string folder, const Spacings& spacings, Step lastStep)
        : zip_(&zip), folder_(std::move(folder)), spacings_(&spacings), lastStep_(lastStep) {}

    struct Row {
        Step step = 0;
        std::array<double, 3> cells{};
    };

    std::vector<Row> table(const std::string& name, int cells) const {
        const std::string text = zip_->text(folder_ + name, kLargestTable);
        const char* const end = text.data() + text.size();
        const std::size_t header = text.find('\n');
        const char* next = header == std::string::npos ? end : text.data() + header + 1;
        std::vector<Row> rows;
        const auto ends = [&](auto parsed, bool endsRow) {
            const auto [after, error] = parsed;
            if (error != std::errc() || after == end) return false;
            next = after + 1;
            return *after == (endsRow ? '\n' : ',');
        };
        while (next != end || rows.empty()) {
            Row row;
            bool valid = ends(std::from_chars(next, end, row.step), cells == 0) &&
                         row.step <= lastStep_ && row.step > (rows.empty() ? -1 : rows.back().step);
            for (int cell = 0; cell < cells; ++cell)
                valid = valid &&
                        ends(fast_float::from_chars(next, end, row.cells[cell]), cell + 1 == cells);
            if (!valid)
                refuse("it is damaged: line {} of {}{} is not valid", rows.size() + 2, folder_,
                       name);
            rows.push_back(row);
        }
        return rows;
    }

    // An entry lasts if it falls on a multiple of `every`, as it did when it was recorded.
    template <class T, class Make>
    Track<T> track(const std::string& name, const std::vector<Row>& rows, Step every,
                   const Make& make) const {
        Track<T> result(spacings_->contains(name) ? spacings_->at(name) : 1);
        for (const Row& row : rows) result.add(row.step, make(row), row.step % every == 0);
        return result;
    }

    Frames frames(const std::string& name, Step every) const {
        const std::vector<Row> rows = table(name + "/steps.csv", 0);
        const std::string folder = folder_ + name + '/';
        if (zip_->has(folder + "shapes.npy")) {
            std::vector<Array> all =
                PackedTraces{zip_->array(folder + "shapes"), zip_->array(folder + "sources"),
                             zip_->array(folder + "values")}
                    .unpacked();
            if (all.size() != rows.size()) refuse("it is damaged: {} lacks frames", name);
            return track<std::shared_ptr<const Array>>(name, rows, every, [&](const Row& row) {
                return std::make_shared<const Array>(std::move(all[&row - rows.data()]));
            });
        }
        Array stack{{0}, {}};
        int stacks = 0;
        int taken = 0;
        return track<std::shared_ptr<const Array>>(name, rows, every, [&](const Row&) {
            if (taken == stack.extent(0)) {
                stack = zip_->array(folder + std::to_string(stacks++));
                taken = 0;
                if (stack.shape.empty() || stack.extent(0) == 0)
                    refuse("it is damaged: {} has an empty stack", name);
            }
            return std::make_shared<const Array>(stack.part(taken++));
        });
    }

    Checkpoints checkpoints(Step every) const {
        const std::vector<Row> rows = table("checkpoints/steps.csv", 0);
        if (rows.back().step != lastStep_)
            refuse("it is damaged: the last state of {} is missing", folder_);
        int index = 0;
        return track<std::shared_ptr<const State>>("checkpoints", rows, every, [&](const Row&) {
            const std::string folder =
                folder_ + checkpointFolder(index++, static_cast<int>(rows.size()));
            State state;
            for (const std::string& name : namesUnder(folder, ".npy"))
                state[name] = zip_->array(folder + name);
            return std::make_shared<const State>(std::move(state));
        });
    }

    std::vector<std::string> namesUnder(const std::string& folder, std::string_view ending) const {
        std::vector<std::string> names;
        for (const std::string& name : zip_->namesUnder(folder)) {
            if (!name.ends_with(ending)) continue;
            const std::string& stem = names.emplace_back(name, 0, name.size() - ending.size());
            if (stem.empty() || stem.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_/") !=
                                    std::string::npos) {
                refuse("it is damaged: {}{:.200} is no name of ours", folder, name);
            }
        }
        return names;
    }

private:
    const ZipReader* zip_;
    std::string folder_;
    const Spacings* spacings_;
    Step lastStep_;
};

}  // namespace

Spacings spacingsOf(const ArmRecording& arm) {
    Spacings spacings{{"clock", arm.clock.spacing()}, {"checkpoints", arm.checkpoints.spacing()}};
    for (const auto& [name, series] : arm.series) spacings["series/" + name] = series.spacing();
    for (const auto& [name, frames] : arm.frames) spacings["frames/" + name] = frames.spacing();
    std::erase_if(spacings, [](const auto& entry) { return entry.second == 1; });
    return spacings;
}

void writeTracks(ZipWriter& zip, const std::string& folder, const ArmRecording& arm) {
    if (arm.checkpoints.empty() || arm.checkpoints.back().step != arm.step) {
        throw std::logic_error("a run must be settled before it is saved");
    }
    zip.addText(folder + "clock.csv",
                tableOf(arm.clock, "step,epochs,sweeps,seconds", [](const Clock& clock) {
                    return fmt::format(",{},{},{}", clock.epochs, clock.sweeps, clock.seconds);
                }));
    for (const auto& [name, series] : arm.series) {
        zip.addText(
            fmt::format("{}series/{}.csv", folder, name),
            tableOf(series, "step,value", [](double value) { return fmt::format(",{}", value); }));
    }
    for (const auto& [name, frames] : arm.frames)
        writeFrames(zip, fmt::format("{}frames/{}/", folder, name), frames);

    const Checkpoints& checkpoints = arm.checkpoints;
    zip.addText(folder + "checkpoints/steps.csv",
                tableOf(checkpoints, "step", [](const auto&) { return ""; }));
    for (int index = 0; index < checkpoints.size(); ++index) {
        const std::string place = folder + checkpointFolder(index, checkpoints.size());
        for (const auto& [name, array] : *checkpoints[index].value)
            zip.addArray(place + name, array);
    }
}

void readTracks(const ZipReader& zip, const std::string& folder, const Spacings& spacings,
                ArmRecording& arm) {
    using Row = TrackReader::Row;
    const TrackReader reader(zip, folder, spacings, arm.step);
    const Step every = arm.settings[kRecordEvery];
    arm.clock = reader.track<Clock>(
        "clock", reader.table("clock.csv", 3), every,
        [](const Row& row) { return Clock{row.cells[0], row.cells[1], row.cells[2]}; });
    for (const std::string& name : reader.namesUnder(folder + "series/", ".csv")) {
        const std::string member = "series/" + name;
        arm.series[name] = reader.track<double>(member, reader.table(member + ".csv", 1), every,
                                                [](const Row& row) { return row.cells[0]; });
    }
    for (const std::string& name : reader.namesUnder(folder + "frames/", "/steps.csv")) {
        arm.frames[name] = reader.frames("frames/" + name, every);
    }
    arm.checkpoints = reader.checkpoints(arm.settings[kCheckpointEvery]);
}

}  // namespace tempera
