#include "formats/arrays/matlab_file.h"

#include "formats/arrays/array.h"
#include "formats/arrays/hdf5_file.h"
#include "system/input_error.h"
#include "system/paths.h"

#ifdef TEMPERA_WITH_MATIO
#include <matio.h>

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace tempera {
namespace {

using MatVariable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

// matio tells of damage only through its log, and then goes on with what it has.
std::string& lastMatioComplaint() {
    thread_local std::string complaint;
    return complaint;
}

void refuseIfMatioComplained() {
    if (const std::string complaint = std::exchange(lastMatioComplaint(), {}); !complaint.empty())
        refuse("it is cut short or damaged ({:.200}); copy it again", complaint);
}

std::optional<RawArray> layoutOf(const matvar_t& variable) {
    if (variable.class_type < MAT_C_DOUBLE || variable.class_type > MAT_C_UINT64 ||
        variable.isComplex != 0 || !variable.name || !variable.dims)
        return std::nullopt;
    // The classes are double, single, and then a signed and an unsigned one for each width.
    const char whole = variable.class_type % 2 == MAT_C_INT8 % 2 ? 'i' : 'u';
    RawArray raw{.kind = variable.class_type <= MAT_C_SINGLE ? 'f' : whole,
                 .width = static_cast<int>(Mat_SizeOfClass(variable.class_type)),
                 .columnMajor = true,
                 .shape = {variable.dims, variable.dims + variable.rank}};
    if (raw.shape.size() == 2 && raw.shape[0] == 1) raw.shape.erase(raw.shape.begin());
    return raw;
}

// Only the entries that are not zero are stored, column by column.
NumberTable tableOfSparse(const matvar_t& variable) {
    const auto& sparse = *static_cast<const mat_sparse_t*>(variable.data);
    const std::size_t rows = variable.dims[0];
    const std::size_t columns = variable.dims[1];
    NumberTable::checkSize(static_cast<double>(rows), static_cast<double>(columns), 1);
    const matio_types type = variable.data_type;
    const bool isSigned = type == MAT_T_INT8 || type == MAT_T_INT16 || type == MAT_T_INT32;
    const char whole = isSigned ? 'i' : 'u';
    const RawArray element{.kind = type == MAT_T_DOUBLE || type == MAT_T_SINGLE ? 'f' : whole,
                           .width = static_cast<int>(Mat_SizeOf(type))};
    const auto check = [](bool holds) {
        if (!holds) refuse("its sparse array is damaged; copy the file again");
    };
    check(sparse.njc == columns + 1 && element.isPlain());
    std::vector<std::vector<std::pair<std::size_t, float>>> entries(rows);
    for (std::size_t column = 0; column < columns; ++column) {
        for (std::size_t at = sparse.jc[column]; at < sparse.jc[column + 1]; ++at) {
            check(at < sparse.nir && at < sparse.ndata && sparse.ir[at] < rows);
            const auto* place = static_cast<const std::byte*>(sparse.data) + at * element.width;
            entries[sparse.ir[at]].emplace_back(column,
                                                static_cast<float>(element.elementAt(place)));
        }
    }
    NumberTable table(static_cast<std::int64_t>(columns));
    table.isColumnMajor = true;
    for (const auto& ofRow : entries) {
        std::vector<float> row(columns);
        for (const auto& [column, value] : ofRow) row[column] = value;
        table.append(row);
    }
    return table;
}

NumberTable tableOfVariable(mat_t& file, const std::string& name,
                            const std::optional<RawArray>& raw, ExampleAxis axis,
                            const std::stop_token& stop) {
    if (raw) raw->checkSize(axis);
    const MatVariable whole(Mat_VarRead(&file, name.c_str()), Mat_VarFree);
    refuseIfMatioComplained();
    if (!whole || !whole->data ||
        (raw ? static_cast<double>(whole->nbytes) != raw->bytes()
             : whole->class_type != MAT_C_SPARSE))
        refuse("its variable {} is cut short or damaged; copy the file again", name);
    if (!raw) return tableOfSparse(*whole);
    return raw->toTable({static_cast<const std::byte*>(whole->data), whole->nbytes}, axis, stop);
}

// It is listed, so that it is refused when it is wanted, and no other array is taken for it.
ArrayEntry unreadVariable(const std::string& name) {
    return {name, {}, [name](ExampleAxis /*axis*/) -> NumberTable {
                refuse("its variable {} is no real array; save the arrays in it on their own",
                       name);
            }};
}

}  // namespace

std::vector<ArrayEntry> arraysInMatlab(const std::filesystem::path& path,
                                       const std::stop_token& stop) {
    static std::once_flag once;
    std::call_once(once, [] {
        // The message is const from matio 1.5.28.
        Mat_LogInitFunc("tempera", [](int level, auto* message) {
            if (level <= MATIO_LOG_LEVEL_WARNING) lastMatioComplaint() = message;
        });
    });
    lastMatioComplaint().clear();
    const std::shared_ptr<mat_t> file(Mat_Open(asText(path).c_str(), MAT_ACC_RDONLY), Mat_Close);
    if (!file) refuse("it is a damaged MATLAB file; copy it again");
    std::vector<ArrayEntry> entries;
    while (const MatVariable about{Mat_VarReadNextInfo(file.get()), Mat_VarFree}) {
        if (!about->name || about->class_type == MAT_C_CHAR) continue;
        const std::string name = about->name;
        const std::optional<RawArray> raw = layoutOf(*about);
        if (raw ||
            (about->class_type == MAT_C_SPARSE && about->isComplex == 0 && about->rank == 2)) {
            entries.push_back(
                {name, raw ? raw->shape : Array::Shape(about->dims, about->dims + 2),
                 [=](ExampleAxis axis) { return tableOfVariable(*file, name, raw, axis, stop); }});
            continue;
        }
        entries.push_back(unreadVariable(name));
        // Before 1.5.25, matio cuts the last letter off a class name that Python has written.
        if (about->class_type != MAT_C_EMPTY || Mat_GetVersion(file.get()) != MAT_FT_MAT73)
            continue;
        for (const ArrayEntry& entry : arraysInHdf5(path, stop, true)) {
            if (entry.name == name) entries.back() = entry;
        }
    }
    refuseIfMatioComplained();
    return entries;
}

}  // namespace tempera
#else
std::vector<tempera::ArrayEntry> tempera::arraysInMatlab(const std::filesystem::path& /*path*/,
                                                         const std::stop_token& /*stop*/) {
    refuse("it is a MATLAB file, and this build is without matio; save it as CSV or .npy");
}
#endif
