#include "formats/chains/chain_arrays.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/arrays/zip.h"
#include "formats/tables/text_cells.h"
#include "system/files.h"
#include "system/input_error.h"
#include "system/words.h"

namespace tempera {
namespace {

// ArviZ puts the chains first and emcee the draws, so the longer of the first two axes is the
// draws.
void chooseAxes(DrawArray& array, const std::string& choice, ChainSet& set) {
    const Array::Shape& shape = array.shape;
    const std::size_t none = shape.size();
    array.drawAxis = shape.size() > 1 && shape[1] >= shape[0] ? 1 : 0;
    // Draws down the rows of a matrix make a table, whose columns are variables.
    const bool isTable = shape.size() <= 2 && array.drawAxis == 0;
    array.chainAxis = isTable || choice == "none" ? none : 1 - array.drawAxis;
    if (choice != "auto" && choice != "none") {
        if (!isWholeNumber(choice) || *numberIn(choice) >= static_cast<double>(none) || none < 2) {
            refuse("its shape is ({}); give {} the number of the axis of chains, from 0, or none",
                   fmt::join(shape, ", "), kChainColumnOption);
        }
        array.chainAxis = std::stoul(choice);
        if (array.chainAxis < 2) array.drawAxis = 1 - array.chainAxis;
    }
    const std::string taken =
        fmt::format("Read an array of shape ({}) as {} of {}", fmt::join(shape, ", "),
                    counted(array.chainAxis < none ? shape[array.chainAxis] : 1, "chain"),
                    counted(shape[array.drawAxis], "draw"));
    if (choice == "auto" && isTable && none == 2 && shape[1] > 1) {
        set.warnings.push_back(
            fmt::format("{}. If its columns are chains, set {} to 1; if variables, to none.", taken,
                        kChainColumnOption));
    } else {
        set.notes.push_back(fmt::format("{}; {} names another axis of chains, or none.", taken,
                                        kChainColumnOption));
    }
}

// The index in words, and the offset, of each place along the axes that are neither chains nor
// draws.
auto elementsOf(const DrawArray& array, const std::vector<std::int64_t>& strides) {
    std::vector<std::pair<std::string, std::int64_t>> elements{{"", 0}};
    for (std::size_t axis = 0; axis < array.shape.size(); ++axis) {
        if (axis == array.chainAxis || axis == array.drawAxis) continue;
        const bool hasLabels = axis < array.labels.size() && !array.labels[axis].empty();
        decltype(elements) finer;
        for (const auto& [index, offset] : elements) {
            for (std::int64_t place = 0; place < array.shape[axis]; ++place) {
                finer.emplace_back(
                    index + (index.empty() ? "" : ", ") +
                        (hasLabels ? array.labels[axis][place] : std::to_string(place)),
                    offset + place * strides[axis]);
            }
        }
        elements = std::move(finer);
    }
    return elements;
}

}  // namespace

void addVariablesOf(const DrawArray& array, ChainSet& set) {
    const std::size_t rank = array.shape.size();
    std::vector<std::int64_t> strides(std::max(rank, array.chainAxis) + 1, 1);
    for (std::size_t axis = rank - 1; axis > 0; --axis)
        strides[axis - 1] = strides[axis] * array.shape[axis];
    const std::int64_t chains = array.chainAxis < rank ? array.shape[array.chainAxis] : 1;
    const std::int64_t draws = array.shape[array.drawAxis];
    if (chains > kMostChainsInFile)
        refuse("{} has over {}, the limit", array.name, counted(kMostChainsInFile, "chain"));
    if (!set.variables.empty() && (std::ssize(set.variables[0].chains) != chains ||
                                   std::ssize(set.variables[0].chains[0]) != draws))
        refuse("its variable {} has other chains and draws than those before it", array.name);

    for (const auto& [index, offset] : elementsOf(array, strides)) {
        ChainVariable variable{
            index.empty() ? array.name : fmt::format("{}[{}]", array.name, index),
            std::vector(chains, std::vector<double>(draws))};
        for (std::int64_t chain = 0; chain < chains; ++chain) {
            for (std::int64_t draw = 0; draw < draws; ++draw) {
                variable.chains[chain][draw] =
                    array.values[offset + chain * strides[array.chainAxis] +
                                 draw * strides[array.drawAxis]];
            }
        }
        set.variables.push_back(std::move(variable));
    }
}

ChainSet readNumpyChains(const std::filesystem::path& path, const ChainOptions& options) {
    ChainSet set;
    std::vector<DrawArray> arrays;
    double total = 0;
    const auto add = [&](const std::string& name, std::uint64_t size, const ByteSource& read) {
        const RawArray raw = readNpyHeader(size, read);
        if (raw.isText() || raw.bytes() < 2 * raw.width) {
            set.notes.push_back(fmt::format("Left out {}, which holds no draws.", name));
            return;
        }
        total += raw.bytes() / raw.width;
        if (total > kMostChainNumbers) {
            refuse("it holds more than {}, the limit; thin the chains, or keep fewer variables",
                   counted(kMostChainNumbers, "number"));
        }
        std::vector<std::byte> bytes(size);
        read(bytes);
        arrays.push_back({name, raw.shape, raw.toNumbers(bytes)});
    };
    if (startsLikeZip(path)) {
        const ZipReader zip(path);
        for (const std::string& member : zip.namesUnder("")) {
            if (!member.ends_with(".npy")) continue;
            zip.stream(member, [&](std::uint64_t size, const ByteSource& read) {
                add(member.substr(0, member.size() - 4), size, read);
            });
        }
    } else {
        FileReader file(path);
        add("x", file_size(path), bytesOf(file));
    }
    if (arrays.empty()) refuse("it holds no array of draws");
    // An array of more axes shows which of a matrix's are the chains.
    const auto rankOf = [](const DrawArray& array) { return array.shape.size(); };
    DrawArray& model = *std::ranges::max_element(arrays, {}, rankOf);
    chooseAxes(model, options.chainColumn, set);
    for (DrawArray& array : arrays) {
        if (&array != &model && rankOf(array) > 1 && rankOf(model) > 2) {
            std::tie(array.chainAxis, array.drawAxis) = std::tie(model.chainAxis, model.drawAxis);
        } else if (&array != &model) {
            chooseAxes(array, options.chainColumn, set);
        }
        addVariablesOf(array, set);
    }
    return set;
}

}  // namespace tempera
