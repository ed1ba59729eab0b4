

#include "kinds/rbm/model/model_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <numeric>

#include "data/encoding.h"
#include "formats/arrays/array_files.h"
#include "formats/file_format.h"
#include "numeric/kernels.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/text.h"
#include "system/words.h"

namespace tempera {
namespace {

using ArrayNames = std::array<std::string, 3>;
const ArrayNames kOurNames{"weights", "hidden_bias", "visible_bias"};
const ArrayNames kScikitNames{"components_", "intercept_hidden_", "intercept_visible_"};

constexpr double kLargestModelBytes = 2e9;
constexpr const char* kEncodingMember = "encoding.toml";
constexpr const char* kDrawnPixels = "pixels_sampled";
constexpr std::string_view kModelSection = "model/";

std::string sectionBelow(std::size_t layer) {
    return fmt::format("below{}", layer + 1);
}

bool isFurtherArray(const std::string& name) {
    return name.starts_with("below") ||
           isAnyOf(name, {"site_sizes", "log_variance", "column_mean", "column_sd", kDrawnPixels});
}

// Of whatever type it was saved in; empty if there is no such array.
std::vector<double> numbersIn(const State& state, const std::string& name) {
    if (!state.contains(name)) return {};
    return std::visit(
        [](const auto& values) {
            std::vector<double> numbers(values.size());
            std::ranges::transform(values, numbers.begin(),
                                   [](auto value) { return static_cast<double>(value); });
            return numbers;
        },
        state.at(name).values);
}

UnitLayout layoutIn(const State& state, const std::string& section, int width) {
    const std::vector<double> sizes = numbersIn(state, section + "site_sizes");
    const std::size_t count = numbersIn(state, section + "log_variance").size();
    std::vector<double> means = numbersIn(state, section + "column_mean");
    std::vector<double> sds = numbersIn(state, section + "column_sd");
    if (means.empty()) means.resize(count, 0);
    if (sds.empty()) sds.resize(count, 1);
    const auto isSize = [](double size) { return size >= 1 && size == std::floor(size); };
    if (!std::ranges::all_of(sizes, isSize) ||
        std::reduce(sizes.begin(), sizes.end(), static_cast<double>(count)) > width)
        refuse("site_sizes and log_variance do not fit the {} of weights",
               counted(width, "column"));
    if (means.size() != count || sds.size() != count ||
        !std::ranges::all_of(means, [](double mean) { return std::isfinite(mean); }) ||
        !std::ranges::all_of(sds, [](double sd) { return std::isnormal(sd) && sd > 0; }))
        refuse("column_mean and column_sd must hold a finite number for each log_variance");
    std::vector<UnitLayout::Standardisation> reals(count);
    for (std::size_t unit = 0; unit < count; ++unit) reals[unit] = {means[unit], sds[unit]};
    std::vector<int> sites(sizes.size());
    std::ranges::transform(sizes, sites.begin(),
                           [](double size) { return static_cast<int>(size); });
    return {std::move(sites), std::move(reals)};
}

Parameters layerIn(const State& state, const std::string& name) {
    constexpr float kLargestLogVariance = 30;
    const Array& weights = state.at(name + "/weights");
    if (weights.shape.size() != 2 || weights.bytes().empty())
        refuse("{}/weights is no matrix", name);
    const int width = weights.extent(1);
    Parameters parameters({width, layoutIn(state, name + '/', width)}, weights.extent(0));
    parameters.archive(Archive::restoring(state).section(name));
    for (const float value : parameters.logVariance.row(0)) {
        if (!(std::abs(value) <= kLargestLogVariance))
            refuse("log_variance holds {}, which no model can use", value);
    }
    return parameters;
}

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

Parameters parametersOf(const Array& weights, std::vector<float> hiddenBias,
                        std::vector<float> visibleBias) {
    const State state{{kOurNames[0], weights},
                      {kOurNames[1], Array::of(std::move(hiddenBias))},
                      {kOurNames[2], Array::of(std::move(visibleBias))}};
    Parameters parameters(weights.extent(1), weights.extent(0));
    parameters.archive(Archive::restoring(state));
    return parameters;
}

// Of "hidbiases", "vbias" or "b_h", the letter of its layer; otherwise 0.
char layerOfBias(const ArrayEntry& entry) {
    std::string name = inLowerCase(entry.name.substr(entry.name.rfind('/') + 1));
    std::erase(name, '_');
    const auto says = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (!says("bias") && !says("intercept") &&
        !isAnyOf(name, {"hb", "bh", "vb", "bv", "bhid", "bvis"}))
        return 0;
    if (says("hid") || says("vis")) return says("hid") ? 'h' : 'v';
    return says("v") ? 'v' : says("h") ? 'h' : '?';
}

Array floatsOf(const ArrayEntry& entry, bool isTransposed) {
    NumberTable table = entry.read(ExampleAxis::First);
    if (isTransposed) table = table.transposed();
    std::vector<float> values(static_cast<std::size_t>(table.rows()) * table.columns());
    for (int row = 0; row < table.rows(); ++row)
        table.readRow(row, std::span(values).subspan(std::size_t{1} * row * table.columns(),
                                                     table.columns()));
    const Array::Shape shape{table.rows(), table.columns()};
    return {shape, finiteFloats({shape, values}, entry.name)};
}

Parameters parametersAmong(const std::vector<ArrayEntry>& arrays) {
    const auto biasOf = [&](char layer) {
        if (std::ranges::count(arrays, layer, layerOfBias) != 1) {
            refuse("it is not a model: it needs the arrays {}, or {}", fmt::join(kOurNames, ", "),
                   fmt::join(kScikitNames, ", "));
        }
        return std::get<std::vector<float>>(
            floatsOf(*std::ranges::find(arrays, layer, layerOfBias), false).values);
    };
    std::vector<float> hidden = biasOf('h');
    std::vector<float> visible = biasOf('v');
    const Array::Shape upright{std::ssize(hidden), std::ssize(visible)};
    const Array::Shape turned{upright[1], upright[0]};
    const auto fits = [&](const ArrayEntry& entry) {
        return layerOfBias(entry) == 0 && (entry.shape == upright || entry.shape == turned);
    };
    const auto weights = std::ranges::find_if(arrays, fits);
    if (std::ranges::count_if(arrays, fits) != 1 ||
        (upright == turned && weights->name != "vishid")) {
        refuse(
            "it does not show which array holds the weights, and which way round; save them as {}, "
            "hidden x visible = ({}), with {} and {}",
            kOurNames[0], fmt::join(upright, ", "), kOurNames[1], kOurNames[2]);
    }
    return parametersOf(floatsOf(*weights, weights->shape == turned), std::move(hidden),
                        std::move(visible));
}

bool hasKnownNames(const ZipReader& zip) {
    return zip.has("components_.npy") || zip.has("hidden_bias.npy") ||
           (zip.has("weights.npy") && zip.namesUnder("").size() == 1);
}

State modelStateIn(const ZipReader& zip) {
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
    State state = stateOfModel(
        parametersOf({expected, finiteFloats(weights, names[0])}, hiddenBias, visibleBias));
    for (const std::string& member : zip.namesUnder("")) {
        const std::string name = member.substr(0, member.rfind(".npy"));
        if (name == member || !isFurtherArray(name)) continue;
        Array array = zip.array(name);
        if (name.find("column_") == std::string::npos) array.values = finiteFloats(array, name);
        state[std::string(kModelSection) + name] = std::move(array);
    }
    layersBelowIn(state);
    return state;
}

}  // namespace

void writeModel(const State& state, const std::filesystem::path& path, ModelNames names,
                const Names& encoding) {
    if (names == ModelNames::ScikitLearn &&
        (!modelIn(state).layer.isBinary() || !layersBelowIn(state).empty()))
        refuse("scikit-learn has only single RBMs of binary units, and this model is none");
    ZipWriter zip(path);
    for (const auto& [name, array] : state) {
        if (name.starts_with(kModelSection) && isFurtherArray(name.substr(kModelSection.size())))
            zip.addArray(name.substr(kModelSection.size()), array);
    }
    for (std::size_t part = 0; part < kOurNames.size(); ++part) {
        zip.addArray((names == ModelNames::Tempera ? kOurNames : kScikitNames)[part],
                     state.at("model/" + kOurNames[part]));
    }
    if (!encoding.empty()) zip.addText(kEncodingMember, encoding[0]);
    zip.commit();
}

void writeModel(Parameters model, const std::filesystem::path& path, const Names& encoding) {
    writeModel(stateOfModel(std::move(model)), path, ModelNames::Tempera, encoding);
}

State stateOfModel(Parameters model) {
    State state;
    model.archive(Archive::saving(state).section("model"));
    return state;
}

bool holdsModel(const std::filesystem::path& path) {
    if (startsLikeZip(path) && hasKnownNames(ZipReader(Unpacked(path).path()))) return true;
    return std::ranges::count_if(arraysIn(path, {}), layerOfBias) >= 2;
}

Parameters modelIn(const State& state) {
    return layerIn(state, "model");
}

std::vector<Rbm> layersBelowIn(const State& state) {
    std::vector<Rbm> layers;
    const auto requireOnLast = [&](const VisibleLayer& visible) {
        if (!layers.empty() && visible != VisibleLayer(layers.back().hidden()))
            refuse("{} does not fit the layer above it", sectionBelow(layers.size() - 1));
    };
    while (state.contains("model/" + sectionBelow(layers.size()) + "/weights")) {
        Parameters layer = layerIn(state, "model/" + sectionBelow(layers.size()));
        requireOnLast(layer.layer);
        layers.emplace_back(std::move(layer));
    }
    requireOnLast(modelIn(state).layer);
    return layers;
}

bool hadDrawnPixels(const State& state) {
    return std::ranges::count(numbersIn(state, std::string(kModelSection) + kDrawnPixels), 1) > 0;
}

void saveFooting(const Archive& model, std::span<const Rbm> below, bool arePixelsDrawn) {
    for (std::size_t layer = 0; layer < below.size(); ++layer)
        Parameters(below[layer].parameters()).archive(model.section(sectionBelow(layer)));
    std::uint8_t yes = 1;
    if (arePixelsDrawn) model.field(kDrawnPixels, yes);
}

Parameters readModel(const std::filesystem::path& path) {
    return modelIn(readModelState(path));
}

State readModelState(const std::filesystem::path& path) {
    const FileFormat format = fileFormatOf(path);
    if (format == FileFormat::Other)
        refuse("{} is not an .npz file; save the model with numpy.savez", asText(path));
    return within(asText(path), [&] {
        if (format == FileFormat::Zip) {
            const ZipReader zip(path);
            if (hasKnownNames(zip) || zip.has("run.toml")) return modelStateIn(zip);
        }
        return stateOfModel(parametersAmong(arraysIn(path, {})));
    });
}

Names readEncodingOfModel(const std::filesystem::path& path) {
    constexpr std::size_t kLargest = 100'000'000;
    if (!startsLikeZip(path)) return {};
    return within(asText(path), [&] {
        const ZipReader zip(path);
        if (zip.has(kEncodingMember)) return Names({zip.text(kEncodingMember, kLargest)});
        if (!zip.has("site_sizes.npy") && !zip.has("log_variance.npy")) return Names();
        const VisibleLayer layer = modelIn(modelStateIn(zip)).layer;
        return Names({toToml(plainEncoding({1, layer.width()}, layer.layout()))});
    });
}

}  // namespace tempera
