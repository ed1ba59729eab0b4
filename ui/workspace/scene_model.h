#pragma once

#include <QObject>

#include <filesystem>
#include <vector>

#include "engine/combined.h"
#include "kinds/source.h"
#include "panels/panel.h"
#include "workspace/playback.h"

namespace tempera {

// What the panels look at: the run and those that it is compared with, at a moment and in an arm.
class SceneModel : public QObject {
    Q_OBJECT

public:
    explicit SceneModel(Playback& playback);

    Scene scene() const { return {&shown_, cursor_, arm_, nullptr, earlier_}; }
    const ArmRecording& arm() const { return shown_.arms[arm_]; }
    const std::vector<std::filesystem::path>& comparedFiles() const { return comparedFiles_; }

    // The same arms, named as a figure file names them: each run by its file.
    Recording asInFigureFile(const std::filesystem::path& own) const;

    void moveCursor(Step step);  // To the newest step or beyond, it follows the run.
    void chooseArm(int arm);
    bool isCaptioned() const { return isCaptioned_; }  // Panels say how to read them.
    void setCaptioned(bool captioned);
    // Throws InputError if it is of another kind. `file` is empty if it has none.
    void compareWith(const LabelledRecording& other, const std::filesystem::path& file = {});
    void closeCompared();
    // Before a restart: the run's curves stay, faintly, for as long as they can be compared.
    void keepCurvesFor(const Recording& next);
    void forgetEarlier();

    // Once the playback has another run. The signal comes with that run's first update.
    void reset(bool keepsArm);

signals:
    void changed();  // Also with each update of the playback.

private:
    void combine();
    void update();

    Playback* playback_;
    std::vector<LabelledRecording> compared_;
    std::vector<std::filesystem::path> comparedFiles_;
    Recording shown_;  // The run's arms, then those of the runs that it is compared with.
    std::vector<Recording> earlier_;
    int ownArms_ = 0;
    Step cursor_ = kLatest;
    int arm_ = 0;
    bool isCaptioned_ = true;
};

}  // namespace tempera
