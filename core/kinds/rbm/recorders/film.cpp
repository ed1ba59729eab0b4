#include "kinds/rbm/recorders/film.h"

#include "kinds/rbm/rbm_tracks.h"
#include "kinds/rbm/recorders/pictures.h"

namespace tempera {

Film::Film(const Trainer& trainer, Step spacing)
    : chains_(std::min(kMostChains, trainer.options().sampler.chains)),
      spacing_(spacing),
      pictures_(kPictures / chains_, {chains_, trainer.model().visible()}) {}

void Film::observe(const Trainer& trainer) {
    if (trainer.step() % spacing_ != 0) return;
    const Array now = picturesOfChains(trainer.model(), trainer.sampler().chains(), chains_);
    std::ranges::copy(now.as<std::uint8_t>(), pictures_.next().begin());
}

void Film::addTo(Report& report) const {
    report.frames[tracks::kFilm] = pictures_.toArray();
}

void Film::archive(const Archive& archive) {
    pictures_.archive(archive);
}

}  // namespace tempera
