#include "kinds/rbm/recorders/film.h"

#include "kinds/rbm/recorders/pictures.h"

namespace tempera {

const Key<Step> kFilmSweeps(
    {.key = "record.film_sweeps",
     .label = "Film spacing",
     .automatic = "one step",
     .least = 1,
     .most = 1e9,
     .unit = "sweeps",
     .help = "Sweeps of a chain between the pictures of its film strip, rounded to whole steps.",
     .takes = Takes::LiveQuietly});

const Frame<std::uint8_t> frames::kFilm(
    "film", {{"picture", FrameAxis::kAny}, {"chain"}, pictureAxis()},
    "Like `samples`, at the latest multiples of the film's spacing.");

Step filmSpacing(const Settings& settings) {
    const Step sweeps = sweepsPerStep(settings);
    return std::max<Step>(1, (settings[kFilmSweeps] + sweeps / 2) / sweeps);
}

Film::Film(const Trainer& trainer, const Layers& below, Step spacing)
    : below_(&below),
      chains_(std::min(kMostChains, trainer.sampler().options().chains)),
      spacing_(spacing),
      pictures_(1, {}) {
    const VisibleLayer& shown = (below.empty() ? trainer.model() : below[0]).layer();
    pictures_ = {kMostPictures / chains_, {chains_, bytesInPicture(shown.width(), shown.reals())}};
}

void Film::observe(const Trainer& trainer) {
    if (trainer.step() % spacing_ != 0) return;
    const auto now =
        picturesOfChains(trainer.model(), *below_, trainer.sampler().chains(), chains_);
    std::ranges::copy(now.values, pictures_.next().begin());
}

void Film::addTo(Report& report) const {
    report.set(frames::kFilm, pictures_.toTensor());
}

void Film::archive(const Archive& archive) {
    pictures_.archive(archive);
}

}  // namespace tempera
