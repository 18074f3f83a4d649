#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"

#include <algorithm>

namespace drover {

namespace {

struct FollowerSettings {
    static constexpr std::string_view section = "herd";

    double notice = 0.02;
    double copy = 0.9;
    double sight = 25;
    double comfort = 10;
    double heed = 0.6;
    double shun = 0.4;
    double alarmTime = 1.5;
    double fade = 0.8;
    double topSpeed = 10;
    double acceleration = 15;
    double decisionTime = 1.0 / 60;

    static void describe(Schema<FollowerSettings>& s) {
        using F = FollowerSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&F::notice, {.key = "notice",
                           .unit = units::perSecond,
                           .range = {0, 10},
                           .help = "How often a sheep notices a shepherd who is in sight."});
        s.add(&F::copy,
              {.key = "copy", .range = {0, 1}, .help = "The chance that it runs with a runner that it has picked."});
        s.add(&F::sight, {.key = "sight",
                          .unit = units::metre,
                          .range = {1, 100},
                          .help = "It picks one sheep at random within this."});
        s.add(&F::comfort, {.key = "comfort",
                            .unit = units::metre,
                            .range = {0.5, 50},
                            .help = "The distance that it would keep from that sheep."});
        s.add(&F::heed, {.key = "heed",
                         .range = {0, 1},
                         .shown = folded,
                         .help = "The chance that it moves towards that distance."});
        s.add(&F::shun,
              {.key = "shun", .range = {0, 1}, .shown = folded, .help = "The separate chance that it moves away."});
        s.add(&F::alarmTime, {.key = "alarm_time",
                              .unit = units::second,
                              .range = {0.1, 30},
                              .shown = folded,
                              .help = "How long a sheep runs after it has noticed the shepherd."});
        s.add(&F::fade, {.key = "fade",
                         .range = {0.4, 0.99},
                         .shown = folded,
                         .help = "The share of a runner's alarm that is passed on."});
        s.add(&F::topSpeed, {.key = "top_speed",
                             .unit = units::metrePerSecond,
                             .range = {0.1, 30},
                             .shown = folded,
                             .help = "The speed of a running sheep."});
        s.add(&F::acceleration, {.key = "acceleration",
                                 .unit = units::metrePerSecondSquared,
                                 .range = {0.1, 100},
                                 .shown = folded,
                                 .help = "The fastest change of its velocity."});
        s.add(&F::decisionTime, fixedStepParameter());
    }
};

class Follower : public HerdModel {
public:
    explicit Follower(const FollowerSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.decisionTime,
                .personalSpace = 0.22 * p_.comfort,
                .spacing = 0.24 * p_.comfort,
                .flightDistance = p_.sight,
                .calmSpeed = p_.topSpeed / 10,
                .drivenSpeed = p_.topSpeed / 2,
                .fleeSpeed = p_.topSpeed};
    }
    StateColumns columns() const override { return {.own = 1}; }

    void advance(const View& view, HerdState& next) const override {
        const HerdState& herd = view.herd;
        const double calming = std::exp(-view.dt / (p_.alarmTime + view.temperament.fearMemory));
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
            Random random = view.randomFor(i);
            Threat alarm{herd.fear(i) > 1e-4 ? calming * herd.fear(i) : 0, herd.escape(i)};
            Vec2 wish = random.unitVector() + 2 * view.field.push(herd.position(i), p_.comfort / 4);
            if (const std::optional<Neighbour> other = view.neighbours.anyWithin(i, p_.sight, random)) {
                const Vec2 away = awayFrom(view, i, *other);
                if (random.chance(p_.heed)) wish += other->distanceSquared > square(p_.comfort) ? -away : away;
                if (random.chance(p_.shun)) wish += away;
                const Threat passed{p_.fade * herd.fear(other->slot), herd.escape(other->slot)};
                const double copies = p_.copy * sociability(herd, i) * influence(herd, other->slot);
                if (passed.alarms() && passed.fear > alarm.fear && random.chance(copies)) alarm = passed;
            }
            if (random.chance(p_.notice * view.dt))
                if (const Threat seen = threatWithin(view, i, p_.sight); seen.alarms()) alarm = seen;
            if (alarm.alarms()) wish += 2 * alarm.away;

            const Vec2 before = herd.own(0, i) * herd.heading(i);
            const Vec2 change = p_.topSpeed * unit(wish) - before;
            const Vec2 velocity = before + std::min(length(change), p_.acceleration * view.dt) * unit(change);
            next.setOwn(0, i, length(velocity));
            next.setFear(i, alarm.fear);
            next.setEscape(i, alarm.away);
            next.setMotion(i, unit(velocity, herd.heading(i)), length(velocity));
        });
    }

private:
    FollowerSettings p_;
};

} // namespace

/// After SHEEP SIM: each sheep reacts to one other, picked at random. Few notice the shepherd; many copy a runner.
HerdModelEntry followerModel() {
    return sheepModelEntry<Follower, FollowerSettings>(
        "follower", "Sheep that react to one other at random. Few notice the shepherd; many copy a runner.",
        "The blog post \"SHEEP SIM 0: Humble Beginnings\", tate.fyi.");
}

} // namespace drover
