

#include "engine/grid/grid.h"

#include <utility>

#include "engine/kind.h"

namespace tempera {

std::vector<GridCell> cellsOf(const Experiment& experiment) {
    std::vector<GridCell> cells;
    if (experiment.grid.empty()) return cells;
    for (const Arm& arm : experiment.arms) cells.push_back({arm.name, {}});
    for (const GridAxis& axis : experiment.grid) {
        for (const GridCell& partial : std::exchange(cells, {})) {
            for (const Value& value : axis.values)
                cells.emplace_back(partial).values.emplace_back(axis.key, value);
        }
    }
    return cells;
}

Experiment expanded(const Experiment& experiment) {
    if (experiment.grid.empty()) return experiment;
    Experiment flat{experiment.base, {}};
    for (const GridCell& cell : cellsOf(experiment)) {
        Arm& arm = flat.arms.emplace_back(experiment.arms[experiment.indexOf(cell.arm)]);
        arm.name = cell.name();
        for (const auto& [key, value] : cell.values)
            experimentSchema().assign(arm.overrides, key, value);
    }
    return flat;
}

bool isSeedKey(std::string_view key) {
    return key == "seed" || key.ends_with(".seed");
}

}  // namespace tempera
