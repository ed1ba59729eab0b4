#pragma once

#include <QListWidget>
#include <QToolButton>

#include <optional>

#include "engine/experiment/experiment.h"

namespace tempera {

// The arms of an experiment, and the choice of which of them the form edits.
class ArmList : public QWidget {
    Q_OBJECT

public:
    ArmList();

    void display(const Experiment& experiment);
    std::optional<std::size_t> chosen() const;  // None means all arms.
    void choose(std::optional<std::size_t> arm);

signals:
    void chosenChanged();
    void addWanted();
    void removeWanted();
    void renamed(std::size_t arm, const QString& name);

private:
    QListWidget* list_;
    QToolButton* remove_;
};

}  // namespace tempera
