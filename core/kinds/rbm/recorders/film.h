#pragma once

#include "kinds/rbm/stack/layers.h"
#include "kinds/rbm/training/trainer.h"
#include "record/history.h"
#include "record/report.h"
#include "settings/key.h"

namespace tempera {

extern const Key<Step> kFilmSweeps;

namespace frames {
extern const Frame<std::uint8_t> kFilm;
}  // namespace frames

// Steps between the pictures of a film strip.
Step filmSpacing(const Settings& settings);

// The newest pictures of the first few cold chains, taken at the multiples of a spacing.
class Film {
public:
    // `below` must outlive it.
    Film(const Trainer& trainer, const Layers& below, Step spacing);

    // Whether this film can go on where `other` would start afresh.
    bool isSpacedLike(const Film& other) const {
        return chains_ == other.chains_ && spacing_ == other.spacing_;
    }

    void observe(const Trainer& trainer);
    void addTo(Report& report) const;
    void archive(const Archive& archive);

private:
    static constexpr int kMostChains = 6;
    static constexpr int kMostPictures = 120;  // Of all chains together.

    const Layers* below_;
    int chains_;
    Step spacing_;
    History<std::uint8_t> pictures_;
};

}  // namespace tempera
