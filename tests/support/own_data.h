#pragma once

#include <QProcess>

#include "data/sources.h"
#include "support/helpers.h"
#include "system/paths.h"

namespace tempera {

using Rows = std::vector<std::string>;

inline std::shared_ptr<const DataSet> ownData(const std::filesystem::path& path,
                                              const Settings& more = {}) {
    Experiment experiment{more};
    experiment.set("data.source", asText(path));
    return loadData(experiment.baseSettings());
}

inline Rows bitsOf(const Examples& examples) {
    Rows rows(examples.size());
    for (int row = 0; row < examples.size(); ++row) {
        for (int column = 0; column < examples.pixels.columns(); ++column)
            rows[row] += examples.pixels(row, column) ? '1' : '0';
    }
    return rows;
}

// The matrix of the Python scripts: cell (r, c) is on where r * r + 3 * c is a multiple of 5.
inline Rows scriptedBits(int rows, int columns) {
    Rows bits(rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            bits[row] += (row * row + 3 * column) % 5 == 0 ? '1' : '0';
    }
    return bits;
}

// What the script prints as errors.
inline QString python(const Scratch& folder, const QString& script) {
    QProcess process;
    process.setWorkingDirectory(asQString(asText(folder.path())));
    process.start(TEMPERA_PYTHON,
                  {"-c",
                   "import gzip, h5py, numpy as np, scipy.io as io\n"
                   "a = (np.arange(7)[:, None] ** 2 + 3 * np.arange(12)) % 5 == 0\n" +
                       script});
    if (!process.waitForFinished(120'000)) return "python3: " + process.errorString();
    return process.readAllStandardError();
}

}  // namespace tempera
