
#include "kinds/gibbs/targets/plain_target.h"

#include <utility>

#include "numeric/log_space.h"

namespace tempera {
namespace {

// The lower band of a matrix, by its own rows and columns.
template <class Number>
class Band {
public:
    Band(std::span<Number> entries, int rows)
        : entries_(entries), reach_(static_cast<int>(entries.size()) / rows - 1) {}

    Number& operator()(int row, int column) const { return entries_[(row + 1) * reach_ + column]; }
    int firstColumn(int row) const { return std::max(0, row - reach_); }
    int lastRow(int column, int rows) const { return std::min(rows - 1, column + reach_); }

private:
    std::span<Number> entries_;
    int reach_;
};

// v = inv(L') (inv(L) h + z) has the mean inv(J_BB) h and the covariance inv(J_BB).
void drawNormal(const Band<const double>& factor, std::span<const double> field,
                QuickRandom& random, std::span<double> values) {
    const auto width = static_cast<int>(values.size());
    for (int row = 0; row < width; ++row) {
        double rest = field[row];
        for (int column = factor.firstColumn(row); column < row; ++column)
            rest -= factor(row, column) * values[column];
        values[row] = rest / factor(row, row);
    }
    for (int row = width - 1; row >= 0; --row) {
        double rest = values[row] + random.normal();
        for (int later = row + 1; later <= factor.lastRow(row, width); ++later)
            rest -= factor(later, row) * values[later];
        values[row] = rest / factor(row, row);
    }
}

}  // namespace

void factorBand(Point& band, int rows) {
    const Band<double> factor(band, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = factor.firstColumn(row); column <= row; ++column) {
            double rest = factor(row, column);
            for (int k = factor.firstColumn(row); k < column; ++k)
                rest -= factor(row, k) * factor(column, k);
            factor(row, column) = column < row ? rest / factor(column, column) : std::sqrt(rest);
        }
    }
}

void PlainTarget::Tables::add(const Conditional& block) {
    law = block.law;
    shift.insert(shift.end(), block.shift.begin(), block.shift.end());
    auto link = block.links.begin();
    for (int row = 0; row < std::ssize(block.shift); ++row) {
        for (; link != block.links.end() && link->row == row; ++link) {
            columns.push_back(link->column);
            weights.push_back(link->weight);
        }
        firstLink.push_back(static_cast<int>(columns.size()));
    }
    if (law != Conditional::Normal) return;
    factors.insert(factors.end(), block.factor.begin(), block.factor.end());
    firstFactor.push_back(std::ssize(factors));
}

PlainTarget::PlainTarget(Tables tables)
    : Target(static_cast<int>(tables.shift.size()), tables.blockSize), tables_(std::move(tables)) {
    for (int block = 0; block < blocks() && blockSize() > 1; ++block) {
        const auto [first, end] = coordinates(block);
        std::vector<int>& others = inputs_.emplace_back();
        for (int link = tables_.firstLink[first]; link < tables_.firstLink[end]; ++link)
            others.push_back(tables_.columns[link] / blockSize());
        std::ranges::sort(others);
        others.erase(std::ranges::unique(others).begin(), others.end());
    }
}

void PlainTarget::field(const Point& state, int block, std::span<double> field) const {
    const auto [first, end] = coordinates(block);
    for (int row = first; row < end; ++row) {
        double sum = tables_.shift[row];
        for (int link = tables_.firstLink[row]; link < tables_.firstLink[row + 1]; ++link)
            sum += tables_.weights[link] * loadShared(state[tables_.columns[link]]);
        field[row - first] = sum;
    }
}

void PlainTarget::draw(int block, std::span<const double> field, QuickRandom& random,
                       std::span<double> values) const {
    if (tables_.law == Conditional::Normal) {
        drawNormal({factorOf(block), static_cast<int>(values.size())}, field, random, values);
    } else if (tables_.law == Conditional::Spin) {
        values[0] = random.chance(sigmoid(2 * field[0])) ? 1 : -1;
    } else {
        values[0] = random.chance(sigmoid(field[0])) ? 1 : 0;
    }
}

void PlainTarget::describe(int block, Conditional& conditional) const {
    const auto [first, end] = coordinates(block);
    conditional.law = tables_.law;
    conditional.shift.assign(tables_.shift.begin() + first, tables_.shift.begin() + end);
    for (int row = first; row < end; ++row) {
        for (int link = tables_.firstLink[row]; link < tables_.firstLink[row + 1]; ++link)
            conditional.links.push_back(
                {row - first, tables_.columns[link], tables_.weights[link]});
    }
    if (tables_.law == Conditional::Normal)
        conditional.factor.assign(factorOf(block).begin(), factorOf(block).end());
}

std::span<const int> PlainTarget::inputs(int block) const {
    if (blockSize() > 1) return inputs_[block];
    return std::span(tables_.columns)
        .first(tables_.firstLink[block + 1])
        .subspan(tables_.firstLink[block]);
}

std::span<const double> PlainTarget::factorOf(int block) const {
    return std::span(tables_.factors)
        .first(tables_.firstFactor[block + 1])
        .subspan(tables_.firstFactor[block]);
}

}  // namespace tempera
