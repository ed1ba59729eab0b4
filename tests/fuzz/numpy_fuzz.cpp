#include <numeric>

#include "formats/arrays/matrix_file.h"
#include "formats/arrays/zip.h"
#include "formats/chains/chain_files.h"
#include "harness.h"
#include "kinds/rbm/model/model_file.h"

// One .npy file; or several, each after a mark and its name, which are zipped as an .npz.
namespace tempera::fuzz {
namespace {

constexpr std::string_view kMark = "MEMBER ";

template <class T>
std::string npyOf(const Array::Shape& shape) {
    std::vector<T> values(std::reduce(shape.begin(), shape.end(), 1L, std::multiplies()));
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = static_cast<T>(index * index % 3);
    const Array array{shape, values};
    return npyHeader(array, shape)
        .append(reinterpret_cast<const char*>(array.bytes().data()), array.bytes().size());
}

std::string member(const std::string& name, const std::string& bytes) {
    return std::string(kMark) + name + '\n' + bytes;
}

std::filesystem::path zipped(std::string_view bytes) {
    std::map<std::string, std::string_view> members;
    while (bytes.starts_with(kMark)) {
        const std::string name(takeLine(bytes).substr(kMark.size(), 40));
        bytes.remove_prefix(
            (members[name.substr(0, name.find('\0'))] = bytes.substr(0, bytes.find(kMark))).size());
    }
    std::filesystem::path file = fileOf("arrays.npz", "");
    ZipWriter zip(file);
    for (const auto& [name, content] : members) zip.addText(name + ".npy", std::string(content));
    zip.commit();
    return file;
}

}  // namespace

std::vector<std::string> seeds() {
    std::string turned = npyOf<std::uint16_t>({2, 2, 5});
    turned.replace(turned.find("False"), 5, "True ").replace(turned.find('<'), 1, ">");
    std::string words = npyOf<std::uint32_t>({3});
    words.replace(words.find("u4"), 2, "U1");
    return {npyOf<double>({3, 3}),
            npyOf<float>({6}),
            npyOf<std::uint8_t>({21, 17}),
            npyOf<std::uint8_t>({3, 2, 2, 3}),
            turned,
            member("W", npyOf<float>({2, 3})) + member("hbias", npyOf<float>({2})) +
                member("vbias", npyOf<float>({3})),
            member("X", npyOf<float>({3, 4})) + member("y", words),
            member("x_train", npyOf<std::uint8_t>({4, 2, 3})) +
                member("y_train", npyOf<std::int64_t>({4})) +
                member("x_test", npyOf<std::uint8_t>({2, 2, 3})),
            member("images", npyOf<float>({3, 4})) + member("labels", npyOf<float>({4, 2}))};
}

void read(std::string_view bytes) {
    if (bytes.starts_with(kMark)) {
        const std::filesystem::path zip = zipped(bytes);
        mayRefuse([&] { readModel(zip); });
        mayRefuse([&] { readChains({zip}); });
        readAsData(zip);
        return;
    }
    const std::filesystem::path file =
        fileOf("array.npy", "\x93" + std::string(bytes.substr(!bytes.empty())));
    mayRefuse([&] { readSquareMatrix(file, 100); });
    mayRefuse([&] { readChains({file}); });
    readAsData(file);
}

}  // namespace tempera::fuzz
