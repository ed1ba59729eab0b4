#include "kinds/rbm/recorders/recorded_trainer.h"

#include "kinds/rbm/rbm_settings.h"
#include "kinds/rbm/rbm_tracks.h"
#include "kinds/rbm/recorders/pictures.h"

namespace tempera {

RecordedTrainer::RecordedTrainer(const Settings& settings, std::shared_ptr<const DataSet> data,
                                 Parameters start, const BitMatrix& chainStarts)
    : data_(std::move(data)),
      pictures_(settings.count("record.pictures")),
      trainer_(std::move(start), data_->train.pixels, trainerOptions(settings, data_->summary),
               chainStarts),
      chains_(*data_, trainer_),
      swaps_(trainer_),
      film_(trainer_, filmSpacing(settings)),
      truth_(settings, *data_, trainer_) {
    // Where a sampler starts is half of its story.
    if (trainer_.options().frozen) film_.observe(trainer_);
}

bool RecordedTrainer::update(ThreadPool& pool) {
    if (!trainer_.update(pool)) return false;
    chains_.observe(trainer_);
    film_.observe(trainer_);
    truth_.observe(trainer_);
    return true;
}

Report RecordedTrainer::report(bool lasting) {
    Report report{.step = trainer_.step(), .lasting = lasting};
    report.clock = {.sweeps = static_cast<double>(trainer_.sampler().sweepsDone())};
    if (report.step == 0 && !data_->summary.isPlaceholder())
        report.frames[tracks::kExamples] = picturesOfData(data_->train.pixels, pictures_);
    report.frames[tracks::kSamples] =
        picturesOfChains(trainer_.model(), trainer_.sampler().chains(),
                         std::min(pictures_, trainer_.options().sampler.chains));
    chains_.addTo(report);
    swaps_.addTo(report, trainer_);
    film_.addTo(report);
    truth_.addTo(report, trainer_);
    return report;
}

bool RecordedTrainer::reconfigure(const Settings& settings) {
    const std::int64_t roundTrips = swaps_.roundTrips(trainer_);
    const bool changed = trainer_.reconfigure(trainerOptions(settings, data_->summary));
    if (changed) {
        chains_.adapt(trainer_);
        swaps_.adapt(trainer_, roundTrips);
        truth_.startAfresh(trainer_);
    }
    Film film(trainer_, filmSpacing(settings));
    if (!film_.isSpacedLike(film)) film_ = std::move(film);
    return changed;
}

void RecordedTrainer::archive(const Archive& archive) {
    trainer_.archive(archive);
    chains_.archive(archive.section("traces"));
    swaps_.archive(archive.section("swaps"));
    film_.archive(archive.section("film"));
    truth_.archive(archive.section("truth"));
}

}  // namespace tempera
