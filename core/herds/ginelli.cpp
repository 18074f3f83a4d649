#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"

#include <algorithm>

namespace drover {

namespace {

struct GinelliSettings {
    static constexpr std::string_view section = "herd";

    double imitation = 15;
    double exponent = 4;
    double runDistance = 31.6;
    double stopDistance = 6.3;
    double walkSpeed = 0.15;
    double runSpeed = 1.5;
    double standTime = 35;
    double walkTime = 8;
    double range = 1;
    double spacing = 1;
    double cohesion = 0.8;
    double noise = 0.13;
    double flightZone = 12;
    double step = 1;

    static void describe(Schema<GinelliSettings>& s) {
        using G = GinelliSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&G::imitation, {.key = "imitation",
                              .range = {0, 50},
                              .help = "How much each neighbour's gait raises the rate of taking it up (α)."});
        s.add(&G::exponent,
              {.key = "exponent", .range = {0.5, 8}, .help = "How sharply running starts and stops (δ)."});
        s.add(&G::runDistance, {.key = "run_distance",
                                .unit = units::metre,
                                .range = {1, 200},
                                .help = "The distance from its neighbours that sets a sheep running (d_R)."});
        s.add(&G::stopDistance, {.key = "stop_distance",
                                 .unit = units::metre,
                                 .range = {0.5, 50},
                                 .help = "The distance that stops it (d_S)."});
        s.add(&G::walkSpeed, {.key = "walk_speed",
                              .unit = units::metrePerSecond,
                              .range = {0.01, 2},
                              .shown = folded,
                              .help = "The speed of a walk."});
        s.add(&G::runSpeed, {.key = "run_speed",
                             .unit = units::metrePerSecond,
                             .range = {0.1, 10},
                             .shown = folded,
                             .help = "The speed of a run."});
        s.add(&G::standTime, {.key = "stand_time",
                              .unit = units::second,
                              .range = {0.5, 300},
                              .shown = folded,
                              .help = "How long a lone sheep stands."});
        s.add(&G::walkTime, {.key = "walk_time",
                             .unit = units::second,
                             .range = {0.5, 300},
                             .shown = folded,
                             .help = "How long a lone sheep walks."});
        s.add(&G::range, {.key = "range",
                          .unit = units::metre,
                          .range = {0.1, 20},
                          .shown = folded,
                          .help = "Standing and walking are copied from sheep within this (r₀)."});
        s.add(&G::spacing, {.key = "spacing",
                            .unit = units::metre,
                            .range = {0.1, 10},
                            .shown = folded,
                            .help = "The distance that runners keep (r_e)."});
        s.add(&G::cohesion, {.key = "cohesion",
                             .range = {0, 5},
                             .shown = folded,
                             .help = "Weight of a runner's pull to its Voronoi neighbours (β)."});
        s.add(&G::noise, {.key = "noise",
                          .range = {0, 1},
                          .shown = folded,
                          .help = "A walker's heading error is within ±π times this (η)."});
        s.add(&G::flightZone, {.key = "flight_zone",
                               .unit = units::metre,
                               .range = {1, 100},
                               .shown = folded,
                               .help = "Not in the paper: a sheep runs from a dog nearer than this."});
        s.add(&G::step, fixedStepParameter());
    }
};

class Ginelli : public HerdModel {
public:
    explicit Ginelli(const GinelliSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.step,
                .personalSpace = p_.spacing,
                .spacing = p_.spacing,
                .flightDistance = p_.flightZone,
                .calmSpeed = p_.walkSpeed,
                .drivenSpeed = p_.runSpeed,
                .fleeSpeed = p_.runSpeed,
                .needsVoronoi = true};
    }
    StateColumns columns() const override { return {.fear = Written::withDogs, .escape = Written::withDogs, .own = 1}; }

