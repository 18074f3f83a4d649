#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"
#include "core/world/citations.h"

namespace drover {

namespace {

struct StrombomSettings {
    static constexpr std::string_view section = "herd";

    int neighbours = 200;
    double detectionRange = 65;
    double personalSpace = 2;
    double attraction = 1.05;
    double repulsion = 2;
    double dogRepulsion = 1;
    double inertia = 0.5;
    double noise = 0.3;
    double speed = 1;
    double grazeChance = 0.05;
    double step = 1;

    static void describe(Schema<StrombomSettings>& s) {
        using S = StrombomSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&S::neighbours,
              {.key = "neighbours",
               .range = {1, 1000},
               .help = "How many of its nearest neighbours attract a sheep; all, if the flock has fewer (n)."});
        s.add(&S::detectionRange, {.key = "detection_range",
                                   .unit = units::metre,
                                   .range = {1, 500},
                                   .help = "A sheep notices a dog nearer than this (r_s)."});
        s.add(&S::personalSpace, {.key = "personal_space",
                                  .unit = units::metre,
                                  .range = {0.1, 10},
                                  .help = "Sheep nearer than this push apart (r_a)."});
        s.add(&S::attraction,
              {.key = "attraction", .range = {0, 5}, .help = "Weight of the pull to those neighbours (c)."});
        s.add(&S::repulsion, {.key = "repulsion",
                              .range = {0, 10},
                              .shown = folded,
                              .help = "Weight of the push from sheep that are too near (ρ_a)."});
        s.add(&S::dogRepulsion, {.key = "dog_repulsion",
                                 .range = {0, 5},
                                 .shown = folded,
                                 .help = "Weight of the push from the dog (ρ_s)."});
        s.add(&S::inertia,
              {.key = "inertia", .range = {0, 5}, .shown = folded, .help = "Weight of its last heading (h)."});
        s.add(&S::noise,
              {.key = "noise", .range = {0, 3}, .shown = folded, .help = "Weight of a random direction (e)."});
        s.add(&S::speed, {.key = "speed",
                          .unit = units::metrePerSecond,
                          .range = {0.05, 10},
                          .shown = folded,
                          .help = "The speed of a moving sheep (δ)."});
        s.add(&S::grazeChance, {.key = "graze_chance",
                                .range = {0, 1},
                                .shown = folded,
                                .help = "The chance that a grazing sheep moves in a step (p)."});
        s.add(&S::step, fixedStepParameter());
    }
};

class Strombom : public HerdModel {
public:
    explicit Strombom(const StrombomSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.step,
                .personalSpace = p_.personalSpace,
                .spacing = 0.75 * p_.personalSpace,
                .flightDistance = p_.detectionRange,
                .calmSpeed = p_.speed,
                .drivenSpeed = p_.speed,
                .fleeSpeed = p_.speed,
                .needsShape = true};
    }
    StateColumns columns() const override { return {.fear = Written::withDogs, .escape = Written::withDogs}; }

    void advance(const View& view, HerdState& next) const override {
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& nearest) {
            Random random = view.randomFor(i);
            const Vec2 heading = view.herd.heading(i);
            const Threat threat = senseDogs(view, i, p_.detectionRange, next);
            const std::optional<Vec2> crowd = awayFromCrowd(view, i, p_.personalSpace);
            const Vec2 error = random.unitVector();
            Vec2 sum =
                p_.inertia * heading + p_.noise * error +
                p_.repulsion * (crowd.value_or(Vec2{}) + view.field.push(view.herd.position(i), p_.personalSpace));
            if (threat.alarms())
                sum += p_.attraction * sociability(view.herd, i) * towardsMates(view, i, nearest) +
                       p_.dogRepulsion * threat.away;
            if (threat.alarms() || crowd)
                next.setMotion(i, unit(sum, heading), p_.speed);
            else if (random.chance(p_.grazeChance))
                next.setMotion(i, error, p_.speed);
            else
                next.setVelocity(i, {});
        });
    }

private:
    Vec2 towardsMates(const View& view, std::size_t i, std::vector<Neighbour>& nearest) const {
        const auto count = static_cast<std::size_t>(p_.neighbours);
        if (count + 1 >= view.herd.size() && view.temperament.leaders == 0)
            return unit(view.field.offset(view.herd.position(i), view.shape.centre));
        view.neighbours.nearest(i, count, nearest);
        Vec2 sum;
        for (const Neighbour& mate : nearest) sum += influence(view.herd, mate.slot) * mate.offset;
        return unit(sum);
    }

    StrombomSettings p_;
};

} // namespace

/// The sheep of Strömbom et al. 2014, J. R. Soc. Interface 11, 20140719.
HerdModelEntry strombomModel() {
    return sheepModelEntry<Strombom, StrombomSettings>(
        "strombom",
        "Sheep that graze until they notice the dog, then make for their nearest neighbours (Strömbom 2014).",
        citations::strombom2014);
}

} // namespace drover
