#include "core/herds/vicsek.h"

#include "core/herds/senses.h"

namespace drover {

namespace {

enum class NoiseKind : std::uint8_t { angular, vectorial };

struct VicsekSettings {
    static constexpr std::string_view section = "herd";

    double noise = 2;
    NoiseKind noiseKind = NoiseKind::angular;
    double radius = 1;
    double speed = 0.03;
    double repulsion = 0;
    double attraction = 0;
    double personalSpace = 0.4;
    double avoidance = 8;
    double sharkRange = 3;
    double step = 1;

    static void describe(Schema<VicsekSettings>& s) {
        using V = VicsekSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&V::noise, {.key = "noise",
                          .range = {0, 6.2832},
                          .help = "Angular: the full width of the heading error in radians. Vectorial: the length of "
                                  "the error for each neighbour (η)."});
        s.add(&V::noiseKind, {.key = "noise_kind",
                              .choices = {"angular", "vectorial"},
                              .help = "Add the noise to the new heading, or to the sum of the neighbours' headings."});
        s.add(&V::radius, {.key = "radius",
                           .unit = "m",
                           .range = {0.01, 100},
                           .help = "Neighbours within this distance are followed (r)."});
        s.add(&V::speed,
              {.key = "speed", .unit = "m/s", .range = {0.001, 10}, .help = "The speed of every animal (v)."});
        s.add(&V::repulsion,
              {.key = "repulsion", .range = {0, 20}, .help = "Weight of the push from neighbours that are too near."});
        s.add(&V::attraction,
              {.key = "attraction", .range = {0, 5}, .help = "Weight of the pull to the other neighbours."});
        s.add(&V::personalSpace, {.key = "personal_space",
                                  .unit = "m",
                                  .range = {0.01, 20},
                                  .shown = folded,
                                  .help = "Neighbours nearer than this are too near."});
        s.add(&V::avoidance, {.key = "avoidance",
                              .range = {0, 50},
                              .shown = folded,
                              .help = "Weight of the push from reefs and walls within the radius, and from sharks."});
        s.add(&V::sharkRange, {.key = "shark_range",
                               .unit = "m",
                               .range = {0.1, 100},
                               .shown = folded,
                               .help = "Animals turn from a shark or dog nearer than this."});
        s.add(&V::step, fixedStepParameter());
    }
};

class Vicsek : public HerdModel {
public:
    explicit Vicsek(const VicsekSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.step,
                .personalSpace = p_.personalSpace,
                .spacing = 0.6 * p_.personalSpace,
                .flightDistance = p_.sharkRange,
                .calmSpeed = p_.speed,
                .drivenSpeed = p_.speed,
                .fleeSpeed = p_.speed,
                .swims = true};
    }

    void advance(const View& view, HerdState& next) const override {
        const HerdState& herd = view.herd;
        const bool spaces = p_.repulsion > 0 || p_.attraction > 0;
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
            Vec2 sum = herd.heading(i);
            double terms = 1;
            Vec2 push;
            view.neighbours.forEachWithin(i, p_.radius, [&](const Neighbour& other) {
                sum += herd.heading(other.slot);
                ++terms;
                if (!spaces) return;
                const double crowding = 1 - std::sqrt(other.distanceSquared) / p_.personalSpace;
                if (crowding > 0)
                    push += p_.repulsion * crowding * awayFrom(view, i, other);
                else
                    sum += p_.attraction * unit(other.offset);
            });
            push += p_.avoidance * (view.field.push(herd.position(i), p_.radius) + fromSharks(view, i, next));
            sum += terms * push;

            Random random = view.randomFor(i);
            const Vec2 heading = p_.noiseKind == NoiseKind::vectorial
                                     ? unit(sum + p_.noise * terms * random.unitVector(), herd.heading(i))
                                     : turned(unit(sum, herd.heading(i)), p_.noise * (random.uniform() - 0.5));
            next.setMotion(i, heading, p_.speed);
        });
    }

private:
    Vec2 fromSharks(const View& view, std::size_t i, HerdState& next) const {
        const Threat threat = threatWithin(view, i, p_.sharkRange);
        const double fear =
            threat.dog == nullptr
                ? 0
                : 1 - length(view.field.offset(threat.dog->position, view.herd.position(i))) / p_.sharkRange;
        next.setFear(i, fear);
        return fear * threat.away;
    }

    VicsekSettings p_;
};

} // namespace

HerdModelEntry vicsekModel() {
    return herdModelEntry<Vicsek, VicsekSettings>(
        "vicsek", "Take the mean heading of the neighbours, with noise (Vicsek 1995); optionally a school of fish.");
}

} // namespace drover
