#pragma once

#include <array>
#include <optional>
#include <tuple>

#include "engine/kind.h"
#include "kinds/gibbs/transports/staleness.h"
#include "record/frame.h"
#include "record/history.h"

namespace tempera {

// One thing that a worker did or met. Times are in rounds.
struct WorkerEvent {
    // The values are stored in run files: add to the end, never renumber.
    enum Kind : std::uint8_t {
        Update,
        Sent,      // To the other worker, and due at the other time.
        Lost,      // Likewise, but it will never arrive.
        Taken,     // From the other worker, who sent it at the other time.
        Late,      // Likewise, after the receiver has made an update without it.
        Rejected,  // By the MH test.
        Missed,    // A read of shared memory did not see the other worker's write.
    };
    static constexpr int kKinds = Missed + 1;
    static constexpr int kColumns = 8;

    Kind kind = Update;
    double time = 0;
    int worker = 0;
    int block = 0;
    double otherTime = 0;
    int otherWorker = 0;
    double alpha = 1;
    std::int64_t serial = 0;

    std::array<double, kColumns> toRow() const {
        return {static_cast<double>(kind),
                time,
                1.0 * worker,
                1.0 * block,
                otherTime,
                1.0 * otherWorker,
                alpha,
                static_cast<double>(serial)};
    }
    static WorkerEvent fromRow(std::span<const double> row) {
        const auto whole = [&](int column) { return static_cast<int>(row[column]); };
        return {
            static_cast<Kind>(whole(0)),      row[1], whole(2), whole(3), row[4], whole(5), row[6],
            static_cast<std::int64_t>(row[7])};
    }
};

// Sums over the acceptance probabilities of messages: of all, and of those that would change a
// value. On bits the two differ, as a message that changes nothing is always accepted.
struct AcceptanceSums {
    static constexpr int kBins = 20;
    static constexpr int kLowBins = 2;  // Below 0.1.

    struct Tally {
        std::array<double, kBins> counts{};
        double sum = 0;

        void add(double alpha) {
            counts[alpha < 1 ? static_cast<int>(alpha * kBins) : kBins - 1] += 1;
            sum += alpha;
        }
        void absorb(const Tally& other) {
            std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
            sum += other.sum;
        }
        double count(int bins = kBins) const {
            return std::reduce(counts.begin(), counts.begin() + bins);
        }
    };
    Tally all;
    Tally changing;
};

// Of the MH acceptance probability. The last two are of messages that would change a value.
namespace series {
inline constexpr const char* kMeanAcceptance = "mean_acceptance";
inline constexpr const char* kLowAcceptanceShare = "low_acceptance_share";
inline constexpr const char* kChangingShare = "changing_share";
inline constexpr const char* kChangingAcceptance = "changing_acceptance";
}  // namespace series

namespace frames {
extern const Frame<double> kEvents;
extern const Frame<double> kAcceptanceCounts;
}  // namespace frames

// What a sampler tells of its work. Nothing here feeds back.
class WorkerLog {
public:
    static constexpr int kEventsKept = 240;

    explicit WorkerLog(bool keepsEvents = false) {
        if (keepsEvents) forgetSampler();
    }

    void judged(double alpha, bool changesValue) {
        acceptance.all.add(alpha);
        if (changesValue) acceptance.changing.add(alpha);
    }

    // Events go on being numbered from where they were.
    void forgetSampler() {
        acceptance = {};
        staleness = {};
        events_.emplace(kEventsKept, Array::Shape{WorkerEvent::kColumns});
    }

    bool keepsEvents() const { return events_.has_value(); }
    void note(WorkerEvent event) {
        event.serial = ++noted_;
        std::ranges::copy(event.toRow(), events_->next().begin());
    }
    Tensor<double> events() const { return events_->toTensor(); }

    // What one real worker saw of its own work.
    struct Summary {
        AcceptanceSums acceptance;
        Staleness staleness;
        std::vector<WorkerEvent> events;
        bool diverged = false;

        static auto tied(auto& self) {
            return std::tie(self.acceptance, self.staleness, self.events, self.diverged);
        }
    };
    // Of this log and an earlier one, which alone has kept events, if any.
    Summary summaryWith(const WorkerLog& opening);
    // Their events are noted in order of time, up to `until`.
    void merge(const std::vector<Summary>& summaries, double until);

    void archive(const Archive& archive) {
        staleness.archive(archive.section("staleness"));
        for (const auto& [name, tally] :
             {std::pair("all", &acceptance.all), std::pair("changing", &acceptance.changing)}) {
            archive.section(name).field<double>("counts", tally->counts, {AcceptanceSums::kBins});
            archive.section(name).field("sum", tally->sum);
        }
        events_->archive(archive.section("events"));
        archive.counter("noted", noted_);
    }

    AcceptanceSums acceptance;
    Staleness staleness;

private:
    std::optional<History<double>> events_;
    std::int64_t noted_ = 0;
};

}  // namespace tempera
