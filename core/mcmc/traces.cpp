#include "mcmc/traces.h"

namespace tempera {
namespace {

constexpr int kRecentKept = 1000;
constexpr int kRecentShown = 300;
constexpr int kWholeShown = 512;

// `entry(i)` is the observation of draw i, and `ageOf(i)` its age.
template <class Entry, class Age>
Tensor<float> traceFrame(int variables, int chains, int draws, const Entry& entry,
                         const Age& ageOf) {
    const int width = variables * chains;
    std::vector<float> values((width + chains) * draws);
    for (int draw = 0; draw < draws; ++draw) {
        const std::span<const float> observation = entry(draw);
        for (int k = 0; k < width + chains; ++k)
            values[k * draws + draw] = k < width ? observation[k] : static_cast<float>(ageOf(draw));
    }
    return {{variables + 1, chains, draws}, std::move(values)};
}

template <class Entry>
std::vector<Draws> drawsByVariable(int variables, int chains, int draws, const Entry& entry) {
    std::vector result(variables, Draws(chains, std::vector<double>(draws)));
    for (int draw = 0; draw < draws; ++draw) {
        const std::span<const float> observation = entry(draw);
        for (int k = 0; k < variables * chains; ++k)
            result[k / chains][k % chains][draw] = observation[k];
    }
    return result;
}

}  // namespace

std::vector<FrameAxis> traceAxes(const char* lines) {
    const auto rows = +[](const FrameSource& source) -> std::int64_t {
        return source.data.variables.empty() ? FrameAxis::kNone
                                             : std::ssize(source.data.variables) + 1;
    };
    return {{"variable, then age", rows}, {lines}, {"draw", FrameAxis::kAny}};
}

const Frame<float> frames::kWholeTrace("whole_trace", traceAxes("chain"),
                                       "Evenly spaced draws of the whole run. The last row says "
                                       "how long before the end each was made.");
const Frame<float> frames::kRecentTrace("recent_trace", traceAxes("chain"),
                                        "The same for the newest draws, with no gaps.");

Traces::Traces(int variables, int chains, int judged)
    : variables_(variables),
      chains_(chains),
      mostJudged_(judged),
      recent_(kRecentKept, {variables, chains}),
      whole_(kWholeShown, variables * chains),
      judged_(2 * judged, variables * chains) {}

void Traces::add(std::span<const float> observation) {
    std::ranges::copy(observation, recent_.next().begin());
    whole_.add(observation);
    judged_.add(observation);
}

TraceSample Traces::sample(double warmUp) const {
    const auto dropped = static_cast<int>(warmUp * judged_.size());
    const std::int64_t left = judged_.size() - dropped;
    const auto count = static_cast<int>(std::min<std::int64_t>(left, mostJudged_));
    const auto spread = [&](int draw) {
        return judged_[dropped + static_cast<int>(draw * left / count)];
    };

    const Tensor<float> recent = recent_.toTensor();
    const auto newest = static_cast<int>(
        std::min<std::int64_t>(recent.extent(0), judged_.offered() - dropped * judged_.stride()));
    const auto consecutive = [&](int draw) { return recent.row(recent.extent(0) - newest + draw); };
    return {drawsByVariable(variables_, chains_, count, spread),
            drawsByVariable(variables_, chains_, newest, consecutive),
            static_cast<double>(left * judged_.stride())};
}

Tensor<float> Traces::wholeFrame(double spacing, double age) const {
    return traceFrame(
        variables_, chains_, whole_.size(), [&](int draw) { return whole_[draw]; },
        [&](int draw) {
            return age +
                   spacing * static_cast<double>(whole_.offered() - 1 - draw * whole_.stride());
        });
}

Tensor<float> Traces::recentFrame(double spacing, double age) const {
    return traceFrameOf(recent_, kRecentShown, spacing, age);
}

void Traces::addTo(Report& report, double spacing, double age) const {
    report.set(frames::kWholeTrace, wholeFrame(spacing, age));
    report.set(frames::kRecentTrace, recentFrame(spacing, age));
}

void Traces::archive(const Archive& archive) {
    recent_.archive(archive.section("recent"));
    whole_.archive(archive.section("whole"));
    judged_.archive(archive.section("judged"));
}

Tensor<float> traceFrameOf(const History<float>& history, int most, double spacing, double age) {
    const Tensor<float> all = history.toTensor();
    const int draws = std::min(most, all.extent(0));
    return traceFrame(
        all.extent(1), all.extent(2), draws,
        [&](int draw) { return all.row(all.extent(0) - draws + draw); },
        [&](int draw) { return age + spacing * (draws - 1 - draw); });
}

}  // namespace tempera
