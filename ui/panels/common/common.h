#pragma once

#include <cmath>
#include <optional>

#include "kinds/rbm/rbm_tracks.h"
#include "panels/panel.h"
#include "system/words.h"

// What most panels need.
namespace tempera {

inline QString qText(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

inline QString qCounted(std::int64_t number, std::string_view noun) {
    return qText(counted(number, noun));
}

// The least and the most of the finite values that it has been shown.
struct Extent {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void include(double value) {
        if (!std::isfinite(value)) return;
        least = std::min(least, value);
        most = std::max(most, value);
    }
};

// Its first choice is the default.
Setting choiceOption(const char* key, const char* label, std::vector<Choice> choices,
                     const char* help);

inline Figure nothingToShow(const QString& reason) {
    return {.note = reason};
}
Figure nothingYet();

// A block headed by an arm's name, in its colour.
Block armBlock(const Scene& scene, int arm, const QString& remark, Content content);

// The settings that produced the state at this step.
inline Settings settingsAt(const ArmRecording& arm, Step step) {
    return arm.settingsAfter(std::min(step, arm.step) - 1);
}

// "update 1,200" where the cursor is off the frame's own step; otherwise nothing.
QString frameRemark(const Scene& scene, int arm, Step frameStep);
QString joinedRemarks(QStringList parts);
Table::Cell numberCell(double value, int decimals);

// The names of the data's columns, if its file had any.
std::vector<QString> featureNames(const ArmRecording& arm);

// Recorded pictures as states or probabilities.
Setting pixelsOption();
Mosaic pictureMosaic(const ArmRecording& arm, const Array& pictures, const Settings& view);

}  // namespace tempera
