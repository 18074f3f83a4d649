#include "core/sim/simulation.h"

#include "core/base/parallel.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/stride.h"
#include "core/space/voronoi.h"

namespace drover {

namespace {

constexpr std::size_t animalsInAChunk = 512; // whose state stays in the cache through the phases of a step
constexpr double berthOfOneAnimal = 0.55;    // m
constexpr int mostRoundsOfMakingRoom = 30;

Settings checkedSettings(const Scenario& scenario) {
    checkScenario(scenario);
    return scenario.complete();
}

} // namespace

Simulation::Simulation(const Scenario& scenario)
    : Simulation(scenario, checkedSettings(scenario), std::vector<DogPath>()) {
    populate(placeAnimals(scenario.complete(), field_, traits_));
}

Simulation::Simulation(const Scenario& scenario, const Settings& complete, std::vector<DogPath> recordedDogs)
    : seed_(static_cast<std::uint64_t>(readSettings<RunSettings>(complete).seed)),
      field_(readSettings<FieldSettings>(complete)), recordedDogs_(std::move(recordedDogs)) {
    configure(scenario, complete);
    bodySize_ = scenario.bodySize();
    if (readSettings<HerdSettings>(complete).bodies)
        bodies_.emplace(bodySize_.x, bodySize_.y, field_, model_->columns().own);
}

Simulation::Simulation(const Scenario& scenario, const Settings& complete, Start start)
    : Simulation(scenario, complete, std::move(start.recordedDogs)) {
    seed_ = start.seed.value_or(seed_);
    if (start.goal)
        setGoal({.kind = GoalKind::point, .position = start.goal, .radius = goal_.settings().radius},
                start.positions.size());
    populate(start);
}

void Simulation::retune(const Scenario& scenario) {
    // The field's size may follow from the herd's settings, but must not change under a running herd.
    Scenario pinned = scenario;
    auto ground = scenario.read<FieldSettings>();
    ground.width = field_.size().x;
    ground.height = field_.size().y;
    pinned.write(ground);
    configure(pinned, pinned.complete());
    survey();
}

void Simulation::configure(const Scenario& scenario, const Settings& settings) {
    const Scale scale = readSettings<HerdSettings>(settings).scale();

    model_ = scenario.model().make(settings, scale);
    const Scale bodyScale = readSettings<HerdSettings>(settings).bodyScale();
    const Scale metric = readSettings<RunSettings>(settings).units() == Units() ? bodyScale : scale;
    pack_.configure(scenario.strategy(), {settings, scale, recordedDogs_, bodyScale}, metric);
    wander_ = Wander(readSettings<LawUse>(settings));
    traits_ = model_->traits();
    temperament_ = readSettings<Temperament>(settings, scale);
    const auto count = static_cast<std::size_t>(readSettings<HerdSettings>(settings).count);
    routes_ = Routes(field_, berthOfOneAnimal * metric.length);
    setGoal(readSettings<GoalSettings>(settings), count);
}

void Simulation::setGoal(const GoalSettings& goal, std::size_t count) {
    goal_ = Goal(goal, field_, traits_.packedRadius(count));
    shortestWay_ = Goal(goal, field_, routes_);
}

void Simulation::populate(const Start& start) {
    origin_ = start.origin;
    dt_ = start.timeStep.value_or(traits_.timeStep);
    next_ = HerdState(start.positions.size(), model_->columns().own + (bodies_ ? Bodies::columns : 0));
    for (std::uint32_t id = 0; id < next_.size(); ++id) {
        Random random(seed_, 0, id, Purpose::character);
        next_.setPosition(id, field_.move(start.positions[id], {}));
        next_.setVelocity(id, start.velocities[id]);
        next_.setHeading(id, unit(start.velocities[id], random.unitVector()));
        if (!start.axes.empty() && isFinite(start.axes[id]) && traits_.hasAxis) next_.setHeading(id, start.axes[id]);
        next_.setWander(id, random.normal());
        temperament_.giveCharacter(next_, id, random);
        model_->prepare(next_, id, random);
        if (traits_.hasAxis) next_.setAxis(id, next_.heading(id));
        if (bodies_) bodies_->setAxis(next_, id, next_.heading(id));
    }
    for (const Vec2 position : start.dogs) dogs_.push_back({.position = position, .target = position});
    for (std::size_t d = 0; d < start.dogVelocities.size(); ++d) dogs_[d].velocity = start.dogVelocities[d];
    herd_ = next_;
    sortHerd();
    for (int round = 0; bodies_ && round < mostRoundsOfMakingRoom; ++round) {
        next_ = herd_;
        if (!bodies_->makeRoom(view(), next_)) break;
        sortHerd();
    }
}

View Simulation::view() const {
    return {herd_,   neighbours_, dogs_,        field_,
            goal_,   routes_,     handling_,    temperament_,
            traits_, shape_,      seed_,        static_cast<std::uint64_t>(steps_),
            dt_,     0,           herd_.size(), voronoi_};
}

void Simulation::step(std::span<const Vec2> dogVelocities) {
    const HerdState::Carried carried = carriedColumns();
    nextDogs_ = dogs_;
    for (std::size_t d = 0; d < dogVelocities.size(); ++d) nextDogs_.at(d).velocity = dogVelocities[d];
    if (!dogs_.empty() && dogVelocities.empty()) pack_.steer(view(), nextDogs_);
    const std::size_t chunk = traits_.advancesAtOnce ? herd_.size() : animalsInAChunk;
    parallelFor(herd_.size(), chunk, [this, carried, chunk](std::size_t begin, std::size_t end) {
        View world = view();
        for (world.begin = begin; world.begin < end; world.begin = world.end) {
            world.end = std::min(end, world.begin + chunk);
            next_.copyFrom(herd_, world.begin, world.end, carried);
            model_->advance(world, next_);
            followPath(world);
            for (std::size_t i = world.begin; traits_.hasAxis && i < world.end; ++i) next_.setAxis(i, next_.heading(i));
            wander_.apply(world, next_);
            if (!bodies_) takeStrides(world, next_);
        }
    });
    if (bodies_) bodies_->takeStrides(view(), next_);
    moveDogs();
    sortHerd();
    ++steps_;
}

HerdState::Carried Simulation::carriedColumns() const {
    HerdState::Carried carried = model_->columns().carried(!dogs_.empty());
    carried[HerdState::wanderValue] = wander_.acts();
    carried[HerdState::agilityFactor] = temperament_.massSpread > 0;
    carried[HerdState::boldnessFactor] = temperament_.boldnessSpread > 0;
    carried[HerdState::leaderFlag] = temperament_.leaders > 0;
    return carried;
}

/// A drawn path turns each animal towards its flow, and keeps it walking until it is there, whatever its model.
void Simulation::followPath(const View& world) {
    const GoalSettings& goal = goal_.settings();
    if (goal.kind != GoalKind::path || goal.pull == 0 || goal_.isAtPathsEnd(shape_.centre, field_)) return;
    const double share = 1 - std::exp(-goal.pull * dt_ * traits_.drivenSpeed / traits_.spacing);
    world.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
        if (goal_.isAtPathsEnd(herd_.position(i), field_)) return;
        const Vec2 heading = next_.heading(i);
        const Vec2 flow = unit(goal_.flowAt(herd_.position(i), heading, field_), heading);
        next_.setMotion(i, unit(turned(heading, share * angleBetween(heading, flow))),
                        std::max(length(next_.velocity(i)), traits_.drivenSpeed));
    });
}

