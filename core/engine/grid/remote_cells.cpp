

#include "engine/grid/remote_cells.h"

#include <fmt/format.h>

#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "settings/toml_settings.h"
#include "system/atomic_file.h"
#include "system/files.h"
#include "system/temporary_folder.h"

namespace tempera {
namespace {

// A run travels as the bytes of its file, which keep all of it.
std::string bytesOfRun(const Run& run) {
    const TemporaryFolder folder;
    writeRun(run, folder.path() / "cell");
    return readFile(folder.path() / "cell", INT32_MAX);
}

Run runInBytes(const std::string& bytes) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "cell", bytes);
    return readRun(folder.path() / "cell");
}

struct CellOrder {
    Step until = 0;
    int cells = 0;
    std::string savedRun;  // If it has begun; otherwise the next three.
    std::string experiment;
    std::string settings;
    std::uint32_t checksum = 0;

    static auto tied(auto& self) {
        return std::tie(self.until, self.cells, self.savedRun, self.experiment, self.settings,
                        self.checksum);
    }
};

enum class CellOutcome : std::uint8_t { Done, Refused, Failed };

class CellTask final : public RankTask {
public:
    Packet run(Packet packet, Mailbox& mail) override {
        CellOrder order;
        packet.unpack(order);
        try {
            return Packet::of(CellOutcome::Done, play(order, mail));
        } catch (const InputError& error) {
            return Packet::of(CellOutcome::Refused, std::string(error.what()));
        } catch (const std::exception& error) {
            return Packet::of(CellOutcome::Failed, std::string(error.what()));
        }
    }

private:
    static Run runIn(const CellOrder& order) {
        if (!order.savedRun.empty()) return runInBytes(order.savedRun);
        Run run = prepareRun(parseExperiment(order.experiment));
        ArmRecording& arm = run.recording.arms.front();
        if (arm.data.checksum != order.checksum)
            refuse("its \"{}\" differs from that of rank 0", arm.data.name);
        arm.settings = settingsIn(parseToml(order.settings), experimentSchema());
        return run;
    }

    static std::string play(const CellOrder& order, const Mailbox& mail) {
        // Kept from one cell to the next, so that their data is loaded once.
        static std::vector<Input> loaded;
        Run run = runIn(order);
        loaded = run.inputs;
        Runner runner(std::move(run), {.cells = order.cells});
        runner.play(order.until);
        while (!mail.isRecalled()) {
            const Runner::Snapshot now = runner.wait(0.05);
            if (now.failure) std::rethrow_exception(now.failure);
            if (now.resting) return bytesOfRun(*now.run);
        }
        return {};
    }
};

const RankTask::Type kCellTask{
    "cell",
    // NOLINTNEXTLINE(performance-unnecessary-value-param): the type of `make` says so.
    [](Packet /*setup*/) -> std::unique_ptr<RankTask> { return std::make_unique<CellTask>(); }};

}  // namespace

RemoteCells::~RemoteCells() {
    for (const auto& [rank, running] : running_) ranks_->recall(rank);
}

bool RemoteCells::has(std::size_t cell) const {
    return std::ranges::any_of(running_,
                               [&](const auto& entry) { return entry.second.cell == cell; });
}

void RemoteCells::start(std::size_t cell, const Run& alone, Step until, int cells) {
    Run named = alone;
    ArmRecording& arm = named.recording.arms.front();
    // A cell's name may be longer than that of an arm can be.
    arm.name = named.experiment.arms.front().name = "cell";
    CellOrder order{.until = until, .cells = cells, .checksum = arm.data.checksum};
    if (named.isResumed()) {
        order.savedRun = bytesOfRun(named);
    } else {
        order.experiment = toToml(named.experiment);
        order.settings = toToml(arm.settings, experimentSchema());
    }
    int rank = 1;
    while (running_.contains(rank)) ++rank;
    ranks_->assign(rank, kCellTask, Packet::of(order));
    running_[rank] = {cell, arm.cell};
}

std::optional<std::pair<std::size_t, ArmRecording>> RemoteCells::collect() {
    for (int rank = 1; rank < ranks_->size(); ++rank) {
        std::optional<Packet> reply =
            running_.contains(rank) ? ranks_->replyOf(rank) : std::nullopt;
        if (!reply) continue;
        const Running done = running_.extract(rank).mapped();
        CellOutcome outcome = CellOutcome::Failed;
        std::string text;
        reply->unpack(outcome, text);
        if (outcome == CellOutcome::Refused) refuse("rank {}: {}", rank, text);
        if (outcome == CellOutcome::Failed)
            throw std::runtime_error(fmt::format("rank {}: {}", rank, text));
        ArmRecording arm = runInBytes(text).recording.arms.front();
        arm.cell = done.place;
        return std::pair(done.cell, std::move(arm));
    }
    return std::nullopt;
}

void serveFirstRank(Ranks& ranks) {
    std::vector types{kCellTask};
    for (const Kind& kind : kinds()) {
        if (kind.rankTask) types.push_back(*kind.rankTask);
    }
    ranks.serve(types);
}

}  // namespace tempera
