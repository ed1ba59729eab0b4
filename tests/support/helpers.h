#pragma once

#include <QTemporaryDir>
#include <QTest>

#include <filesystem>
#include <functional>
#include <string>

#include "engine/run.h"
#include "record/report.h"

#define VERIFY_BELOW(value, bound)                                                                \
    do {                                                                                          \
        const double actual = (value);                                                            \
        QVERIFY2(actual < (bound), qPrintable(QString(#value " is %1").arg(actual, 0, 'g', 10))); \
    } while (false)

#define VERIFY_NEAR(value, expected, tolerance) \
    VERIFY_BELOW(std::abs((value) - (expected)), tolerance)

#define VERIFY_SAYS(text, part)                                               \
    do {                                                                      \
        const QString said = tempera::asQString(text);                        \
        QVERIFY2(said.contains(part), qPrintable("it says \"" + said + '"')); \
    } while (false)

namespace tempera {

struct Method;
struct Sampler;

inline QString asQString(const std::string& text) {
    return QString::fromStdString(text);
}
inline QString asQString(const QString& text) {
    return text;
}

// The message of the InputError that `work` throws; "accepted" if it throws none.
std::string refusalOf(const std::function<void()>& work);

class Scratch {
public:
    std::filesystem::path path(const std::string& name = {}) const;
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;
    // Under a new name, which has no ending.
    std::filesystem::path write(const std::string& bytes) {
        return write("table" + std::to_string(++unnamed_), bytes);
    }

private:
    QTemporaryDir folder_;
    int unnamed_ = 0;
};

// A short four-mode run with an arm for each method, and the given lines of TOML before the arms.
Experiment smallExperiment(const std::string& settings = {});
// A short run of kind "async", with the given lines of TOML.
Experiment smallSampling(const std::string& settings = {});
// A short run of kind "sample", with an arm for each sampler, on a barely trained model.
Experiment smallFixedModel(const std::string& settings = {});
// A short run on a small alignment, which is written to this file.
Experiment smallAlignment(const std::filesystem::path& file);
// The same with a linear probe, on a small table with labels.
Experiment smallProbing(const std::filesystem::path& file);
// What these lines of TOML choose. Workers lose no message, unless the lines say so.
Sampler samplerWith(const std::string& settings);
Method methodWith(const std::string& settings);

Run finished(const Experiment& experiment, int threads = 1, Step until = kLatest);

// The first thing in which two recordings differ, compute time aside; empty if there is none.
std::string firstDifference(const ArmRecording& first, const ArmRecording& second);
std::string firstDifference(const Recording& first, const Recording& second);

}  // namespace tempera
