#include "core/sim/simulation.h"

namespace drover {

Simulation::Simulation(const Scenario& scenario, std::optional<Start> start)
    : Simulation(scenario, scenario.complete(), std::move(start)) {}

Simulation::Simulation(const Scenario& scenario, const Settings& complete, std::optional<Start> start)
    : seed_(static_cast<std::uint64_t>(readSettings<RunSettings>(complete).seed)),
      field_(readSettings<FieldSettings>(complete)), goal_(readSettings<GoalSettings>(complete)) {
    if (start)
        recordedDogs_ = std::move(start->recordedDogs);
    else
        checkPossible(scenario);
    configure(scenario);
    populate(start ? *start : placeAnimals(complete, field_, traits_));
}

void Simulation::retune(const Scenario& scenario) {
    // The field's size may follow from the herd's settings, but must not change under a running herd.
    Scenario pinned = scenario;
    auto ground = scenario.read<FieldSettings>();
    ground.width = field_.size().x;
    ground.height = field_.size().y;
    pinned.write(ground);
    configure(pinned);
}

void Simulation::configure(const Scenario& scenario) {
    const Settings settings = scenario.complete();
    const Scale scale = readSettings<HerdSettings>(settings).scale();
    goal_ = Goal(readSettings<GoalSettings>(settings));
    model_ = scenario.model().make(settings, scale);
    strategy_ = scenario.strategy().make({settings, scale, recordedDogs_});
    wander_ = Wander(readSettings<LawUse>(settings));
    traits_ = model_->traits();
}

void Simulation::populate(const Start& start) {
    origin_ = start.origin;
    dt_ = start.timeStep.value_or(traits_.timeStep);
    next_ = HerdState(start.positions.size(), model_->ownColumns());
    for (std::uint32_t id = 0; id < next_.size(); ++id) {
        Random random(seed_, 0, id, Purpose::character);
        next_.setPosition(id, field_.move(start.positions[id], {}));
        next_.setVelocity(id, start.velocities[id]);
        next_.setHeading(id, unit(start.velocities[id], random.unitVector()));
        next_.setWander(id, random.normal());
        model_->prepare(next_, id, random);
    }
    for (const Vec2 position : start.dogs) dogs_.push_back({.position = position, .target = position});
    sortHerd();
}

View Simulation::view() const {
    return {herd_, neighbours_, dogs_, field_, goal_, traits_, shape_, seed_, static_cast<std::uint64_t>(steps_), dt_};
}

void Simulation::step() {
    const View world = view();
    next_ = herd_;
    nextDogs_ = dogs_;
    strategy_->steer(world, nextDogs_);
    model_->advance(world, next_);
    wander_.apply(world, next_);
    moveEveryone(world);
    sortHerd();
    ++steps_;
}

/// Takes the wanted steps as far as the field allows, and keeps what was really moved as the velocity.
void Simulation::moveEveryone(const View& world) {
    world.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
        const Vec2 to = field_.move(herd_.position(i), dt_ * next_.velocity(i));
        next_.setVelocity(i, field_.offset(herd_.position(i), to) / dt_);
        next_.setPosition(i, to);
    });
    for (Dog& dog : nextDogs_) {
        const Vec2 to = field_.move(dog.position, dt_ * dog.velocity);
        dog.velocity = field_.offset(dog.position, to) / dt_;
        dog.heading = unit(dog.velocity, dog.heading);
        dog.position = to;
    }
    std::swap(dogs_, nextDogs_);
}

/// Makes `next_` the herd, in the order of the search.
void Simulation::sortHerd() {
    positions_.resize(next_.size());
    for (std::size_t i = 0; i < next_.size(); ++i) positions_[i] = next_.position(i);
    neighbours_.rebuild(positions_, next_.ids(), field_.period());
    herd_.assignInOrder(next_, neighbours_.order());
    shape_ = HerdShape::of(positions_, field_.period());
}

bool Simulation::goalReached() const {
    return goal_.isReached(herd_.size(), shape_, traits_, field_);
}

Snapshot Simulation::snapshot() const {
    Snapshot snapshot{
        .step = steps_, .time = time(), .herd = std::vector<Snapshot::Sheep>(herd_.size()), .dogs = dogs_};
    for (std::size_t i = 0; i < herd_.size(); ++i)
        snapshot.herd[herd_.id(i)] = {origin_ + herd_.position(i), herd_.velocity(i),
                                      static_cast<float>(angleBetween({1, 0}, herd_.heading(i))),
                                      static_cast<float>(herd_.fear(i))};
    for (Dog& dog : snapshot.dogs) {
        dog.position += origin_;
        dog.target += origin_;
    }
    return snapshot;
}

std::string Simulation::stateHash() const {
    Hash hash;
    herd_.addTo(hash);
    for (const Dog& dog : dogs_) hash.add<Vec2>(std::array{dog.position, dog.velocity});
    return hash.hex();
}

} // namespace drover
