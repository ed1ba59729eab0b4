#pragma once

#include <functional>
#include <string>
#include <vector>

#include "record/recording.h"

namespace tempera {

// The newest step of a recording, as a step of a lesson sees it.
struct Moment {
    const Recording* recording = nullptr;
    Step began = 0;  // Where the run stood when the lesson's step began.
};

// The arms that an expression may name, and the one that it means if it names none.
struct ArmScope {
    std::vector<std::string> names;
    std::size_t usual = 0;
};

// Arithmetic and comparisons on what a run has recorded, as docs/writing-lessons.md describes. It
// can do nothing but read.
class Expression {
public:
    using Reader = std::function<double(const Moment&)>;
    struct SeriesName {
        std::string name;
        std::size_t arm = 0;
    };

    // Throws InputError.
    Expression(std::string_view text, const ArmScope& arms, int line);

    // Not a number where a series has no point yet; a comparison with that is false.
    double valueAt(const Moment& moment) const { return read_(moment); }
    bool holdsAt(const Moment& moment) const { return valueAt(moment) == 1; }
    bool isCondition() const { return isCondition_; }

    // Names a series that this recording lacks, with the line; empty if it has them all.
    std::string faultIn(const Recording& recording) const;

    const std::string& text() const { return text_; }
    int line() const { return line_; }

private:
    std::string text_;
    int line_;
    Reader read_;
    bool isCondition_ = false;
    std::vector<SeriesName> series_;
};

}  // namespace tempera
