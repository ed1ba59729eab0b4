#include "simulations/film.h"

#include "simulations/pictures.h"
#include "simulations/rbm_tracks.h"

namespace tempera {

Film::Film(const Trainer& trainer, std::int64_t sweepsBetweenPictures)
    : chains_(std::min(kMostChains, trainer.options().sampler.chains)),
      spacing_(std::max<Step>(1, std::llround(static_cast<double>(sweepsBetweenPictures) /
                                              trainer.options().sampler.sweeps))),
      pictures_(kPictures / chains_, {chains_, trainer.model().visible()}),
      steps_(kPictures / chains_, {}) {}

void Film::observe(const Trainer& trainer) {
    if (trainer.step() % spacing_ != 0) return;
    const Array now = picturesOfChains(trainer.model(), trainer.sampler().chains(), chains_);
    std::ranges::copy(now.as<std::uint8_t>(), pictures_.next().begin());
    steps_.next()[0] = trainer.step();
}

void Film::addTo(Report& report) const {
    report.frames[tracks::kFilm] = pictures_.toArray();
    report.frames[tracks::kFilmSteps] = steps_.toArray();
}

void Film::archive(const Archive& archive) {
    pictures_.archive(archive.section("pictures"));
    steps_.archive(archive.section("steps"));
}

}  // namespace tempera
