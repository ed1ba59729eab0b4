#include "workspace/scene_model.h"

#include <algorithm>
#include <utility>

#include "system/input_error.h"
#include "system/paths.h"

namespace tempera {

SceneModel::SceneModel(Playback& playback) : playback_(&playback) {
    connect(&playback, &Playback::updated, this, &SceneModel::update);
    connect(&playback, &Playback::resumed, this, [this] { moveCursor(kLatest); });
}

void SceneModel::moveCursor(Step step) {
    const Step cursor = step >= shown_.step() ? kLatest : std::max<Step>(0, step);
    if (std::exchange(cursor_, cursor) != cursor) emit changed();
}

void SceneModel::chooseArm(int arm) {
    if (arm < 0 || arm >= scene().armCount()) return;
    if (std::exchange(arm_, arm) != arm) emit changed();
}

void SceneModel::setCaptioned(bool captioned) {
    if (std::exchange(isCaptioned_, captioned) != captioned) emit changed();
}

void SceneModel::compareWith(const LabelledRecording& other, const std::filesystem::path& file) {
    if (&kindOf(other.recording) != &kindOf(shown_))
        refuse("{} is a run of another kind, so it cannot be drawn beside this one", asText(file));
    compared_.push_back(other);
    if (!file.empty()) comparedFiles_.push_back(file);
    update();
}

Recording SceneModel::asInFigureFile(const std::filesystem::path& own) const {
    std::vector<LabelledRecording> runs{{asText(own.stem()), playback_->run().recording}};
    for (std::size_t index = 0; index < std::min(compared_.size(), comparedFiles_.size()); ++index)
        runs.push_back({asText(comparedFiles_[index].stem()), compared_[index].recording});
    return combined(runs);
}

void SceneModel::closeCompared() {
    compared_.clear();
    comparedFiles_.clear();
    update();
}

void SceneModel::keepCurvesFor(const Recording& next) {
    constexpr std::size_t kMostEarlier = 3;
    Recording last = playback_->run().recording;
    const DataSummary& data = next.arms[0].data;
    if (last.isGrid() || next.isGrid() || &kindOf(last) != &kindOf(next) ||
        last.arms[0].data.name != data.name || last.arms[0].data.shape != data.shape) {
        earlier_.clear();
        return;
    }
    if (last.step() == 0) return;
    for (ArmRecording& arm : last.arms) {
        arm.frames.clear();
        arm.checkpoints = {};
    }
    if (earlier_.size() == kMostEarlier) earlier_.erase(earlier_.begin());
    earlier_.push_back(std::move(last));
}

void SceneModel::forgetEarlier() {
    if (!std::exchange(earlier_, {}).empty()) emit changed();
}

void SceneModel::reset(bool keepsArm) {
    const Recording& recording = playback_->run().recording;
    if (!compared_.empty() && (&kindOf(compared_[0].recording) != &kindOf(recording) ||
                               shown_.arms[0].data.name != recording.arms[0].data.name)) {
        compared_.clear();
        comparedFiles_.clear();
    }
    if (!keepsArm || arm_ >= std::ssize(recording.arms)) arm_ = 0;
    cursor_ = kLatest;
    combine();
}

void SceneModel::combine() {
    std::vector<LabelledRecording> runs{{{}, playback_->run().recording}};
    runs.insert(runs.end(), compared_.begin(), compared_.end());
    shown_ = combined(runs);
    ownArms_ = static_cast<int>(runs.front().recording.arms.size());
    if (arm_ >= scene().armCount()) arm_ = 0;
}

void SceneModel::update() {
    const int armsBefore = ownArms_;
    combine();
    // A new branch is what one wants to watch.
    if (ownArms_ > armsBefore) arm_ = ownArms_ - 1;
    emit changed();
}

}  // namespace tempera
