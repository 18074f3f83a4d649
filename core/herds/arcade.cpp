#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"

#include <algorithm>

namespace drover {

namespace {

struct ArcadeSettings {
    static constexpr std::string_view section = "herd";

    double flightZone = 9;
    double walkSpeed = 1.8;
    double boltSpeed = 4.5;
    double runningDog = 4;
    int groupSize = 3;
    double groupRange = 3;
    double sight = 14;
    double personalSpace = 1.3;
    double alignment = 0.5;
    double timeStep = 0.05;

    static void describe(Schema<ArcadeSettings>& s) {
        using A = ArcadeSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&A::flightZone, {.key = "flight_zone",
                               .unit = units::metre,
                               .range = {1, 40},
                               .help = "Sheep move off from a dog nearer than this."});
        s.add(&A::walkSpeed, {.key = "walk_speed",
                              .unit = units::metrePerSecond,
                              .range = {0.1, 5},
                              .help = "Their pace before a walking dog."});
        s.add(&A::boltSpeed, {.key = "bolt_speed",
                              .unit = units::metrePerSecond,
                              .range = {0.1, 10},
                              .help = "Their pace before a running dog."});
        s.add(&A::runningDog, {.key = "running_dog",
                               .unit = units::metrePerSecond,
                               .range = {0.1, 20},
                               .shown = folded,
                               .help = "A dog faster than this is running."});
        s.add(&A::groupSize, {.key = "group_size",
                              .range = {1, 50},
                              .help = "A sheep seeks company only while its group is smaller than this."});
        s.add(&A::groupRange, {.key = "group_range",
                               .unit = units::metre,
                               .range = {0.5, 20},
                               .shown = folded,
                               .help = "Sheep nearer than this are in its group."});
        s.add(&A::sight, {.key = "sight",
                          .unit = units::metre,
                          .range = {1, 100},
                          .shown = folded,
                          .help = "How far it looks for company."});
        s.add(&A::personalSpace, {.key = "personal_space",
                                  .unit = units::metre,
                                  .range = {0.1, 5},
                                  .shown = folded,
                                  .help = "Sheep nearer than this push apart."});
        s.add(&A::alignment, {.key = "alignment",
                              .range = {0, 0.9},
                              .shown = folded,
                              .help = "The share of its group's velocity that a sheep takes on."});
        s.add(&A::timeStep, {.key = "time_step",
                             .unit = units::second,
                             .range = {0.005, 0.2},
                             .shown = folded,
                             .restarts = true,
                             .meaning = Meaning::timeStep,
                             .help = "The length of one step."});
    }
};

class Arcade : public HerdModel {
public:
    explicit Arcade(const ArcadeSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.timeStep,
                .fixedTimeStep = false,
                .personalSpace = p_.personalSpace,
                .spacing = 0.9 * p_.personalSpace,
                .flightDistance = p_.flightZone,
                .calmSpeed = idleShare * p_.walkSpeed,
                .drivenSpeed = p_.walkSpeed,
                .fleeSpeed = p_.boltSpeed};
    }
    StateColumns columns() const override { return {.escape = Written::withDogs, .own = columnCount}; }
    void prepare(HerdState& herd, std::size_t slot, Random& random) const override {
        herd.setOwn(whim, slot, random.normal());
    }

    void advance(const View& view, HerdState& next) const override {
        const HerdState& herd = view.herd;
        const double timeScale = p_.personalSpace / p_.walkSpeed; // the model's unit of time
        const OrnsteinUhlenbeck drift(view.dt, 4 * timeScale);
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& nearest) {
            const Threat threat = senseDogs(view, i, p_.flightZone, next);
            const bool startled = threat.dog != nullptr && length(threat.dog->velocity) > p_.runningDog;
            const double panic = startled ? 1 : herd.own(panicLevel, i) * std::exp(-view.dt / (2 * timeScale));
            const double fancy = drift.next(herd.own(whim, i), view.randomFor(i).normal());
            const Company company = companyOf(view, i, nearest);

            Vec2 calm = p_.alignment * sociability(herd, i) * company.velocity;
            if (threat.alarms())
                calm += (1 - p_.alignment / 2) * p_.walkSpeed * unit(calmWay(threat));
            else
                calm += p_.walkSpeed * (company.seek / 2 + idleShare * turned(herd.heading(i), fancy / 2));
            if (length(calm) > p_.walkSpeed) calm = p_.walkSpeed * unit(calm);
            const Vec2 bolt = p_.boltSpeed * (threat.dog != nullptr ? turned(threat.away, fancy) : herd.heading(i));
            const Vec2 room = company.repulsion + view.field.push(herd.position(i), p_.personalSpace);
            const Vec2 wanted = (1 - panic) * calm + panic * bolt + 2 * p_.walkSpeed * room;

            const Vec2 before{herd.own(paceX, i), herd.own(paceY, i)};
            const Vec2 velocity = before + (1 - std::exp(-2.5 * view.dt / timeScale)) * (wanted - before);
            next.setOwn(paceX, i, velocity.x);
            next.setOwn(paceY, i, velocity.y);
            next.setOwn(panicLevel, i, panic < 1e-4 ? 0 : panic);
            next.setOwn(whim, i, fancy);
            next.setFear(i, std::max(panic, threat.fear));
            next.setMotion(i, unit(velocity, herd.heading(i)), length(velocity));
        });
    }

private:
    /// The pace is the velocity before the law's wander turns it.
    enum Column : std::uint8_t { paceX, paceY, panicLevel, whim, columnCount };
    static constexpr double idleShare = 0.04;

    struct Company {
        Vec2 velocity; ///< the group's mean
        Vec2 repulsion;
        Vec2 seek; ///< to the nearest stranger, while the group is too small
    };

    /// Sheep that are walked up to give way together, partly in the direction that the dog is taking.
    static Vec2 calmWay(const Threat& threat) {
        if (threat.dog == nullptr) return threat.away;
        return threat.away + std::max(0.0, dot(threat.dog->heading, threat.away)) * unit(threat.dog->velocity);
    }

    Company companyOf(const View& view, std::size_t i, std::vector<Neighbour>& nearest) const {
        view.neighbours.nearest(i, static_cast<std::size_t>(std::max(6, p_.groupSize)), nearest);
        Company company;
        int group = 1;
        double weights = 0;
        for (const Neighbour& other : nearest) {
            const double distance = std::sqrt(other.distanceSquared);
            if (distance >= p_.groupRange) {
                const bool seeks = group < p_.groupSize && distance < p_.sight;
                if (seeks && view.field.isClear(view.herd.position(i), view.herd.position(other.slot)))
                    company.seek = unit(other.offset);
                break;
            }
            ++group;
            weights += influence(view.herd, other.slot);
            company.velocity += influence(view.herd, other.slot) *
                                Vec2{view.herd.own(paceX, other.slot), view.herd.own(paceY, other.slot)};
            company.repulsion += std::max(0.0, 1 - distance / p_.personalSpace) * awayFrom(view, i, other);
        }
        company.velocity = company.velocity / std::max(weights, 1.0);
        return company;
    }

    ArcadeSettings p_;
};

} // namespace

/// A game's sheep: small groups that a walking dog moves and a running dog scatters.
HerdModelEntry arcadeModel() {
    return sheepModelEntry<Arcade, ArcadeSettings>(
        "arcade", "Small groups that a walking dog moves calmly and a running dog scatters.",
        "The article \"The Science Behind Our Sheep Herding Game\".");
}

} // namespace drover
