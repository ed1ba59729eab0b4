#include <fmt/format.h>

#include <array>

#include "formats/arrays/matrix_file.h"
#include "formats/chains/chain_files.h"
#include "harness.h"
#include "kinds/identity.h"
#include "system/paths.h"

// A text table, read as data, as a matrix and as chains. A line before it chooses the keys for the
// data, and after a mark there may be a CODA chain, of which it is the index.
namespace tempera::fuzz {
namespace {

constexpr std::string_view kMark = "CODA\n";

Settings keysChosenBy(std::string_view letters) {
    static const std::array<Settings, 13> kKeys{
        {{{"data.label", "last"}},
         {{"data.label", "one-hot"}},
         {{"data.drop", "1, a"}},
         {{"data.drop_incomplete", true}},
         {{"data.examples_in", "columns"}},
         {{"data.shape", std::vector{2.0, 2.0}}},
         {{"data.order", "columns"}},
         {{"data.test_share", 0.3}},
         {{"data.validation", 0.3}},
         {{"data.per_column", true}},
         {{"data.header", "yes"}},
         {{"data.header", "no"}},
         {{"data.encoding",
           "shape = [1, 2]\nfeatures = ['age', 'way']\nunits = [[0, 30.0], [1, 'bus']]"}}}};
    Settings keys;
    for (const unsigned char letter : letters.substr(0, kKeys.size()))
        keys.merge(kKeys[letter % kKeys.size()]);
    return keys;
}

}  // namespace

std::vector<std::string> seeds() {
    std::string images = "\n";
    for (int row = 0; row < 24; ++row) {
        images += fmt::format("{},{}", row, row % 3);
        for (int pixel = 0; pixel < 16; ++pixel) images += pixel % 4 == row % 4 ? ",255" : ",0";
        images += '\n';
    }
    return {images,
            "\t\3\nage,way,sex\n31,bus,F\n58,walk,M\n24,bus,F\n,bike,M\n",
            "\n0101\n1100\n",
            "\3\nleft,?,y,T,31\nright,n,n,F,45\nleft,y,n,F,28\n",
            "\n\xEF\xBB\xBFTitle\r\nid;\"a\";b;party\r\nAnn;yes;0,5;left\r\nBo;no;NA;right\r\n",
            "\n\"\" a b\na 2 -1e-1\nb -0.1 2\n",
            std::string("\n\xFF\xFE"
                        "1\0\t\0"
                        "0\0\n\0",
                        11),
            "\nchain,draw,theta[1,2]\n1,1,0.5\n1,2,0.25\n2,1,0.1\n2,2,inf\n",
            std::string(
                "\n# model = m\n# method = sample (Default)\n# num_samples = 2\n# num_warmup = 1\n"
                "# save_warmup = 1\n# thin = 1\nlp__,divergent__,mu.1\n-1,0,0.5\n"
                "# Adaptation terminated\n-2,1,0.7\n-3,0,0.1\n"),
            "\n,Replicate_ID,tune,weight,\"x\ny\",z\n0,0,1,2,.5,a\n1,1,0,1,.2,b\n0,0,0,3,.1,b\n",
            "\niter,variable,chain1.v,chain2.v\n1,a,0.5,1\n2,a,0.1,2\n",
            "\nmu 1 2\ntau 3 4\n" + std::string(kMark) + "1 0.5\n2 0.6\n1 1.5\n2 1.6\n"};
}

void read(std::string_view bytes) {
    const Settings keys = keysChosenBy(takeLine(bytes));
    const std::size_t mark = bytes.find(kMark);
    std::vector files{fileOf("table.txt", bytes.substr(0, mark))};
    if (mark != std::string_view::npos)
        files.push_back(fileOf("chain.txt", bytes.substr(mark + kMark.size())));
    mayRefuse([&] { identify(asText(files[0])); });
    mayRefuse([&] { readAsData(files[0], keys); });
    mayRefuse([&] { readSquareMatrix(files[0], 100); });
    const ChainSet set = readChains(files);
    for (const ChainVariable& variable : set.variables) {
        require(variable.chains.size() == set.variables[0].chains.size(),
                "all variables have the same chains");
    }
}

}  // namespace tempera::fuzz
