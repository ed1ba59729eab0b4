#include "lessons/operands.h"

#include <array>
#include <cmath>

#include "mcmc/diagnostics/verdict.h"
#include "settings/schema.h"
#include "system/input_error.h"

namespace tempera {
namespace {

constexpr double kUnmeasured = std::numeric_limits<double>::quiet_NaN();

// A window also measures between the recorded points, whenever it has time. Those entries are left
// out, so that a condition is met at the same step on every computer.
template <class T>
int dependableEntries(const Track<T>& track, Step now) {
    return !track.empty() && track.back().step == now ? track.size() : track.kept();
}

using Points = std::vector<Series::Entry>;
using Summarise = double (*)(const Points&, const Moment&);

Operand operandOf(const Expression::SeriesName& name, Summarise summarise) {
    return {[name, summarise](const Moment& moment) {
        const ArmRecording& arm = moment.recording->arms.at(name.arm);
        const Series* series = arm.findSeries(name.name);
        Points points;
        for (int index = 0; series && index < dependableEntries(*series, arm.step); ++index) {
            if (!std::isnan((*series)[index].value)) points.push_back((*series)[index]);
        }
        return points.empty() ? kUnmeasured : summarise(points, moment);
    }};
}

double highestPoint(const Points& points, const Moment& /*moment*/) {
    return std::ranges::max(points, {}, &Series::Entry::value).value;
}

double lowestPoint(const Points& points, const Moment& /*moment*/) {
    return std::ranges::min(points, {}, &Series::Entry::value).value;
}

double meanOfLastFifth(const Points& points, const Moment& /*moment*/) {
    const auto last = std::span(points).last((points.size() + 4) / 5);
    double sum = 0;
    for (const Series::Entry& point : last) sum += point.value;
    return sum / static_cast<double>(last.size());
}

double gainInStep(const Points& points, const Moment& moment) {
    const auto later = std::ranges::upper_bound(points, moment.began, {}, &Series::Entry::step);
    return points.back().value - (later == points.begin() ? later : later - 1)->value;
}

bool hasVerdict(const ArmRecording& arm, Verdict::Level level) {
    const Frames* verdicts = arm.findFrames(frames::kVerdict);
    const int count = verdicts ? dependableEntries(*verdicts, arm.step) : 0;
    return count > 0 &&
           Verdict::fromFrame(*arm.frameAt(frames::kVerdict, (*verdicts)[count - 1].step)).level ==
               level;
}

}  // namespace

std::optional<Operand> builtInOperand(std::string_view name, std::size_t arm) {
    const auto ofArm = [arm](auto read) {
        using Result = decltype(read(ArmRecording()));
        return Operand{[=](const Moment& moment) {
                           return static_cast<double>(read(moment.recording->arms.at(arm)));
                       },
                       std::is_same_v<Result, bool>};
    };
    using Recorded = const ArmRecording&;
    if (name == "step") return ofArm([](Recorded each) { return each.step; });
    if (name == "sweeps")
        return ofArm([](Recorded each) { return each.clockAt(each.step).sweeps; });
    if (name == "diverged") return ofArm([](Recorded each) { return each.diverged; });
    if (name == "ceiling")
        return ofArm([](Recorded each) { return each.data.ceiling.value_or(kUnmeasured); });
    if (name == "end")
        return Operand{[](const Moment& now) { return now.recording->hasEnded() ? 1.0 : 0; }, true};
    constexpr std::array<std::string_view, Verdict::kLevels> kVerdicts{
        "cannot_tell", "looks_fine", "not_mixed", "stuck", "likely_biased", "diverging"};
    const auto* const found = std::ranges::find(kVerdicts, name);
    if (found == kVerdicts.end()) return std::nullopt;
    const auto level = static_cast<Verdict::Level>(found - kVerdicts.begin());
    return ofArm([level](Recorded each) { return hasVerdict(each, level); });
}

Operand newestOf(const Expression::SeriesName& series) {
    return operandOf(series, [](const Points& all, const Moment&) { return all.back().value; });
}

Operand summaryOf(const std::string& function, const Expression::SeriesName& series) {
    if (function == "highest") return operandOf(series, highestPoint);
    if (function == "lowest") return operandOf(series, lowestPoint);
    if (function == "recent") return operandOf(series, meanOfLastFifth);
    if (function == "gain") return operandOf(series, gainInStep);
    refuse("there is no function \"{}\"; there are highest, lowest, recent, gain and abs",
           function);
}

}  // namespace tempera
