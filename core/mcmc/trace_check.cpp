#include "mcmc/trace_check.h"

#include "mcmc/diagnostics/analysis.h"
#include "mcmc/trace_tracks.h"
#include "record/frame_shape.h"

namespace tempera {
namespace {

bool isIndexBelow(double value, double bound) {
    return value >= 0 && value < bound;
}

bool areValidEvents(const Array& frame) {
    if (!fits<double>(frame, {kAnyCount, WorkerEvent::kColumns})) return false;
    for (int event = 0; event < frame.extent(0); ++event) {
        const auto row = frame.row<double>(event);
        const auto isBelow = [&](int column, double bound) {
            return isIndexBelow(row[column], bound);
        };
        if (!isBelow(0, WorkerEvent::kKinds) || !isBelow(1, 1e13) || !isBelow(2, 1e4) ||
            !isBelow(3, 1e9) || !isBelow(4, 1e13) || !isBelow(5, 1e4) || !isBelow(7, 1e18)) {
            return false;
        }
    }
    return true;
}

bool isValidSummary(const Array& frame, std::int64_t variables) {
    if (!fits<double>(frame, {variables, tracks::Columns})) return false;
    for (int variable = 0; variable < variables; ++variable) {
        const auto row = frame.row<double>(variable);
        if (!isIndexBelow(row[tracks::Count], 1e13) ||
            !isIndexBelow(row[tracks::Code], static_cast<int>(ChainVerdict::NotFinite) + 1)) {
            return false;
        }
    }
    return true;
}

bool isValidEstimate(std::string_view name, const Array& frame, const DataSummary& data) {
    using namespace tracks;
    const std::int64_t last = frame.shape.empty() ? 0 : frame.shape.back();
    if (last == 0) return false;
    if (name == kCovariance) return fits<double>(frame, {2, last, last}) && last >= 2;
    if (name == kPredictedCovariance) return fits<double>(frame, {last, last});
    if (name == kMarginals) {
        return fits<double>(frame, {kSome, 3, kSome}) && last >= 2 &&
               frame.extent(0) <= std::ssize(data.variables);
    }
    if (name == kBand) return fits<double>(frame, {Rows, kSome});
    if (name == kFrequencies) return fits<double>(frame, {2, kSome, kSome});
    if (name == kAcceptanceCounts) return fits<double>(frame, {2, AcceptanceSums::kBins});
    if (name == kStaleness) return fits<double>(frame, {Staleness::kBins});
    if (name == kTopWords) return fits<std::uint8_t>(frame, {kSome});
    if (name == kTopicShares) return fits<double>(frame, {kSome});
    if (name == kTopicPictures) return fits<float>(frame, {kSome, data.shape.pixels()});
    return name == kStates && fits<std::uint8_t>(frame, {kSome, data.shape.pixels()});
}

}  // namespace

bool isValidTraceFrame(std::string_view name, const Array& frame, const DataSummary& data) {
    using namespace tracks;
    if (const std::string_view prefix = kReferencePrefix; name.starts_with(prefix))
        name.remove_prefix(prefix.size());
    const std::int64_t variables = std::ssize(data.variables);
    if (variables == 0) return false;
    if (name == kWholeTrace || name == kRecentTrace || name == kWorkerTrace)
        return fits<float>(frame, {variables + 1, kSome, kAnyCount});
    if (name == kDraws) return fits<double>(frame, {variables, kSome, kSome});
    if (name == kAutocorrelation) return fits<float>(frame, {variables, kSome, kMostLag + 1});
    if (name == kRanks) return fits<float>(frame, {variables, kSome, kRankBins});
    if (name == kSummary) return isValidSummary(frame, variables);
    if (name == kEvents) return areValidEvents(frame);
    if (name == kVerdict)
        return fits<std::uint8_t>(frame, {kSome}) && frame.as<std::uint8_t>()[0] < Verdict::kLevels;
    return isValidEstimate(name, frame, data);
}

}  // namespace tempera
