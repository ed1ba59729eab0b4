

#include "record/recording.h"

#include <cmath>

#include "record/run_keys.h"

namespace tempera {
namespace {

template <class T>
double heapBytes(const T& /*value*/) {
    return 0;
}

double heapBytes(const std::shared_ptr<const Array>& array) {
    constexpr double kBookkeeping = 160;
    return static_cast<double>(array->bytes().size()) + kBookkeeping;
}

double heapBytes(const std::shared_ptr<const State>& state) {
    constexpr double kBookkeeping = 240;
    double bytes = 0;
    for (const auto& [name, array] : *state)
        bytes += static_cast<double>(array.bytes().size()) + kBookkeeping;
    return bytes;
}

template <class T>
double trackBytes(const Track<T>& track) {
    // The entries of a track are about one size, so a few of them tell the whole.
    constexpr int kSamples = 16;
    const int stride = std::max(1, track.kept() / kSamples);
    double sum = 0;
    int count = 0;
    const int last = (track.kept() > 0 ? track.kept() : track.size()) - 1;
    for (int index = last; index >= 0; index -= stride, ++count) {
        sum += heapBytes(track[index].value) + sizeof(track[index]);
    }
    return count == 0 ? 0 : sum / count * track.size();
}

template <class Arms, class Visit>
void forEachTrack(Arms& arms, const Visit& visit) {
    for (auto& arm : arms) {
        visit(arm.clock);
        visit(arm.checkpoints);
        for (auto& [name, track] : arm.series) visit(track);
        for (auto& [name, track] : arm.frames) visit(track);
    }
}

template <class Arms>
double bytesOf(const Arms& arms) {
    double total = 0;
    forEachTrack(arms, [&](const auto& track) { total += trackBytes(track); });
    return total;
}

template <class Arms>
void thinInto(Arms& arms, double budgetBytes) {
    while (bytesOf(arms) > budgetBytes) {
        double heaviest = 0;
        std::function<void()> thinHeaviest;
        forEachTrack(arms, [&](auto& track) {
            if (const double weight = trackBytes(track); track.kept() > 2 && weight > heaviest) {
                heaviest = weight;
                thinHeaviest = [&track] { track.thin(); };
            }
        });
        // When the bulk is in tracks that cannot shrink, wearing down the curves would gain
        // nothing.
        if (heaviest < budgetBytes / 1000) return;
        thinHeaviest();
    }
}

// False if there are no pictures and no old checkpoints left to give up.
bool shedPictures(ArmRecording& arm) {
    double heaviest = 0;
    std::function<void()> shed;
    const auto consider = [&](auto& track) {
        const double weight = trackBytes(track);
        if (track.size() < 2 || weight <= heaviest) return;
        heaviest = weight;
        shed = [&track] { track.kept() > 2 ? track.thin() : track.keepNewest(); };
    };
    consider(arm.checkpoints);
    for (auto& [name, track] : arm.frames) consider(track);
    if (shed) {
        shed();
        return true;
    }
    if (arm.frames.empty()) return false;
    arm.frames.erase(std::ranges::max_element(
        arm.frames, {}, [](const auto& entry) { return trackBytes(entry.second); }));
    return true;
}

}  // namespace

std::string GridCell::name() const {
    std::string text = arm == "main" ? "" : arm;
    for (const auto& [key, value] : values)
        text += (text.empty() ? "" : ", ") + key + '=' + toText(value);
    return text;
}

Settings ArmRecording::settingsAfter(Step moment) const {
    Settings current = settings;
    for (const Change& change : changes) {
        if (change.step <= moment) current.merge(change.settings);
    }
    return current;
}

double ArmRecording::secondsAllowed() const {
    return settings.find(kSeconds).value_or(0);
}

Step ArmRecording::lastStep() const {
    if (timedEnd > 0) return timedEnd;
    Step last = settings[kSteps];
    for (const Change& change : changes) {
        if (change.step <= last && change.settings.has(kSteps)) {
            last = std::max(change.step, change.settings[kSteps]);
        }
    }
    return last;
}

std::string_view ArmRecording::status() const {
    if (diverged) return "diverged";
    return hasEnded() ? "finished" : "stopped";
}

const Series* ArmRecording::findSeries(std::string_view key) const {
    const auto found = series.find(key);
    return found == series.end() ? nullptr : &found->second;
}

const Frames* ArmRecording::findFrames(const FrameType& frame) const {
    const auto found = frames.find(frame.name);
    return found == frames.end() ? nullptr : &found->second;
}

Clock ArmRecording::clockAt(Step moment) const {
    const int count = clock.countUpTo(moment);
    if (count == 0) return {};
    const auto& before = clock[count - 1];
    if (count == clock.size()) return before.value;
    const auto& after = clock[count];
    const double t =
        static_cast<double>(moment - before.step) / static_cast<double>(after.step - before.step);
    return {std::lerp(before.value.epochs, after.value.epochs, t),
            std::lerp(before.value.sweeps, after.value.sweeps, t),
            std::lerp(before.value.seconds, after.value.seconds, t)};
}

void ArmRecording::add(Report report) {
    step = std::max(step, report.step);
    if (report.clock) clock.add(report.step, *report.clock, report.lasting);
    if (report.state) {
        checkpoints.add(report.step, std::make_shared<const State>(*std::move(report.state)),
                        report.lasting);
    }
    for (const auto& [key, value] : report.values) {
        Series& track = series.try_emplace(key, report.spacing).first->second;
        if (report.revises && !track.empty() && track.back().step >= report.step) {
            track.revise(report.step, value);
        } else {
            track.add(report.step, value, report.lasting);
        }
    }
    for (auto& [key, array] : report.frames) {
        frames.try_emplace(key, report.spacing)
            .first->second.add(report.step, std::make_shared<const Array>(std::move(array)),
                               report.lasting);
    }
}

ArmRecording ArmRecording::upTo(Step moment) const {
    ArmRecording earlier = *this;
    earlier.step = moment;
    earlier.diverged = false;
    std::span one(&earlier, 1);
    forEachTrack(one, [&](auto& track) { track = track.upTo(moment); });
    std::erase_if(earlier.series, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(earlier.frames, [](const auto& entry) { return entry.second.empty(); });
    return earlier;
}

double ArmRecording::bytes() const {
    return bytesOf(std::span(this, 1));
}

void ArmRecording::fitInto(double budgetBytes) {
    std::span one(this, 1);
    while (bytesOf(one) > budgetBytes && shedPictures(*this)) continue;
    thinInto(one, budgetBytes);
}

Step Recording::step() const {
    Step furthest = 0;
    for (const ArmRecording& arm : arms) furthest = std::max(furthest, arm.step);
    return furthest;
}

Step Recording::frontier() const {
    Step behind = step();
    for (const ArmRecording& arm : arms) {
        if (!arm.hasEnded()) behind = std::min(behind, arm.step);
    }
    return behind;
}

Step Recording::lastStep() const {
    Step last = 0;
    for (const ArmRecording& arm : arms) last = std::max(last, arm.lastStep());
    return last;
}

bool Recording::hasEnded() const {
    return std::ranges::all_of(arms, &ArmRecording::hasEnded);
}

double Recording::computeSeconds() const {
    double seconds = 0;
    for (const ArmRecording& arm : arms) seconds += arm.clockAt(arm.step).seconds;
    return seconds;
}

double Recording::armsDone() const {
    double done = 0;
    for (const ArmRecording& arm : arms) {
        done += arm.hasEnded()
                    ? 1
                    : static_cast<double>(arm.step) / static_cast<double>(arm.lastStep());
    }
    return done;
}

double Recording::bytes() const {
    return bytesOf(arms);
}

void Recording::fitInto(double budgetBytes) {
    thinInto(arms, budgetBytes);
}

}  // namespace tempera
