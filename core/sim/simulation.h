#pragma once

#include "core/dogs/pack.h"
#include "core/sim/bodies.h"
#include "core/sim/snapshot.h"
#include "core/sim/start.h"
#include "core/sim/wander.h"

namespace drover {

/// A herd and its dogs, stepped synchronously. The run depends on the scenario alone, never on the thread count.
class Simulation {
public:
    /// Throws Error if the scenario is impossible.
    explicit Simulation(const Scenario& scenario);
    /// From another start than the scenario's own. `complete` is Scenario::complete, which many short runs can share.
    Simulation(const Scenario& scenario, const Settings& complete, Start start);

    /// The velocities that are wanted of the dogs, if given, take the place of the strategy.
    void step(std::span<const Vec2> dogVelocities = {});
    /// Takes new settings between two steps. Those that need a restart (Scenario::restartsFor) must be unchanged.
    void retune(const Scenario& scenario);

    /// What a player asks of a `manual` dog from the next step on.
    void handle(const Handling& handling) { handling_ = handling; }

    std::int64_t steps() const { return steps_; }
    double timeStep() const { return dt_; }
    double time() const { return static_cast<double>(steps_) * dt_; }
    const Field& field() const { return field_; }
    const Goal& goal() const { return goal_; }
    const HerdTraits& traits() const { return traits_; }
    const NeighbourSearch& neighbours() const { return neighbours_; }
    bool goalReached() const;
    /// Of the herd's centre, by the shortest way that one animal could take; NaN if there is none.
    double goalDistance() const;

    /// Valid until the next step.
    View view() const;
    Snapshot snapshot() const;
    /// Equal for two runs that are in the same state, bit for bit.
    std::string stateHash() const;

private:
    Simulation(const Scenario& scenario, const Settings& complete, std::vector<DogPath> recordedDogs);

    HerdState::Carried carriedColumns() const;
    void configure(const Scenario& scenario, const Settings& settings);
    void setGoal(const GoalSettings& goal, std::size_t count);
    void populate(const Start& start);
    void followPath(const View& world);
    void moveDogs();
    void sortHerd();
    void survey();

    std::uint64_t seed_;
    Field field_;
    Goal goal_;
    Routes routes_;    ///< for one animal
    Goal shortestWay_; ///< the same goal on those routes, which gives the distance
    Handling handling_;
    Temperament temperament_;
    std::unique_ptr<HerdModel> model_;
    Pack pack_;
    Wander wander_;
    std::optional<Bodies> bodies_;
    Vec2 bodySize_; ///< zero for points
    HerdTraits traits_;
    std::vector<DogPath> recordedDogs_;
    Vec2 origin_;
    double dt_ = 1;

    std::int64_t steps_ = 0;
    HerdState herd_;
    HerdState next_;
    std::vector<Dog> dogs_;
    std::vector<Dog> nextDogs_;
    std::vector<Vec2> positions_;
    NeighbourSearch neighbours_;
    HerdShape shape_;
    std::vector<std::vector<Neighbour>> voronoi_;
};

} // namespace drover
