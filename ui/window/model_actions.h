#pragma once

#include "workspace/document.h"

namespace tempera {

// What can be done with the chosen arm's RBM at the moment shown.
class ModelActions : public QObject {
    Q_OBJECT

public:
    ModelActions(Session& session, RunFiles& files, MessageBar& messages, QWidget* window);

    void save();
    void score(Background& evaluations);
    void sample();  // Replaces the run with every sampler on that model.
    void exportSamples();

private:
    // Hands over, later, the chosen arm's checkpoint at or before the moment shown.
    using ModelTaker = std::function<void(const ArmRecording&, const Checkpoints::Entry&)>;
    void withShownModel(const ModelTaker& take);

    Session* session_;
    RunFiles* files_;
    MessageBar* messages_;
    QWidget* window_;
};

}  // namespace tempera
