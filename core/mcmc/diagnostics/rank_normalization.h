#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tempera {

struct PlacedDraw {
    double value;
    std::size_t place;  // Where it stood before sorting.
};

// From the least value to the greatest.
using SortedDraws = std::vector<PlacedDraw>;

SortedDraws sortedDraws(std::span<const double> finiteValues);

// Interpolated between neighbours: Hyndman and Fan's type 7, which is R's default.
double quantileOf(const SortedDraws& sorted, double share);

// The distances from `middle`, in order, with no second sort.
SortedDraws foldedAbout(const SortedDraws& sorted, double middle);

// At each place, the normal quantile of that draw's rank. Tied draws share their mean rank.
std::vector<double> normalScores(const SortedDraws& sorted);

// Calls visit(begin, end) for each run of equal values.
template <class Visit>
void forEachTie(const SortedDraws& sorted, const Visit& visit) {
    for (std::size_t begin = 0; begin < sorted.size();) {
        std::size_t end = begin + 1;
        while (end < sorted.size() && sorted[end].value == sorted[begin].value) ++end;
        visit(begin, end);
        begin = end;
    }
}

}  // namespace tempera
