#include "formats/arrays/hdf5_file.h"

#include "formats/chains/chain_arrays.h"
#include "system/input_error.h"
#include "system/paths.h"
#include "system/words.h"

#ifdef TEMPERA_WITH_HDF5
#include <hdf5.h>

#include <array>
#include <memory>
#include <numeric>
#include <optional>
#include <set>

namespace tempera {
namespace {

// Anything that HDF5 has opened.
class Handle {
public:
    explicit Handle(hid_t id) : id_(id) {
        if (id < 0) refuse("it is a damaged HDF5 file, or cut short; copy it again");
    }
    ~Handle() { H5Idec_ref(id_); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    hid_t operator*() const { return id_; }

private:
    hid_t id_;
};

hid_t openedHdf5(const std::filesystem::path& path) {
    H5Eset_auto(H5E_DEFAULT, nullptr, nullptr);
    return H5Fopen(asText(path).c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
}

// Links to other files are not followed.
std::vector<std::string> dataSetsUnder(hid_t group) {
    std::vector<std::string> names;
    const auto visit = [](hid_t /*root*/, const char* name, const H5O_info_t* about, void* found) {
        if (about->type == H5O_TYPE_DATASET)
            static_cast<std::vector<std::string>*>(found)->emplace_back(name);
        return 0;
    };
#if H5_VERSION_GE(1, 12, 0)
    const herr_t status =
        H5Ovisit(group, H5_INDEX_NAME, H5_ITER_INC, visit, &names, H5O_INFO_BASIC);
#else
    const herr_t status = H5Ovisit(group, H5_INDEX_NAME, H5_ITER_INC, visit, &names);
#endif
    if (status < 0) refuse("it is a damaged HDF5 file; copy it again");
    return names;
}

[[noreturn]] void refuseSoMany() {
    refuse("it holds more than {}, the limit; keep fewer variables",
           counted(kMostChainNumbers, "number"));
}

struct Dimension {
    std::string name;
    std::vector<std::string> labels;
};

class Hdf5Array {
public:
    explicit Hdf5Array(hid_t id) : set_(id), type_(H5Dget_type(*set_)) {
        const Handle space(H5Dget_space(*set_));
        std::array<hsize_t, H5S_MAX_RANK> extents{};
        const int rank = std::max(0, H5Sget_simple_extent_dims(*space, extents.data(), nullptr));
        shape.assign(extents.begin(), extents.begin() + rank);
    }
    Hdf5Array(hid_t group, const std::string& name)
        : Hdf5Array(H5Dopen(group, name.c_str(), H5P_DEFAULT)) {}

    // h5py keeps booleans as an enumeration.
    bool isNumeric() const {
        const H5T_class_t kind = H5Tget_class(*type_);
        return kind == H5T_INTEGER || kind == H5T_FLOAT || kind == H5T_ENUM;
    }
    bool isCoordinate() const { return H5Aexists(*set_, "CLASS") > 0; }
    double count() const { return RawArray{.width = 1, .shape = shape}.bytes(); }

    NumberTable toTable(ExampleAxis axis, bool isMatlabs, const std::stop_token& stop) const {
        const bool bytes = H5Tget_size(*type_) == 1 && H5Tget_sign(*type_) == H5T_SGN_NONE;
        RawArray raw{.kind = bytes ? 'u' : 'f',
                     .width = bytes ? 1 : 4,
                     .columnMajor = isMatlabs,
                     .shape = shape};
        if (isMatlabs) std::ranges::reverse(raw.shape);
        raw.checkSize(axis);
        std::vector<std::byte> data(static_cast<std::size_t>(raw.bytes()));
        readInto(bytes ? H5T_NATIVE_UINT8 : H5T_NATIVE_FLOAT, data.data());
        return raw.toTable(data, axis, stop);
    }

    std::vector<double> numbers() const {
        if (count() > kMostChainNumbers) refuseSoMany();
        std::vector<double> values(static_cast<std::size_t>(count()));
        readInto(H5T_NATIVE_DOUBLE, values.data());
        return values;
    }

    // What NetCDF says of each axis; nothing, in plain HDF5.
    std::vector<Dimension> dimensions() const {
        if (H5Aexists(*set_, "DIMENSION_LIST") <= 0) return {};
        const Handle list(H5Aopen(*set_, "DIMENSION_LIST", H5P_DEFAULT));
        const Handle space(H5Aget_space(*list));
        const Handle type(H5Tvlen_create(H5T_STD_REF_OBJ));
        std::vector<hvl_t> scales(shape.size());
        if (H5Sget_simple_extent_npoints(*space) != std::ssize(shape) ||
            H5Aread(*list, *type, scales.data()) < 0)
            return {};
        std::vector<Dimension> found(shape.size());
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            const hid_t id = scales[axis].len == 0
                                 ? -1
                                 : H5Rdereference2(*set_, H5P_DEFAULT, H5R_OBJECT, scales[axis].p);
            H5free_memory(scales[axis].p);
            if (id < 0) continue;
            if (const Hdf5Array scale(id); scale.shape == std::vector{shape[axis]})
                found[axis] = {scale.name(), scale.asLabels()};
        }
        return found;
    }

    std::vector<std::int64_t> shape;

private:
    void readInto(hid_t type, void* place) const {
        if (H5Dread(*set_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, place) < 0)
            refuse("it is a damaged HDF5 file, or packed in a way that this system cannot read");
    }

    std::string name() const {
        std::array<char, 1024> path{};
        H5Iget_name(*set_, path.data(), path.size());
        const std::string_view whole = path.data();
        return std::string(whole.substr(whole.rfind('/') + 1));
    }

    // None unless they all differ: a dimension with no coordinates holds zeros.
    std::vector<std::string> asLabels() const {
        std::vector<std::string> labels;
        if (isNumeric()) {
            for (const double value : numbers()) labels.push_back(fmt::to_string(value));
        } else if (H5Tis_variable_str(*type_) > 0) {
            std::vector<char*> texts(shape[0]);
            readInto(*type_, static_cast<void*>(texts.data()));
            for (char* text : texts) {
                labels.emplace_back(text ? text : "");
                H5free_memory(text);
            }
        }
        if (std::set(labels.begin(), labels.end()).size() < labels.size()) labels.clear();
        return labels;
    }

    Handle set_;
    Handle type_;
};

// Axes go by their names; with none, the chains come first and then the draws.
std::optional<DrawArray> drawsIn(const Hdf5Array& array, const std::string& name) {
    DrawArray draws{.name = name, .shape = array.shape, .drawAxis = 1, .chainAxis = 0};
    const std::vector<Dimension> dimensions = array.dimensions();
    const auto axisOf = [&](std::string_view wanted) -> std::size_t {
        return std::ranges::find(dimensions, wanted, &Dimension::name) - dimensions.begin();
    };
    if (std::ranges::count(dimensions, "", &Dimension::name) == 0 && !dimensions.empty()) {
        draws.drawAxis = axisOf("draw");
        draws.chainAxis = axisOf("chain");
    }
    if (draws.drawAxis >= array.shape.size() || array.count() < 1) return std::nullopt;
    for (const Dimension& dimension : dimensions) draws.labels.push_back(dimension.labels);
    draws.values = array.numbers();
    return draws;
}

ChainSet posteriorOfArviz(hid_t file) {
    const Handle group(H5Gopen(file, "posterior", H5P_DEFAULT));
    ChainSet set;
    double total = 0;
    for (const std::string& name : dataSetsUnder(*group)) {
        const Hdf5Array array(*group, name);
        if (array.isCoordinate()) continue;
        total += array.count();
        if (total > kMostChainNumbers) refuseSoMany();
        if (const auto draws = array.isNumeric() ? drawsIn(array, name) : std::nullopt) {
            addVariablesOf(*draws, set);
        } else {
            set.notes.push_back(fmt::format("Left out {}, which holds no draws.", name));
        }
    }
    if (set.variables.empty()) refuse("its posterior has no variables");
    if (H5Lexists(file, "sample_stats/diverging", H5P_DEFAULT) > 0)
        set.divergences =
            std::ranges::count(Hdf5Array(file, "sample_stats/diverging").numbers(), 1.0);
    return set;
}

// The user may give emcee's backend any name for its group.
std::vector<std::string> groupsOfEmcee(hid_t file) {
    constexpr std::string_view kChain = "/chain";
    std::vector<std::string> groups;
    for (const std::string& name : dataSetsUnder(file)) {
        if (!name.ends_with(kChain)) continue;
        const std::string group = name.substr(0, name.size() - kChain.size());
        if (H5Aexists_by_name(file, group.c_str(), "nwalkers", H5P_DEFAULT) > 0)
            groups.push_back(group);
    }
    return groups;
}

// The array is made for the whole run, and only its first `iteration` steps are filled.
ChainSet ensembleOfEmcee(hid_t file, const std::string& group) {
    const Hdf5Array array(file, group + "/chain");
    const Handle filled(
        H5Aopen_by_name(file, group.c_str(), "iteration", H5P_DEFAULT, H5P_DEFAULT));
    std::int64_t steps = 0;
    if (H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*filled))) == 1)
        H5Aread(*filled, H5T_NATIVE_INT64, &steps);
    if (array.shape.size() != 3 || array.count() < 1 || steps < 1 || steps > array.shape[0])
        refuse("its emcee run has no steps; let the sampler run");
    ChainSet set{
        .notes = {"Each of emcee's walkers is read as a chain. They are not independent, so "
                  "R-hat and the ESS may flatter them."}};
    addVariablesOf({"x", {steps, array.shape[1], array.shape[2]}, array.numbers(), 0, 1}, set);
    return set;
}

}  // namespace

