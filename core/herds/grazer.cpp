#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"

#include <vector>

namespace drover {
namespace {

struct GrazerSettings {
    static constexpr std::string_view section = "herd";

    double walkSpeed = 0.2;
    double burst = 1;
    double boutTime = 3;
    double copy = 0.4;
    double huddling = 1.5;
    double room = 0.5;
    double attraction = 0.4;
    double steering = 0.15;
    double gathering = 0.2;
    double sociabilitySpread = 0.6;
    double alignment = 0.8;
    double herdAlignment = 0.08;
    double meander = 4;
    double flightZone = 15;
    double fleeSpeed = 1.8;
    double timeStep = 0.2;

    static void describe(Schema<GrazerSettings>& s);
};

// NOLINTNEXTLINE(readability-function-size): a list of declarations
void GrazerSettings::describe(Schema<GrazerSettings>& s) {
    using G = GrazerSettings;
    constexpr Shown folded = Shown::folded;
    s.add(&G::walkSpeed, {.key = "walk_speed",
                          .unit = units::metrePerSecond,
                          .range = {0.001, 5},
                          .search = Range{0.05, 1.2},
                          .help = "The median speed of a calm animal that has room."});
    s.add(&G::burst, {.key = "burst",
                      .label = "Bursts of speed",
                      .range = {0, 2.5},
                      .shown = folded,
                      .search = Range{0.4, 2},
                      .help = "Spread of the logarithm of its speed, from standing to walking."});
    s.add(&G::boutTime, {.key = "bout_time",
                         .label = "Length of a bout",
                         .unit = units::second,
                         .range = {0.1, 60},
                         .shown = folded,
                         .search = Range{0.4, 12},
                         .help = "How long it keeps standing or walking."});
    s.add(&G::copy, {.key = "copy",
                     .label = "Copying of speed",
                     .range = {0, 0.95},
                     .shown = folded,
                     .search = Range{0, 0.9},
                     .help = "The share of its urge to walk that it takes from its five nearest neighbours."});
    s.add(&G::huddling, {.key = "huddling",
                         .range = {0, 50},
                         .search = Range{0.3, 20},
                         .help = "Among close neighbours, its speed is divided by one plus this."});
    s.add(&G::room, {.key = "room",
                     .unit = units::metre,
                     .range = {0.05, 5},
                     .search = Range{0.3, 1},
                     .help = "Animals push apart within this from flank to flank, and twice this from nose to tail."});
    s.add(&G::attraction, {.key = "attraction",
                           .range = {0, 5},
                           .search = Range{0.05, 2},
                           .help = "How far it edges towards its neighbours, as a share of how far it walks."});
    s.add(&G::steering, {.key = "steering",
                         .label = "Turning to the others",
                         .unit = units::perSecond,
                         .range = {0, 5},
                         .shown = folded,
                         .search = Range{0.03, 3},
                         .help = "How fast it turns to face the way that it is pulled."});
    s.add(&G::gathering, {.key = "gathering",
                          .label = "Pull to the whole herd",
                          .range = {0, 5},
                          .shown = folded,
                          .search = Range{0.02, 2},
                          .help = "The same towards the herd's centre, from far outside the herd."});
    s.add(&G::sociabilitySpread, {.key = "sociability_spread",
                                  .label = "Differences in sociability",
                                  .range = {0, 2.5},
                                  .shown = folded,
                                  .restarts = true,
                                  .search = Range{0.2, 1.8},
                                  .help = "Spread among the animals of the logarithm of those two pulls."});
    s.add(&G::alignment, {.key = "alignment",
                          .unit = units::perSecond,
                          .range = {0, 5},
                          .search = Range{0.05, 3},
                          .help = "How fast its axis turns to lie as those of its neighbours do, head or tail."});
    s.add(&G::herdAlignment, {.key = "herd_alignment",
                              .label = "Alignment with the herd",
                              .unit = units::perSecond,
                              .range = {0, 5},
                              .shown = folded,
                              .search = Range{0.01, 1},
                              .help = "How fast it turns to face as the whole herd does."});
    s.add(&G::meander, {.key = "meander",
                        .unit = units::degree,
                        .range = {0, 90},
                        .shown = folded,
                        .search = Range{1.5, 20},
                        .help = "Spread of the random turn of its axis in one step of the usual length, 0.2 s."});
    s.add(&G::flightZone, {.key = "flight_zone",
                           .unit = units::metre,
                           .range = {1, 100},
                           .help = "It flees a dog that is nearer than this. This is assumed, and not from footage."});
    s.add(&G::fleeSpeed, {.key = "flee_speed",
                          .unit = units::metrePerSecond,
                          .range = {0.1, 10},
                          .help = "Its speed right beside a dog. This is assumed, and not from footage."});
    s.add(&G::timeStep, {.key = "time_step",
                         .unit = units::second,
                         .range = {0.01, 0.5},
                         .shown = folded,
                         .restarts = true,
                         .meaning = Meaning::timeStep,
                         .help = "The length of one step."});
}

class Grazer : public HerdModel {
public:
    Grazer(const GrazerSettings& settings, Scale scale) : p_(settings), metre_(scale.length), second_(scale.time()) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.timeStep,
                .fixedTimeStep = false,
                .personalSpace = 2 * p_.room,
                .spacing = p_.room,
                .flightDistance = 0.7 * p_.flightZone,
                .calmSpeed = p_.walkSpeed * 0.75,
                .drivenSpeed = p_.fleeSpeed / 2,
                .fleeSpeed = p_.fleeSpeed,
                .needsShape = true,
                .hasAxis = true};
    }

