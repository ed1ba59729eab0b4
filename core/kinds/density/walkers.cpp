#include "kinds/density/walkers.h"

#include <numbers>

namespace tempera {
namespace {

const Key<double> kWalkHottest(
    {.key = "walk.beta_min",
     .label = "Hottest β",
     .fallback = 0.02,
     .least = 1e-6,
     .most = 1,
     .help = "The inverse temperature of the hottest rung. Neighbours differ by a fixed ratio.",
     .takes = Takes::Live,
     .common = true,
     .applies = [](const Settings& all) { return all[kWalkTemperatures] > 1; }});

const ListKey kWalkStart({.key = "walk.start",
                          .label = "Start",
                          .automatic = "far apart",
                          .least = -1e6,
                          .most = 1e6,
                          .help = "The x and y at which all chains start.",
                          .check = [](const Value& value) {
                              if (std::get<std::vector<double>>(value).size() != 2)
                                  refuse("must be an x and a y, such as [0, 2]");
                          }});

double stretchOf(const Settings& settings) {
    const bool isUsed =
        kNonCentring.appliesTo(settings) &&
        std::ranges::count(walkMethodOf(settings).keys, kNonCentring.key, &Setting::key) > 0;
    return isUsed ? settings[kNonCentring] / 2 : 0;
}

Transition inPlane(Transition move, const TemperedDensity& target) {
    for (Vec2* point : {&move.from, &move.proposed, &move.centre, &move.to})
        *point = target.toPlane(*point);
    for (Vec2& point : move.path) point = target.toPlane(point);
    return move;
}

}  // namespace

const Key<int> kWalkTemperatures(
    {.key = "walk.temperatures",
     .label = "Temperatures",
     .fallback = 1,
     .least = 1,
     .most = 30,
     .help = "More than one make a ladder over the sampler, whose neighbours swap.",
     .takes = Takes::Live,
     .common = true});

const Key<int> kWalkChains(
    {.key = "walk.chains",
     .label = "Chains",
     .fallback = 4,
     .least = 1,
     .most = 16,
     .help = "The steps of the first are drawn, and the draws of all are counted."});

Keys walkKeys() {
    return joined({walkMethodKeys(), {kWalkTemperatures, kWalkHottest, kWalkChains, kWalkStart}});
}

void checkStart(const Settings& settings, const Density& density) {
    const auto start = settings.find(kWalkStart);
    if (!start || std::isfinite(TemperedDensity(density, 1, 0).log({(*start)[0], (*start)[1]})))
        return;
    const auto [low, high] = density.box;
    refuseSetting(kWalkStart,
                  "walk.start must be where the density is not zero, with x from {} to {} and y "
                  "from {} to {}",
                  low.x, high.x, low.y, high.y);
}

PlaneWalkers::PlaneWalkers(const Settings& settings, StreamKey key)
    : density_(densityOf(settings)),
      method_(&walkMethodOf(settings)),
      tuning_{settings[kStepSize], settings[kLeapfrogs]},
      stretch_(stretchOf(settings)),
      chains_(settings[kWalkChains]),
      random_(key) {
    if (const int rungs = settings[kWalkTemperatures]; rungs > 1) {
        betas_ = geometricBetas(rungs, settings[kWalkHottest]);
        ladder_.emplace(betas_, chains_, SwapOrder::Alternating, key);
    }
    positions_.resize(betas_.size() * chains_);
}

// Each chain takes, of a few exact draws, the one that is furthest in a direction of its own.
void PlaneWalkers::start(const Settings& settings, const Quadrature& exact) {
    constexpr int kCandidates = 30;
    for (int chain = 0; chain < chains_; ++chain) {
        const double angle = std::numbers::pi * (1.25 + 2.0 * chain / chains_);
        const Vec2 direction{std::cos(angle), std::sin(angle)};
        std::array<Vec2, kCandidates> draws;
        for (Vec2& draw : draws) draw = exact.draw(random_);
        positions_[chain] = std::ranges::max(
            draws, {}, [&](Vec2 at) { return dot(density_.box.sharesOf(at), direction); });
        if (const auto given = settings.find(kWalkStart))
            positions_[chain] = {(*given)[0], (*given)[1]};
    }
    takeOver(*this);
}

void PlaneWalkers::takeOver(const PlaneWalkers& previous) {
    for (std::size_t walker = 0; walker < positions_.size(); ++walker)
        positions_[walker] = previous.positions_[walker % chains_];
}

void PlaneWalkers::advance() {
    moves_.clear();
    for (int walker = 0; walker < std::ssize(positions_); ++walker) {
        const double beta = betas_[walker / chains_];
        const TemperedDensity target(density_, beta, stretch_);
        // A peak is 1 / sqrt(beta) wide, and the steps grow with it.
        const WalkTuning tuning{tuning_.step / std::sqrt(beta), tuning_.leapfrogs};
        Transition move =
            method_->step(target, target.fromPlane(positions_[walker]), tuning, random_);
        if (move.to != move.from) positions_[walker] = target.toPlane(move.to);
        evaluations_ += move.evaluations;
        if (walker < chains_) moves_.push_back(inPlane(std::move(move), target));
    }
    if (!ladder_) return;
    ladder_->scan(
        [&](int walker) { return -density_.log(positions_[walker]); },
        [&](int colder, int hotter) { std::swap(positions_[colder], positions_[hotter]); });
}

void PlaneWalkers::archive(const Archive& archive) {
    std::vector<double> places;
    for (const auto [x, y] : positions_) places.insert(places.end(), {x, y});
    archive.field("positions", places);
    for (std::size_t walker = 0; walker < positions_.size(); ++walker) {
        positions_[walker] = {places[2 * walker], places[2 * walker + 1]};
        archive.require("positions", density_.box.contains(positions_[walker]));
    }
    archive.field("stream", random_);
    archive.counter("evaluations", evaluations_);
    if (ladder_) ladder_->archive(archive.section("ladder"));
}

}  // namespace tempera
