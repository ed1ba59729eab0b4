#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "kinds/rbm/methods/negative_phase.h"

namespace tempera {

struct Method {
    std::string_view name;  // As in train.method.
    std::string_view label;
    std::unique_ptr<NegativePhase> (*make)(const Rbm&, const SamplerOptions&, StreamKey);
};

std::span<const Method> methods();

// The data gives the base rates, if the hot end wants them.
std::unique_ptr<NegativePhase> makeNegativePhase(const Rbm& model, const SamplerOptions& options,
                                                 StreamKey key, const BitMatrix& data = {});

}  // namespace tempera
