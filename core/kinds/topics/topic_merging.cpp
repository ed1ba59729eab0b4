#include "kinds/topics/topic_merging.h"

#include <algorithm>
#include <numeric>

namespace tempera {
namespace {

double symmetricKl(const NewTopic& first, const NewTopic& second, const LdaShape& shape) {
    const auto term = [&](int inFirst, int inSecond) {
        const double p = (inFirst + shape.beta) / (first.tokens + shape.words * shape.beta);
        const double q = (inSecond + shape.beta) / (second.tokens + shape.words * shape.beta);
        return (p - q) * std::log(p / q);
    };
    std::map<std::uint32_t, std::pair<int, int>> both;
    for (const auto& [word, count] : first.words) both[word].first = count;
    for (const auto& [word, count] : second.words) both[word].second = count;
    double sum = static_cast<double>(shape.words - std::ssize(both)) * term(0, 0);
    for (const auto& [word, counts] : both) sum += term(counts.first, counts.second);
    return sum;
}

// That of two topics, as a share of the sum of theirs from an empty one: 0 if they are the same,
// and about 1 if they have no word in common.
double distanceOf(const NewTopic& first, const NewTopic& second, const LdaShape& shape) {
    const double fromNothing = symmetricKl(first, {}, shape) + symmetricKl(second, {}, shape);
    return fromNothing > 0 ? symmetricKl(first, second, shape) / fromNothing : 0;
}

}  // namespace

void NewTopic::add(const NewTopic& other) {
    for (const auto& [word, count] : other.words) words[word] += count;
    tokens += other.tokens;
    parts += other.parts;
}

// The Hungarian method: each row in turn takes the shortest augmenting path, under potentials that
// keep all reduced costs at or above zero.
std::vector<int> cheapestMatching(const std::vector<std::vector<double>>& costs) {
    const auto rows = static_cast<int>(costs.size());
    const int columns = rows > 0 ? static_cast<int>(costs[0].size()) : 0;
    const int start = columns;  // A spare column, which holds the row that is being placed.
    std::vector<double> ofRow(rows);
    std::vector<double> ofColumn(columns + 1);
    std::vector<int> rowAt(columns + 1, -1);
    for (int row = 0; row < rows; ++row) {
        std::vector<double> slack(columns + 1, HUGE_VAL);
        std::vector<int> before(columns + 1);
        std::vector<int> reached{start};
        std::vector<int> open(columns);
        std::iota(open.begin(), open.end(), 0);
        for (rowAt[start] = row; rowAt[reached.back()] >= 0;) {
            const int from = rowAt[reached.back()];
            for (const int column : open) {
                const double cost = costs[from][column] - ofRow[from] - ofColumn[column];
                if (cost >= slack[column]) continue;
                slack[column] = cost;
                before[column] = reached.back();
            }
            const auto nearest =
                std::ranges::min_element(open, {}, [&](int column) { return slack[column]; });
            const double step = slack[*nearest];
            for (const int column : reached) {
                ofRow[rowAt[column]] += step;
                ofColumn[column] -= step;
            }
            for (const int column : open) slack[column] -= step;
            reached.push_back(*nearest);
            open.erase(nearest);
        }
        for (int column = reached.back(); column != start; column = before[column])
            rowAt[column] = rowAt[before[column]];
    }
    std::vector<int> matched(rows);
    for (int column = 0; column < columns; ++column) {
        if (rowAt[column] >= 0) matched[rowAt[column]] = column;
    }
    return matched;
}

// An index past those that are merged so far stands for none.
std::vector<int> TopicMerger::partnersOf(const std::vector<NewTopic>& topics) const {
    const auto known = static_cast<int>(merged_.size());
    std::vector<int> partners(topics.size());
    std::iota(partners.begin(), partners.end(), 0);
    if (rule_ == Merge::ById || known == 0) return partners;
    std::vector costs(topics.size(), std::vector<double>(std::max(merged_.size(), topics.size())));
    for (std::size_t row = 0; row < topics.size(); ++row) {
        for (int column = 0; column < known; ++column)
            costs[row][column] = distanceOf(topics[row], merged_[column], shape_);
    }
    if (rule_ == Merge::Matching) return cheapestMatching(costs);
    auto room = most_ - known;
    for (std::size_t row = 0; row < topics.size(); ++row) {
        const auto nearest = std::min_element(costs[row].begin(), costs[row].begin() + known);
        const bool staysApart = *nearest > within_ && room-- > 0;
        partners[row] = staysApart ? known : static_cast<int>(nearest - costs[row].begin());
    }
    return partners;
}

std::vector<int> TopicMerger::add(const std::vector<NewTopic>& topics) {
    const auto known = static_cast<int>(merged_.size());
    std::vector<int> places = partnersOf(topics);
    for (auto topic = topics.begin(); int& place : places) {
        if (place < known) {
            merged_[place].add(*topic++);
        } else {
            place = static_cast<int>(merged_.size());
            merged_.push_back(*topic++);
        }
    }
    return places;
}

}  // namespace tempera
