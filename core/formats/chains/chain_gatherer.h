#pragma once

#include <filesystem>

#include "formats/chains/chain_set.h"

namespace tempera {

// Gathers the chains of several files, whose variables may come in any order, and checks the whole.
class ChainGatherer {
public:
    void add(ChainSet more, const std::filesystem::path& file);
    void note(const std::string& text);
    bool isEmpty() const { return set_.variables.empty(); }
    ChainSet finish(double warmUp);

private:
    void dropCopies();
    void dropWarmUp(double warmUp);

    ChainSet set_;
    std::filesystem::path firstFile_;
};

}  // namespace tempera
