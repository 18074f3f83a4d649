#include "core/sim/simulation.h"

#include "core/sim/possible.h"

namespace drover {

Simulation::Simulation(const Scenario& scenario, std::optional<Start> start)
    : Simulation(scenario, scenario.complete(), std::move(start)) {}

Simulation::Simulation(const Scenario& scenario, const Settings& complete, std::optional<Start> start)
    : seed_(static_cast<std::uint64_t>(readSettings<RunSettings>(complete).seed)),
      field_(readSettings<FieldSettings>(complete)) {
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

    model_ = scenario.model().make(settings, scale);
    strategy_ = scenario.strategy().make({settings, scale, recordedDogs_});
    wander_ = Wander(readSettings<LawUse>(settings));
    traits_ = model_->traits();
    temperament_ = readSettings<Temperament>(settings, scale);
    const auto count = static_cast<std::size_t>(readSettings<HerdSettings>(settings).count);
    goal_ = Goal(readSettings<GoalSettings>(settings), field_, traits_.packedRadius(count));
    dogRoutes_ = Routes(field_, traits_.personalSpace / 2);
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
        temperament_.giveCharacter(next_, id, random);
        model_->prepare(next_, id, random);
    }
    for (const Vec2 position : start.dogs) dogs_.push_back({.position = position, .target = position});
    sortHerd();
}

View Simulation::view() const {
    return {herd_,     neighbours_,  dogs_,   field_, goal_, dogRoutes_,
            handling_, temperament_, traits_, shape_, seed_, static_cast<std::uint64_t>(steps_),
            dt_};
}

void Simulation::step() {
    const View world = view();
    next_ = herd_;
    nextDogs_ = dogs_;
    strategy_->steer(world, nextDogs_);
    model_->advance(world, next_);
    followPath(world);
    wander_.apply(world, next_);
    moveEveryone(world);
    sortHerd();
    ++steps_;
}

/// A drawn path turns each animal towards its flow, and keeps it walking, whatever its model.
void Simulation::followPath(const View& world) {
    const GoalSettings& goal = goal_.settings();
    if (goal.kind != GoalKind::path || goal.pull == 0) return;
    const double share = 1 - std::exp(-goal.pull * dt_ * traits_.drivenSpeed / traits_.spacing);
    world.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
        const Vec2 heading = next_.heading(i);
        const Vec2 flow = unit(goal_.flowAt(herd_.position(i), heading, field_), heading);
        next_.setMotion(i, unit(turned(heading, share * angleBetween(heading, flow))),
                        std::max(length(next_.velocity(i)), traits_.drivenSpeed));
    });
}

/// Takes the wanted steps as far as the field allows, and keeps what was really moved as the velocity.
void Simulation::moveEveryone(const View& world) {
    const bool keepsPenned = goal_.settings().kind == GoalKind::pen && goal_.settings().keep;
    world.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
        Vec2 to = field_.move(herd_.position(i), dt_ * herd_.agility(i) * next_.velocity(i));
        if (keepsPenned && goal_.hasArrived(herd_.position(i), field_) && !goal_.hasArrived(to, field_))
            to = herd_.position(i);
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
    return goal_.isReached(herd_, shape_, traits_, field_);
}

Snapshot Simulation::snapshot() const {
    Snapshot snapshot{.step = steps_,
                      .time = time(),
                      .herd = std::vector<Snapshot::Sheep>(herd_.size()),
                      .dogs = dogs_,
                      .arrivals = goal_.arrivals(herd_, field_)};
    if (const double left = goal_.legFrom(shape_.centre, field_).length; herd_.size() > 0 && std::isfinite(left))
        snapshot.goalDistance = left;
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
