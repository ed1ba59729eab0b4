#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

// The one place that tells what a file or folder is, for the window and for every command.
namespace tempera {

enum class SourceKind : std::uint8_t { Experiment, Run, Model, Data, Chains, Corpus, Precision };

struct SourceKindName {
    SourceKind kind;
    const char* name;  // As --as takes it.
    const char* inWords;
};
inline constexpr std::array<SourceKindName, 7> kSourceKinds{
    {{SourceKind::Experiment, "experiment", "an experiment"},
     {SourceKind::Run, "run", "a saved run"},
     {SourceKind::Model, "model", "a model to sample"},
     {SourceKind::Data, "data", "data to learn"},
     {SourceKind::Chains, "chains", "a sampler's chains"},
     {SourceKind::Corpus, "corpus", "a corpus of documents"},
     {SourceKind::Precision, "precision", "a precision matrix"}}};

inline const SourceKindName& namesOf(SourceKind kind) {
    return kSourceKinds[static_cast<std::size_t>(kind)];
}

struct Identity {
    SourceKind kind = SourceKind::Experiment;
    std::string why;                  // A clause; empty for Tempera's own files.
    std::optional<SourceKind> rival;  // What it may as well be.
};

// Of a preset's name or a path, by content. Throws InputError, as for a format that is not read.
Identity identify(const std::string& source);

}  // namespace tempera
