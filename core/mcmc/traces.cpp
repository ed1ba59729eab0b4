#include "mcmc/traces.h"

namespace tempera {
namespace {

constexpr int kRecentKept = 1000;
constexpr int kRecentShown = 300;
constexpr int kWholeShown = 512;

// `entry(i)` is the observation of draw i, and `ageOf(i)` its age.
template <class Entry, class Age>
Array traceFrame(int variables, int chains, int draws, const Entry& entry, const Age& ageOf) {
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

    const Array recent = recent_.toArray();
    const auto newest = static_cast<int>(
        std::min<std::int64_t>(recent.extent(0), judged_.offered() - dropped * judged_.stride()));
    const auto consecutive = [&](int draw) {
        return recent.row<float>(recent.extent(0) - newest + draw);
    };
    return {drawsByVariable(variables_, chains_, count, spread),
            drawsByVariable(variables_, chains_, newest, consecutive),
            static_cast<double>(left * judged_.stride())};
}

Array Traces::wholeFrame(double spacing, double age) const {
    return traceFrame(
        variables_, chains_, whole_.size(), [&](int draw) { return whole_[draw]; },
        [&](int draw) {
            return age +
                   spacing * static_cast<double>(whole_.offered() - 1 - draw * whole_.stride());
        });
}

Array Traces::recentFrame(double spacing, double age) const {
    return traceFrameOf(recent_, kRecentShown, spacing, age);
}

void Traces::archive(const Archive& archive) {
    recent_.archive(archive.section("recent"));
    whole_.archive(archive.section("whole"));
    judged_.archive(archive.section("judged"));
}

Array traceFrameOf(const History<float>& history, int most, double spacing, double age) {
    const Array all = history.toArray();
    const int draws = std::min(most, all.extent(0));
    return traceFrame(
        all.extent(1), all.extent(2), draws,
        [&](int draw) { return all.row<float>(all.extent(0) - draws + draw); },
        [&](int draw) { return age + spacing * (draws - 1 - draw); });
}

void traceInto(std::span<float> observation, int column, int columns, const Problem& problem,
               const Point& state) {
    constexpr std::size_t kMostVariables = 16;
    std::array<float, kMostVariables> buffer{};
    const auto values = std::span(buffer).first(observation.size() / columns);
    problem.trace(state, values);
    for (std::size_t k = 0; k < values.size(); ++k) observation[k * columns + column] = values[k];
}

}  // namespace tempera
