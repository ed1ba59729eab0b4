#pragma once

#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "numeric/range.h"

namespace tempera {

// The types of a layer's visible units. Binary ones come first, then the one-hot units of each
// categorical site, and Gaussian ones last. Copies share their lists.
class UnitLayout {
public:
    // A Gaussian unit holds (x - mean) / sd.
    struct Standardisation {
        double mean = 0;
        double sd = 1;

        bool operator==(const Standardisation&) const = default;
    };

    UnitLayout(std::vector<int> siteSizes = {}, std::vector<Standardisation> reals = {})
        : lists_(std::make_shared<const Lists>(Lists{std::move(siteSizes), std::move(reals)})) {}
    // With no move, the lists are never left null.
    UnitLayout(const UnitLayout&) = default;
    UnitLayout& operator=(const UnitLayout&) = default;

    bool isBinary() const { return siteSizes().empty() && reals() == 0; }
    std::span<const int> siteSizes() const { return lists_->siteSizes; }
    std::span<const Standardisation> standardisations() const { return lists_->reals; }
    int oneHot() const { return std::reduce(siteSizes().begin(), siteSizes().end()); }
    int reals() const { return static_cast<int>(lists_->reals.size()); }
    int binaryOf(int units) const { return units - oneHot() - reals(); }

    // The units of each binary unit and each site, in a layer of so many.
    std::vector<Range> discreteVariablesOf(int units) const {
        std::vector<Range> variables(binaryOf(units) + siteSizes().size());
        int next = 0;
        for (int place = -binaryOf(units); Range & variable : variables) {
            variable = {next, next + (place < 0 ? 1 : siteSizes()[place])};
            next = variable.end;
            ++place;
        }
        return variables;
    }

    bool operator==(const UnitLayout& other) const {
        return lists_ == other.lists_ || *lists_ == *other.lists_;
    }

private:
    struct Lists {
        std::vector<int> siteSizes;
        std::vector<Standardisation> reals;

        bool operator==(const Lists&) const = default;
    };

    std::shared_ptr<const Lists> lists_;
};

}  // namespace tempera
