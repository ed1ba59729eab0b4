#include "formats/arrays/hdf5_file.h"

#include "system/input_error.h"
#include "system/paths.h"

#ifdef TEMPERA_WITH_HDF5
#include <hdf5.h>

#include <array>
#include <memory>
#include <numeric>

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

    NumberTable toTable(const std::stop_token& stop) const {
        const bool bytes = H5Tget_size(*type_) == 1 && H5Tget_sign(*type_) == H5T_SGN_NONE;
        const RawArray raw{.kind = bytes ? 'u' : 'f', .width = bytes ? 1 : 4, .shape = shape};
        raw.checkSize();
        std::vector<std::byte> data(static_cast<std::size_t>(raw.bytes()));
        readInto(bytes ? H5T_NATIVE_UINT8 : H5T_NATIVE_FLOAT, data.data());
        return raw.toTable(data, stop);
    }

    std::vector<double> numbers() const {
        std::vector<double> values(static_cast<std::size_t>(count()));
        readInto(H5T_NATIVE_DOUBLE, values.data());
        return values;
    }

    // The words that label an axis, or else its indices from 0.
    std::vector<std::string> labelsOf(std::size_t axis) const {
        std::vector<std::string> labels;
        if (H5Aexists(*set_, "DIMENSION_LIST") > 0) labels = coordinatesOf(axis);
        if (std::ssize(labels) == shape[axis]) return labels;
        labels.resize(shape[axis]);
        for (std::size_t index = 0; index < labels.size(); ++index)
            labels[index] = std::to_string(index);
        return labels;
    }

    std::vector<std::int64_t> shape;

private:
    void readInto(hid_t type, void* place) const {
        if (H5Dread(*set_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, place) < 0)
            refuse("it is a damaged HDF5 file, or packed in a way that this system cannot read");
    }

    std::vector<std::string> coordinatesOf(std::size_t axis) const {
        const Handle list(H5Aopen(*set_, "DIMENSION_LIST", H5P_DEFAULT));
        const Handle space(H5Aget_space(*list));
        const Handle type(H5Tvlen_create(H5T_STD_REF_OBJ));
        std::vector<hvl_t> scales(shape.size());
        if (H5Sget_simple_extent_npoints(*space) != std::ssize(shape) ||
            H5Aread(*list, *type, scales.data()) < 0)
            return {};
        const hid_t scale = scales[axis].len == 0
                                ? -1
                                : H5Rdereference2(*set_, H5P_DEFAULT, H5R_OBJECT, scales[axis].p);
        for (const hvl_t& each : scales) H5free_memory(each.p);
        if (scale < 0) return {};
        const Hdf5Array coordinate(scale);
        if (coordinate.shape != std::vector{shape[axis]} ||
            H5Tis_variable_str(*coordinate.type_) <= 0)
            return {};
        std::vector<char*> texts(shape[axis]);
        coordinate.readInto(*coordinate.type_, static_cast<void*>(texts.data()));
        std::vector<std::string> labels;
        for (char* text : texts) {
            labels.emplace_back(text ? text : "");
            H5free_memory(text);
        }
        return labels;
    }

    Handle set_;
    Handle type_;
};

void addVariables(const Hdf5Array& array, const std::string& name, ChainSet& set) {
    std::vector<std::string> indices{""};
    for (std::size_t axis = 2; axis < array.shape.size(); ++axis) {
        const std::vector<std::string> labels = array.labelsOf(axis);
        std::vector<std::string> longer;
        for (const std::string& index : indices) {
            for (const std::string& label : labels)
                longer.push_back(fmt::format("{}{}{}", index, axis == 2 ? "" : ", ", label));
        }
        indices = std::move(longer);
    }
    const std::vector<double> values = array.numbers();
    const auto draws = static_cast<std::size_t>(array.shape[1]);
    for (std::size_t element = 0; element < indices.size(); ++element) {
        ChainVariable variable{
            array.shape.size() == 2 ? name : fmt::format("{}[{}]", name, indices[element]),
            std::vector(array.shape[0], std::vector<double>(draws))};
        for (std::size_t draw = 0; draw * indices.size() < values.size(); ++draw)
            variable.chains[draw / draws][draw % draws] = values[draw * indices.size() + element];
        set.variables.push_back(std::move(variable));
    }
}

}  // namespace

std::vector<ArrayEntry> arraysInHdf5(const std::filesystem::path& path,
                                     const std::stop_token& stop) {
    const auto file = std::make_shared<const Handle>(openedHdf5(path));
    std::vector<ArrayEntry> entries;
    for (const std::string& name : dataSetsUnder(**file)) {
        if (const Hdf5Array array(**file, name); array.isNumeric())
            entries.push_back(
                {name, array.shape, [=] { return Hdf5Array(**file, name).toTable(stop); }});
    }
    return entries;
}

bool holdsPosterior(const std::filesystem::path& path) {
    return H5Lexists(*Handle(openedHdf5(path)), "posterior", H5P_DEFAULT) > 0;
}

ChainSet readPosterior(const std::filesystem::path& path) {
    constexpr double kMostDraws = 1e8;
    if (!holdsPosterior(path)) refuse("it has no group \"posterior\", as ArviZ writes one");
    const Handle file(openedHdf5(path));
    const Handle group(H5Gopen(*file, "posterior", H5P_DEFAULT));
    ChainSet set;
    std::vector<std::int64_t> chainsAndDraws;
    double total = 0;
    for (const std::string& name : dataSetsUnder(*group)) {
        const Hdf5Array array(*group, name);
        if (!array.isNumeric() || array.isCoordinate() || array.shape.size() < 2 ||
            array.count() < 1)
            continue;
        if (chainsAndDraws.empty()) chainsAndDraws = {array.shape[0], array.shape[1]};
        if (chainsAndDraws != std::vector{array.shape[0], array.shape[1]})
            refuse("its variable {} has other chains and draws than those before it", name);
        total += array.count();
        if (total > kMostDraws)
            refuse(
                "it has more than 100 million numbers, which is the limit; keep fewer variables");
        addVariables(array, name, set);
    }
    if (set.variables.empty()) refuse("its posterior has no variables");
    if (H5Lexists(*file, "sample_stats/diverging", H5P_DEFAULT) > 0) {
        if (const Hdf5Array flags(*file, "sample_stats/diverging"); flags.shape == chainsAndDraws)
            set.divergences = std::ranges::count(flags.numbers(), 1.0);
    }
    return set;
}

}  // namespace tempera
#else
namespace tempera {

std::vector<ArrayEntry> arraysInHdf5(const std::filesystem::path& /*path*/,
                                     const std::stop_token& /*stop*/) {
    refuse("it is an HDF5 file, and this build is without HDF5; save it as CSV or .npy");
}

bool holdsPosterior(const std::filesystem::path& /*path*/) {
    return false;
}

ChainSet readPosterior(const std::filesystem::path& /*path*/) {
    refuse("it is an HDF5 file, and this build is without HDF5; save the draws as CSV");
}

}  // namespace tempera
#endif
