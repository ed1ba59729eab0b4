

#include "kinds/rbm/model/model_file.h"

#include <fmt/format.h>

#include <array>

#include <fmt/ranges.h>
#include "numeric/kernels.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

namespace tempera {
namespace {

using ArrayNames = std::array<std::string, 3>;
const ArrayNames kOurNames{"weights", "hidden_bias", "visible_bias"};
const ArrayNames kScikitNames{"components_", "intercept_hidden_", "intercept_visible_"};

constexpr double kLargestModelBytes = 2e9;

std::vector<float> finiteFloats(const Array& array, const std::string& name) {
    std::vector<float> floats;
    std::visit(
        [&](const auto& values) {
            for (const auto value : values) {
                if (!(std::abs(static_cast<double>(value)) <= kernels::kLargestParameter)) {
                    refuse("{} holds {}, which no model can use", name, value);
                }
                floats.push_back(static_cast<float>(value));
            }
        },
        array.values);
    return floats;
}

Parameters parametersIn(const ZipReader& zip) {
    if (zip.unpackedBytes() > kLargestModelBytes) {
        refuse("it unpacks to {}; the limit for a model is {}", inBytes(zip.unpackedBytes()),
               inBytes(kLargestModelBytes));
    }
    const ArrayNames& names = zip.has(kScikitNames[0] + ".npy") ? kScikitNames : kOurNames;
    if (!zip.has(names[0] + ".npy")) {
        refuse("it is not a model: it needs the arrays {}, or {}", fmt::join(kOurNames, ", "),
               fmt::join(kScikitNames, ", "));
    }
    const Array weights = zip.array(names[0]);
    const std::vector<float> hiddenBias = finiteFloats(zip.array(names[1]), names[1]);
    const std::vector<float> visibleBias = finiteFloats(zip.array(names[2]), names[2]);
    const Array::Shape expected{std::ssize(hiddenBias), std::ssize(visibleBias)};
    if (weights.shape != expected || weights.bytes().empty()) {
        refuse("{} has the shape ({}), but the biases call for hidden x visible = ({})", names[0],
               fmt::join(weights.shape, ", "), fmt::join(expected, ", "));
    }
    const State state{{kOurNames[0], {expected, finiteFloats(weights, names[0])}},
                      {kOurNames[1], Array::of(hiddenBias)},
                      {kOurNames[2], Array::of(visibleBias)}};
    Parameters parameters(weights.extent(1), weights.extent(0));
    parameters.archive(Archive::restoring(state));
    return parameters;
}

}  // namespace

void writeModel(const State& state, const std::filesystem::path& path, ModelNames names) {
    ZipWriter zip(path);
    for (std::size_t part = 0; part < kOurNames.size(); ++part) {
        zip.addArray((names == ModelNames::Tempera ? kOurNames : kScikitNames)[part],
                     state.at("model/" + kOurNames[part]));
    }
    zip.commit();
}

void writeModel(Parameters model, const std::filesystem::path& path) {
    writeModel(stateOfModel(std::move(model)), path, ModelNames::Tempera);
}

State stateOfModel(Parameters model) {
    State state;
    model.archive(Archive::saving(state).section("model"));
    return state;
}

bool holdsModel(const ZipReader& zip) {
    return zip.has("weights.npy") || zip.has("components_.npy") || zip.has("hidden_bias.npy");
}

Parameters modelIn(const State& state) {
    const Array& weights = state.at("model/weights");
    Parameters parameters(weights.extent(1), weights.extent(0));
    parameters.archive(Archive::restoring(state).section("model"));
    return parameters;
}

Parameters readModel(const std::filesystem::path& path) {
    if (!startsLikeZip(path))
        refuse("{} is not an .npz file; save the model with numpy.savez", asText(path));
    return within(asText(path), [&] { return parametersIn(ZipReader(path)); });
}

}  // namespace tempera
