#include <fmt/format.h>
#include <zip.h>

#include "engine/experiment/experiment_file.h"
#include "engine/run_file/run_file.h"
#include "engine/runner/runner.h"
#include "formats/arrays/zip.h"
#include "harness.h"
#include "kinds/rbm/sample_table.h"
#include "system/files.h"

// A line that names a small run, one that names a member, and the bytes to put in its place. To
// change the zip's own bytes would only ever break its checksums.
namespace tempera::fuzz {
namespace {

constexpr std::size_t kLargestSeed = 4000;
constexpr const char* kShort = "steps = 4\nrecord.every = 4\n";
constexpr const char* kSmallModel = "model.hidden = 2\ndata.examples = 8\n";

std::string savedRunOf(const std::string& settings) {
    Runner runner(prepareRun(parseExperiment(kShort + settings)), {.threads = 1});
    runner.play();
    Runner::Snapshot now = runner.wait(1);
    while (!now.resting) now = runner.wait(1);
    const std::filesystem::path file = fileOf("run.tempera", "");
    writeRun(*now.run, file);
    return readFile(file, 10'000'000);
}

const std::map<std::string, std::string, std::less<>>& savedRuns() {
    static const std::string kModel = fileOf("model.toml", std::string(kShort) + kSmallModel);
    static const std::string kTable = fileOf("table.csv", "a,b,label\n0,1,x\n1,1,y\n");
    static const std::map<std::string, std::string, std::less<>> kRuns{
        {"rbm", savedRunOf(std::string(kSmallModel) + "train.method = 'pt'")},
        {"sweep",
         savedRunOf(std::string(kSmallModel) + "sweep.seed = [1]\ndata.source = '" + kTable + "'")},
        {"sample", savedRunOf("kind = 'sample'\nsample.model = '" + kModel + "'")},
        {"async", savedRunOf("kind = 'async'")}};
    return kRuns;
}

// With no bytes, the member is removed.
void replaceMember(const std::filesystem::path& file, const std::string& name,
                   std::string_view bytes) {
    zip_t* archive = zip_open(file.c_str(), 0, nullptr);
    if (bytes.empty()) {
        zip_delete(archive, zip_name_locate(archive, name.c_str(), 0));
    } else {
        zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
        const zip_int64_t index = zip_file_add(archive, name.c_str(), source, ZIP_FL_OVERWRITE);
        if (index < 0) zip_source_free(source);
        zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
    }
    if (zip_close(archive) != 0) zip_discard(archive);
}

}  // namespace

std::vector<std::string> seeds() {
    std::vector<std::string> all;
    for (const auto& [run, bytes] : savedRuns()) {
        const ZipReader zip(fileOf("run.tempera", bytes));
        for (const std::string& name : zip.namesUnder("")) {
            const std::string content = zip.text(name, 100 * bytes.size());
            if (content.size() <= kLargestSeed)
                all.push_back(fmt::format("{}\n{}\n{}", run, name, content));
        }
    }
    return all;
}

void read(std::string_view bytes) {
    const auto saved = savedRuns().find(takeLine(bytes));
    if (saved == savedRuns().end()) return;
    const std::filesystem::path file = fileOf("run.tempera", saved->second);
    const std::string member(takeLine(bytes));
    replaceMember(file, member, bytes);
    const Run run = readRun(file);
    warningsForContinuing(run);
    const SampleTable samples = samplesOf(run.recording.arms.front(), kLatest, false);
    require(std::ssize(samples.pixels) == samples.rows() * samples.shape.pixels(),
            "samples have the shape of the data");
}

}  // namespace tempera::fuzz
