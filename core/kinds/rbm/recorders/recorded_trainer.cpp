#include "kinds/rbm/recorders/recorded_trainer.h"

#include "kinds/rbm/model/model_file.h"
#include "kinds/rbm/model/model_settings.h"
#include "kinds/rbm/recorders/pictures.h"
#include "kinds/rbm/recorders/slow_motion.h"
#include "kinds/rbm/training/trainer_settings.h"
#include "kinds/rbm/workers/rbm_problem.h"

namespace tempera {

RecordedTrainer::RecordedTrainer(const Settings& settings, Footing footing, Parameters start,
                                 const UnitMatrix& chainStarts)
    : footing_(std::move(footing)),
      pictures_(settings[kPictures]),
      trainer_(std::move(start), data().train, trainerOptions(settings, data().summary),
               chainStarts),
      chains_(data(), trainer_),
      swaps_(trainer_),
      film_(trainer_, *footing_.below, filmSpacing(settings)),
      truth_(settings, data(), trainer_),
      slowMotion_(hasSlowMotion(settings) && data().summary.units.isBinary()) {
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
    if (report.step == 0 && !data().summary.isPlaceholder())
        report.set(frames::kExamples, picturesOfData(footing_.bottom->train.pixels, pictures_));
    report.set(frames::kSamples,
               picturesOfChains(trainer_.model(), *footing_.below, trainer_.sampler().chains(),
                                std::min(pictures_, trainer_.sampler().options().chains)));
    chains_.addTo(report);
    swaps_.addTo(report, trainer_, *footing_.below);
    film_.addTo(report);
    truth_.addTo(report, trainer_);
    if (slowMotion_) addNextUpdate(report, trainer_, data().train);
    return report;
}

bool RecordedTrainer::reconfigure(const Settings& settings) {
    const bool changed = trainer_.reconfigure(trainerOptions(settings, data().summary));
    slowMotion_ = hasSlowMotion(settings) && data().summary.units.isBinary();
    if (changed) {
        chains_.adapt(trainer_);
        swaps_.adapt(trainer_);
        truth_.startAfresh(trainer_);
    }
    Film film(trainer_, *footing_.below, filmSpacing(settings));
    if (!film_.isSpacedLike(film)) film_ = std::move(film);
    return changed;
}

void RecordedTrainer::archive(const Archive& archive) {
    trainer_.archive(archive);
    if (!archive.isRestoring())
        saveFooting(archive.section("model"), *footing_.below,
                    !footing_.bottom->train.grey.empty());
    chains_.archive(archive.section("traces"));
    swaps_.archive(archive.section("swaps"));
    film_.archive(archive.section("film"));
    truth_.archive(archive.section("truth"));
}

FrameTypes RecordedTrainer::frameTypes() {
    FrameTypes all{frames::kSamples,     frames::kExamples,  frames::kFilm,
                   frames::kEnergyTrace, frames::kModeTrace, frames::kModeCounts};
    for (const MethodType& type : methodTypes()) all = joined({all, type.frames});
    return joined({all, TruthRecorder::frameTypes(), {frames::kNextUpdate}});
}

void RecordedTrainer::check(const ArmRecording& arm) {
    for (const Change& change : arm.changes)
        trainerOptions(arm.settingsAfter(change.step), arm.data);

    const std::int64_t visible = arm.data.shape.pixels();
    const std::int64_t hidden = arm.settings[kHidden];
    for (int index = 0; index < arm.checkpoints.size(); ++index) {
        const State& state = *arm.checkpoints[index].value;
        const auto has = [&](const char* name, const Array::Shape& shape) {
            return state.contains(name) && state.at(name).shape == shape &&
                   std::holds_alternative<std::vector<float>>(state.at(name).values);
        };
        if (!has("model/weights", {hidden, visible}) || !has("model/hidden_bias", {hidden}) ||
            !has("model/visible_bias", {visible}))
            refuse("it is damaged: the model of step {} does not fit the settings",
                   arm.checkpoints[index].step);
    }
}

DataSummary tracedSummary(const DataSet& data) {
    DataSummary summary = data.summary;
    summary.variables =
        namesOf(RbmProblem::variablesFor({.modeOf = data.modeOf}, summary.units.isBinary()));
    return summary;
}

}  // namespace tempera