std::vector<ArrayEntry> arraysInHdf5(const std::filesystem::path& path, const std::stop_token& stop,
                                     bool isMatlabs) {
    const auto file = std::make_shared<const Handle>(openedHdf5(path));
    std::vector<ArrayEntry> entries;
    for (const std::string& name : dataSetsUnder(**file)) {
        Hdf5Array array(**file, name);
        if (!array.isNumeric()) continue;
        if (isMatlabs) std::ranges::reverse(array.shape);
        entries.push_back({name, array.shape, [=](ExampleAxis axis) {
                               return Hdf5Array(**file, name).toTable(axis, isMatlabs, stop);
                           }});
    }
    return entries;
}

bool holdsHdf5Chains(const std::filesystem::path& path) {
    const Handle file(openedHdf5(path));
    return H5Lexists(*file, "posterior", H5P_DEFAULT) > 0 || !groupsOfEmcee(*file).empty();
}

ChainSet readHdf5Chains(const std::filesystem::path& path) {
    const Handle file(openedHdf5(path));
    if (H5Lexists(*file, "posterior", H5P_DEFAULT) > 0) return posteriorOfArviz(*file);
    const std::vector<std::string> groups = groupsOfEmcee(*file);
    if (groups.empty())
        refuse("it has no group \"posterior\", as ArviZ writes one, nor emcee's chain");
    ChainSet set = ensembleOfEmcee(*file, groups.front());
    if (groups.size() > 1)
        set.warnings.push_back(fmt::format("Of its emcee runs, only {} is read.", groups.front()));
    return set;
}

}  // namespace tempera
#else
namespace tempera {

std::vector<ArrayEntry> arraysInHdf5(const std::filesystem::path& /*path*/,
                                     const std::stop_token& /*stop*/, bool /*isMatlabs*/) {
    refuse("it is an HDF5 file, and this build is without HDF5; save it as CSV or .npy");
}

bool holdsHdf5Chains(const std::filesystem::path& /*path*/) {
    return false;
}

ChainSet readHdf5Chains(const std::filesystem::path& /*path*/) {
    refuse("it is an HDF5 file, and this build is without HDF5; save the draws as CSV");
}

}  // namespace tempera
#endif