void Simulation::moveDogs() {
    for (std::size_t d = 0; d < dogs_.size(); ++d) {
        Dog& dog = nextDogs_[d];
        const Vec2 to = field_.move(dog.position, dt_ * pack_.limits().allowed(dogs_[d].velocity, dog.velocity, dt_));
        dog.velocity = field_.offset(dog.position, to) / dt_;
        dog.heading = unit(dog.velocity, dog.heading);
        dog.position = to;
    }
    std::swap(dogs_, nextDogs_);
}

/// Makes `next_` the herd, in the order of the search.
void Simulation::sortHerd() {
    neighbours_.expectRadius(traits_.searchRadius);
    neighbours_.rebuild(next_.column(HerdState::x), next_.column(HerdState::y), next_.ids(), field_.period());
    herd_.assignInOrder(next_, neighbours_.order(), carriedColumns());
    survey();
}

/// Works out what the rules may want to know of the herd as a whole.
void Simulation::survey() {
    if (traits_.needsVoronoi) voronoi_ = voronoiNeighbours(neighbours_);
    if (dogs_.empty() && !goal_.exists() && !traits_.needsShape && !wander_.orders()) return;
    positions_.resize(herd_.size());
    for (std::size_t i = 0; i < herd_.size(); ++i) positions_[i] = herd_.position(i);
    shape_ = HerdShape::of(positions_, field_.period());
    if (!traits_.hasAxis && !wander_.orders()) return;
    for (std::size_t i = 0; i < herd_.size(); ++i)
        shape_.heading += herd_.heading(i) / static_cast<double>(herd_.size());
}

bool Simulation::goalReached() const {
    return goal_.isReached(herd_, shape_, traits_, field_);
}

double Simulation::goalDistance() const {
    const double left = shortestWay_.legFrom(shape_.centre, field_).length;
    return herd_.size() > 0 && std::isfinite(left) ? left : missing;
}

Snapshot Simulation::snapshot() const {
    Snapshot snapshot{.step = steps_,
                      .time = time(),
                      .herd = std::vector<Snapshot::Sheep>(herd_.size()),
                      .dogs = dogs_,
                      .arrivals = goal_.arrivals(herd_, field_),
                      .goalDistance = goalDistance()};
    const auto bearingOf = [this](std::size_t i) {
        if (bodies_) return bodies_->axisOf(herd_, i);
        return traits_.hasAxis ? herd_.axis(i) : herd_.heading(i);
    };
    for (std::size_t i = 0; i < herd_.size(); ++i)
        snapshot.herd[herd_.id(i)] = {origin_ + herd_.position(i), herd_.velocity(i),
                                      static_cast<float>(angleBetween({1, 0}, bearingOf(i))),
                                      static_cast<float>(herd_.fear(i))};
    snapshot.bodySize = bodySize_;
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
