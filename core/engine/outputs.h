#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "record/recording.h"
#include "settings/schema.h"

namespace tempera {

// Stands before every file that the user has asked for, so that none is lost by a slip of its name.
class OutputGate {
public:
    // Of a file that is there already and is of another kind. A dialog has asked before it
    // replaces.
    enum class Others : std::uint8_t { Kept, Replaced };

    OutputGate() = default;
    explicit OutputGate(Others others) : others_(others) {}

    // Inputs are never written over.
    void protect(const std::filesystem::path& input) { inputs_.push_back(input); }
    void protectInputsIn(const Settings& settings, const Schema& schema);
    void protectInputsOf(const Recording& recording);

    // `kind` is the usual ending of what is to be written, without its dot. Throws InputError.
    void check(const std::filesystem::path& output, std::string_view kind) const;

private:
    // What a reader looks for in a folder by itself. Texts are chains or a corpus.
    enum class Holds : std::uint8_t { Data, Texts, Chains };

    bool isInput(const std::filesystem::path& file, bool isOwnKind) const;

    Others others_ = Others::Replaced;
    std::vector<std::filesystem::path> inputs_;
    std::vector<std::pair<std::filesystem::path, Holds>> folders_;
};

}  // namespace tempera
