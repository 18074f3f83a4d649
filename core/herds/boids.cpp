#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"

#include <algorithm>

namespace drover {

namespace {

enum class FleeFrom : std::uint8_t { position, heading };

struct BoidsSettings {
    static constexpr std::string_view section = "herd";

    double vision = 10;
    double flightZone = 6;
    double fear = 0.5;
    FleeFrom fleeFrom = FleeFrom::position;
    double separation = 0.25;
    double alignTurn = 1;
    double cohereTurn = 12;
    double separateTurn = 1.5;
    double fleeTurn = 55;
    double speed = 0.15;
    double tick = 1;

    static void describe(Schema<BoidsSettings>& s) {
        using B = BoidsSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&B::vision, {.key = "cohesion",
                           .label = "Cohesion, as sight",
                           .unit = units::metre,
                           .range = {0, 30},
                           .help = "The vision range: a sheep flocks with those within it."});
        s.add(&B::flightZone, {.key = "flight_zone",
                               .unit = units::metre,
                               .range = {0.5, 30},
                               .help = "With a dog this near, flight replaces all flocking."});
        s.add(&B::fear, {.key = "fear",
                         .label = "Fear, as a leap",
                         .unit = units::metre,
                         .range = {0, 5},
                         .help = "The length of a fleeing sheep's step."});
        s.add(&B::fleeFrom, {.key = "flee_from",
                             .choices = {"position", "heading"},
                             .shown = folded,
                             .help = "Flee from where the dog is, or from the way it faces: the description read "
                                     "literally, which does not herd."});
        s.add(&B::separation, {.key = "separation",
                               .unit = units::metre,
                               .range = {0, 5},
                               .shown = folded,
                               .help = "A sheep turns from the heading of one that is nearer than this."});
        s.add(&B::alignTurn, {.key = "align_turn",
                              .unit = units::degree,
                              .range = {0, 20},
                              .shown = folded,
                              .help = "The most that it turns in a tick towards its mates' heading."});
        s.add(&B::cohereTurn, {.key = "cohere_turn",
                               .unit = units::degree,
                               .range = {0, 45},
                               .shown = folded,
                               .help = "The most that it turns in a tick towards its mates."});
        s.add(&B::separateTurn, {.key = "separate_turn",
                                 .unit = units::degree,
                                 .range = {0, 20},
                                 .shown = folded,
                                 .help = "The most that it turns in a tick from one that is too near."});
        s.add(&B::fleeTurn, {.key = "flee_turn",
                             .unit = units::degree,
                             .range = {0, 180},
                             .shown = folded,
                             .help = "The most that it turns in a tick from a dog."});
        s.add(&B::speed, {.key = "speed",
                          .unit = units::metrePerSecond,
                          .range = {0.01, 5},
                          .shown = folded,
                          .help = "The pace of a calm sheep."});
        s.add(&B::tick, fixedStepParameter());
    }
};

class Boids : public HerdModel {
public:
    explicit Boids(const BoidsSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        // A long flight step is one leap out of the zone, not a pace that a dog must match.
        const double flight = std::clamp(p_.fear / p_.tick, p_.speed, 7 * p_.speed);
        return {.timeStep = p_.tick,
                .personalSpace = 7 * p_.speed * p_.tick,
                .spacing = 5 * p_.speed * p_.tick,
                .flightDistance = p_.flightZone,
                .calmSpeed = p_.speed,
                .drivenSpeed = (p_.speed + flight) / 2,
                .fleeSpeed = flight};
    }
    StateColumns columns() const override { return {.fear = Written::withDogs, .escape = Written::withDogs}; }

    void advance(const View& view, HerdState& next) const override {
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
            const Vec2 heading = view.herd.heading(i);
            const Threat threat = senseDogs(view, i, p_.flightZone, next);
            if (!threat.alarms()) {
                next.setMotion(i, offWalls(view, i, flocked(view, i)), p_.speed);
                return;
            }
            const bool literal = p_.fleeFrom == FleeFrom::heading && threat.dog != nullptr;
            const Vec2 wanted = literal ? -threat.dog->heading : threat.away;
            next.setMotion(i, turnedTowards(heading, wanted, toRadians(p_.fleeTurn)), p_.fear / p_.tick);
        });
    }

private:
    /// The three rules of NetLogo's Flocking model.
    Vec2 flocked(const View& view, std::size_t i) const {
        const HerdState& herd = view.herd;
        Neighbour nearest{.distanceSquared = infinity};
        Vec2 headings;
        Vec2 bearings;
        view.neighbours.forEachWithin(i, p_.vision, [&](const Neighbour& mate) {
            if (mate.distanceSquared < nearest.distanceSquared) nearest = mate;
            headings += influence(herd, mate.slot) * herd.heading(mate.slot);
            bearings += influence(herd, mate.slot) * unit(mate.offset);
        });
        const Vec2 heading = herd.heading(i);
        if (nearest.distanceSquared < square(p_.separation)) {
            const double limit = toRadians(p_.separateTurn);
            return unit(turned(heading, std::clamp(angleBetween(herd.heading(nearest.slot), heading), -limit, limit)));
        }
        const double heed = sociability(herd, i);
        return turnedTowards(turnedTowards(heading, headings, heed * toRadians(p_.alignTurn)), bearings,
                             heed * toRadians(p_.cohereTurn));
    }

    /// A calm sheep that walks into a wall bounces off it.
    Vec2 offWalls(const View& view, std::size_t i, Vec2 heading) const {
        const Vec2 outward = unit(view.field.push(view.herd.position(i), 2 * p_.speed * p_.tick));
        return heading - 2 * std::min(0.0, dot(heading, outward)) * outward;
    }

    BoidsSettings p_;
};

} // namespace

/// The NetLogo community sheepdog model, from its description. It draws no random numbers once the herd is placed.
HerdModelEntry boidsModel() {
    return sheepModelEntry<Boids, BoidsSettings>(
        "boids", "The NetLogo sheepdog model: strong cohesion, replaced by flight inside the flight zone.",
        "Wilensky 1998, the NetLogo Flocking model.");
}

} // namespace drover