    StateColumns columns() const override {
        return {.fear = Written::withDogs, .escape = Written::withDogs, .own = columnCount};
    }

    void prepare(HerdState& herd, std::size_t slot, Random& random) const override {
        herd.setOwn(urgeColumn, slot, random.normal());
        herd.setOwn(sociabilityColumn, slot, std::exp(p_.sociabilitySpread * random.normal()));
    }

    void advance(const View& view, HerdState& next) const override {
        const OrnsteinUhlenbeck bouts(view.dt, p_.boutTime);
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& scratch) {
            view.neighbours.nearest(i, mates, scratch);
            advanceOne(view, i, surroundingsOf(view, i, scratch), bouts, next);
        });
    }

private:
    /// After the axis: a unit Ornstein–Uhlenbeck value, and a factor that an animal keeps for life.
    enum Column : std::uint8_t { urgeColumn = HerdState::axisColumns, sociabilityColumn, columnCount };
    static constexpr std::size_t mates = 5; // as many as local density counts

    struct Surroundings {
        Vec2 centre;         ///< of its mates, from the animal
        Vec2 push;           ///< away from the bodies that it touches, each by the share that they overlap
        double twist = 0;    ///< the mean sine of twice the angle to their axes
        double urge = 0;     ///< their mean
        double crowding = 0; ///< from 0, alone, to 1, with all of them close
    };

    Surroundings surroundingsOf(const View& view, std::size_t i, std::span<const Neighbour> nearest) const {
        const Vec2 axis = view.herd.heading(i);
        Surroundings around;
        const double share = 1 / static_cast<double>(std::max<std::size_t>(1, nearest.size()));
        for (const Neighbour& other : nearest) {
            const Vec2 theirs = view.herd.heading(other.slot);
            const double apart = length({dot(other.offset, axis) / 2, cross(axis, other.offset)}) / p_.room;
            if (apart < 1) around.push += (1 - apart) * awayFrom(view, i, other);
            around.centre += share * other.offset;
            around.twist += share * 2 * cross(axis, theirs) * dot(axis, theirs);
            around.urge += share * view.herd.own(urgeColumn, other.slot);
            around.crowding += share / (1 + square(other.distanceSquared / square(2 * p_.room)));
        }
        return around;
    }

    /// Falls evenly from 1 beside a dog to 0 at the edge of the flight zone.
    Threat threatTo(const View& view, std::size_t i, HerdState& next) const {
        if (view.dogs.empty()) return {};
        Threat threat = threatWithin(view, i, p_.flightZone);
        if (threat.dog != nullptr)
            threat.fear = 1 - view.herd.boldness(i) / p_.flightZone *
                                  length(view.field.offset(threat.dog->position, view.herd.position(i)));
        return withMemory(view, i, threat, next);
    }

    void advanceOne(const View& view, std::size_t i, const Surroundings& around, const OrnsteinUhlenbeck& bouts,
                    HerdState& next) const {
        // Rates in 1/s and speeds in m/s that no picture of calm animals shows, so they are not fitted.
        constexpr double partingSpeed = 0.7;
        constexpr double fleeingTurn = 3;
        constexpr double fenceTurn = 4;
        const HerdState& herd = view.herd;
        const Vec2 at = herd.position(i);
        const Vec2 axis = herd.heading(i);
        const Vec2 noise = view.randomFor(i).normalPair();
        const Threat threat = threatTo(view, i, next);
        const double alarm = std::min(1.0, 4 * threat.fear);

        const double social = herd.own(sociabilityColumn, i) * sociability(herd, i);
        const Vec2 toMates = around.centre / std::sqrt(lengthSquared(around.centre) + square(metre_));
        const Vec2 toCentre =
            atMost(view.field.offset(at, view.shape.centre) / view.traits.packedRadius(herd.size()), 1.2);
        const Vec2 pull = social * (p_.attraction * toMates + p_.gathering * toCentre);
        const Vec2 offFences = view.field.push(at, 1.5 * metre_);
        const Vec2 fleeing = threat.away + toCentre + 0.5 * view.shape.heading;

        // One that stands in a huddle has no room to turn round.
        const double calmTurn =
            p_.alignment * around.twist / 2 + cross(axis, p_.herdAlignment * unit(view.shape.heading) +
                                                              p_.steering * (1 - around.crowding) * atMost(pull, 2));
        const double forcedTurn =
            alarm * fleeingTurn * angleBetween(axis, unit(fleeing, axis)) + fenceTurn * cross(axis, offFences);
        const double turn = std::clamp(view.dt * ((1 - alarm) * calmTurn + forcedTurn / second_), -1.0, 1.0) +
                            toRadians(p_.meander) * std::sqrt(view.dt / (0.2 * second_)) * noise.x;
        const Vec2 heading = unit(turned(axis, turn));

        const double urge = bouts.next(herd.own(urgeColumn, i), noise.y);
        // The mean of five is this much steadier than one, which the divisor makes up for.
        const double felt = std::lerp(urge, around.urge, p_.copy) /
                            std::sqrt(square(1 - p_.copy) + square(p_.copy) / static_cast<double>(mates));
        const double calmSpeed = p_.walkSpeed * std::exp(p_.burst * felt) / (1 + p_.huddling * around.crowding);
        const double speed = std::lerp(std::min(calmSpeed, std::max(p_.fleeSpeed, p_.walkSpeed)),
                                       p_.fleeSpeed * (0.15 + 0.85 * threat.fear), alarm);
        next.setOwn(urgeColumn, i, urge);
        next.setHeading(i, heading);
        next.setVelocity(i, speed * atMost(heading + (1 - alarm) * pull, 1.5) +
                                (partingSpeed * metre_ / second_ + 2 * alarm * speed) * around.push);
    }

    GrazerSettings p_;
    double metre_; ///< in the scenario's units
    double second_;
};

} // namespace

/// Animals with a body axis, which stand in huddles and walk along that axis in bouts. Its rule is a set of rates.
HerdModelEntry grazerModel() {
    return {.name = "grazer",
            .summary = "Animals with a body axis, which huddle and walk in file as grazing sheep do in drone footage.",
            .parameters = parametersOf<GrazerSettings, Temperament>(),
            .make = [](const Settings& settings, Scale scale) -> std::unique_ptr<HerdModel> {
                return std::make_unique<Grazer>(readSettings<GrazerSettings>(settings, scale), scale);
            },
            .withDogs = "This flock's fear of dogs is assumed, and is not from any footage."};
}

} // namespace drover
