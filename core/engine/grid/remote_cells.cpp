#include "engine/grid/remote_cells.h"

#include <unistd.h>

#include <fstream>

#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "kinds/gibbs/transports/mpi.h"
#include "kinds/topics/topic_chain.h"
#include "settings/toml_settings.h"
#include "system/files.h"

namespace tempera {
namespace {

// A run travels as the bytes of its file, which keep all of it.
class PassingFile {
public:
    PassingFile() {
        std::string name = std::filesystem::temp_directory_path() / "tempera-XXXXXX";
        if (mkdtemp(name.data()) == nullptr)
            throw std::system_error(errno, std::generic_category(), "cannot make " + name);
        folder_ = name;
    }
    ~PassingFile() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    PassingFile(const PassingFile&) = delete;
    PassingFile& operator=(const PassingFile&) = delete;

    std::string bytesOf(const Run& run) const {
        writeRun(run, folder_ / "cell");
        return readFile(folder_ / "cell", INT32_MAX);
    }
    Run runIn(const std::string& bytes) const {
        std::ofstream(folder_ / "cell", std::ios::binary) << bytes;
        return readRun(folder_ / "cell");
    }

private:
    std::filesystem::path folder_;
};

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
        if (!order.savedRun.empty()) return PassingFile().runIn(order.savedRun);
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
            if (now.resting) return PassingFile().bytesOf(*now.run);
        }
        return {};
    }
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is an RankTask::Maker.
std::unique_ptr<RankTask> makeCellTask(Packet /*setup*/) {
    return std::make_unique<CellTask>();
}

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
        order.savedRun = PassingFile().bytesOf(named);
    } else {
        order.experiment = toToml(named.experiment);
        order.settings = toToml(arm.settings, experimentSchema());
    }
    int rank = 1;
    while (running_.contains(rank)) ++rank;
    ranks_->assign(rank, RankTask::Cell, Packet::of(order));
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
        ArmRecording arm = PassingFile().runIn(text).recording.arms.front();
        arm.cell = done.place;
        return std::pair(done.cell, std::move(arm));
    }
    return std::nullopt;
}

void serveFirstRank(Ranks& ranks) {
    ranks.serve(std::array<RankTask::Maker, 3>{makeGibbsTask, makeTopicTask, makeCellTask});
}

}  // namespace tempera