    void advance(const View& view, HerdState& next) const override {

        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
            Random random = view.randomFor(i);
            const Threat threat = senseDogs(view, i, p_.flightZone, next);
            const Near near = nearOf(view, i);
            const Shell shell = shellOf(view.herd, view.voronoi[i]);
            const Gait gait = threat.alarms() ? Gait::running : nextGait(view, i, near, shell, random);
            const Vec2 heading = view.herd.heading(i);
            const Vec2 walls = view.field.push(view.herd.position(i), 2 * p_.spacing);
            next.setOwn(0, i, static_cast<double>(gait));
            if (gait == Gait::running) {
                const Vec2 social = sociability(view.herd, i) * unit(shell.pull);
                next.setMotion(i, unit(social + 2 * walls + (threat.alarms() ? threat.away : Vec2{}), heading),
                               p_.runSpeed);
            } else if (gait == Gait::walking) {
                const Vec2 wanted = unit(unit(near.headings) + 2 * walls, heading);
                next.setMotion(i, turned(wanted, p_.noise * random.uniform(-pi, pi)), p_.walkSpeed);
            } else {
                next.setVelocity(i, {});
            }
        });
    }

private:
    /// `stopped` is standing, in the first step after a run.
    enum class Gait : std::uint8_t { standing, stopped, walking, running };

    /// The sheep within r₀.
    struct Near {
        double standing = 0;
        double walking = 0;
        Vec2 headings; ///< with its own
    };
    /// The Voronoi neighbours.
    struct Shell {
        double distance = 0; ///< their mean (ℓ)
        double running = 0;
        double stopped = 0;
        Vec2 pull;
    };

    static Gait gaitOf(const HerdState& herd, std::size_t slot) {
        return static_cast<Gait>(std::lround(herd.own(0, slot)));
    }

    Near nearOf(const View& view, std::size_t i) const {
        Near near{.headings = view.herd.heading(i)};
        view.neighbours.forEachWithin(i, p_.range, [&](const Neighbour& other) {
            const Gait gait = gaitOf(view.herd, other.slot);
            if (gait != Gait::running)
                (gait == Gait::walking ? near.walking : near.standing) += influence(view.herd, other.slot);
            near.headings += view.herd.heading(other.slot);
        });
        return near;
    }

    Shell shellOf(const HerdState& herd, std::span<const Neighbour> neighbours) const {
        Shell shell;
        for (const Neighbour& other : neighbours) {
            const double distance = std::sqrt(other.distanceSquared);
            const Gait gait = gaitOf(herd, other.slot);
            shell.distance += distance / static_cast<double>(neighbours.size());
            shell.pull += p_.cohesion * std::min(1.0, distance / p_.spacing - 1) * unit(other.offset);
            if (gait == Gait::stopped) shell.stopped += influence(herd, other.slot);
            if (gait != Gait::running) continue;
            shell.running += influence(herd, other.slot);
            shell.pull += herd.heading(other.slot);
        }
        return shell;
    }

    Gait nextGait(const View& view, std::size_t i, const Near& near, const Shell& shell, Random& random) const {
        const auto fires = [&](double rate) { return random.chance(-std::expm1(-rate * view.dt)); };
        const auto raisedBy = [&](double count) { return 1 + p_.imitation * sociability(view.herd, i) * count; };
        const double slowRate = 1 / (static_cast<double>(view.herd.size()) * p_.step);
        const Gait gait = gaitOf(view.herd, i);
        if (gait == Gait::running) {
            const bool stops =
                shell.distance == 0 ||
                fires(slowRate * std::pow(p_.stopDistance / shell.distance * raisedBy(shell.stopped), p_.exponent));
            return stops ? Gait::stopped : gait;
        }
        if (fires(slowRate * std::pow(shell.distance / p_.runDistance * raisedBy(shell.running), p_.exponent)))
            return Gait::running;
        if (gait == Gait::walking) return fires(raisedBy(near.standing) / p_.walkTime) ? Gait::standing : gait;
        return fires(raisedBy(near.walking) / p_.standTime) ? Gait::walking : Gait::standing;
    }

    GinelliSettings p_;
};

} // namespace

/// Ginelli et al. 2015, PNAS 112, 12729: grazing sheep that stand, walk and run.
HerdModelEntry ginelliModel() {
    return sheepModelEntry<Ginelli, GinelliSettings>(
        "ginelli", "Grazing sheep that spread out slowly, and now and then run together (Ginelli 2015).",
        "Ginelli et al. 2015, PNAS 112, 12729.");
}

} // namespace drover
