#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"
#include "core/world/citations.h"

#include <utility>

namespace drover {

namespace {

enum class JadhavVariant : std::uint8_t { asCoded, asDescribed };

struct JadhavSettings {
    static constexpr std::string_view section = "herd";

    JadhavVariant variant = JadhavVariant::asCoded;
    double dogRange = 12;
    double personalSpace = 2;
    int perceived = 10;
    int attracting = 4;
    int aligning = 1;
    double attraction = 1.5;
    double alignment = 1.3;
    double repulsion = 2;
    double dogRepulsion = 1;
    double inertia = 0.5;
    double noise = 0.3;
    double speed = 1;
    double step = 1;

    static void describe(Schema<JadhavSettings>& s) {
        using J = JadhavSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&J::variant, {.key = "variant",
                            .choices = {"as-coded", "as-described"},
                            .choiceLabels = {"as its authors coded it", "as their paper describes it"},
                            .help = "With one aligning neighbour, the authors' code, which made their figures, aligns "
                                    "to a fixed diagonal; their paper, to the neighbour."});
        s.add(&J::dogRange, {.key = "dog_range",
                             .unit = units::metre,
                             .range = {1, 1000},
                             .help = "Sheep react to a dog nearer than this (R_D)."});
        s.add(&J::personalSpace, {.key = "personal_space",
                                  .unit = units::metre,
                                  .range = {0.1, 10},
                                  .help = "Sheep nearer than this push apart (d_Rep)."});
        s.add(
            &J::attraction,
            {.key = "attraction", .range = {0, 5}, .help = "Weight of the pull to the attracting neighbours (w_Att)."});
        s.add(&J::alignment,
              {.key = "alignment", .range = {0, 5}, .help = "Weight of the aligning neighbours' heading (w_Ali)."});
        s.add(&J::perceived, {.key = "perceived",
                              .label = "Neighbours seen",
                              .range = {1, 50},
                              .shown = folded,
                              .help = "How many nearest neighbours a sheep perceives (k)."});
        s.add(&J::attracting, {.key = "attracting",
                               .label = "Those that attract",
                               .range = {0, 50},
                               .shown = folded,
                               .help = "How many of those, drawn at random, attract it; 5 in the paper (n_Att)."});
        s.add(&J::aligning, {.key = "aligning",
                             .label = "Those aligned with",
                             .range = {0, 50},
                             .shown = folded,
                             .help = "How many of those it aligns with (n_Ali)."});
        s.add(&J::repulsion, {.key = "repulsion",
                              .range = {0, 10},
                              .shown = folded,
                              .help = "Weight of the push from sheep that are too near (w_Rep)."});
        s.add(&J::dogRepulsion, {.key = "dog_repulsion",
                                 .range = {0, 5},
                                 .shown = folded,
                                 .help = "Weight of the push from the dog (w_Dog)."});
        s.add(&J::inertia,
              {.key = "inertia", .range = {0, 5}, .shown = folded, .help = "Weight of its last heading (α)."});
        s.add(&J::noise, {.key = "noise",
                          .range = {0, 3},
                          .shown = folded,
                          .help = "Weight of a random direction; 0.5 in the paper (e)."});
        s.add(&J::speed, {.key = "speed",
                          .unit = units::metrePerSecond,
                          .range = {0.05, 10},
                          .shown = folded,
                          .help = "The speed of a moving sheep."});
        s.add(&J::step, fixedStepParameter());
    }
};

class Jadhav : public HerdModel {
public:
    explicit Jadhav(const JadhavSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.step,
                .personalSpace = p_.personalSpace,
                .spacing = 0.75 * p_.personalSpace,
                .flightDistance = p_.dogRange,
                .calmSpeed = p_.speed,
                .drivenSpeed = p_.speed,
                .fleeSpeed = p_.speed};
    }
    StateColumns columns() const override { return {.fear = Written::withDogs, .escape = Written::withDogs}; }

    void advance(const View& view, HerdState& next) const override {
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& nearest) {
            const Vec2 heading = view.herd.heading(i);
            const Threat threat = senseDogs(view, i, p_.dogRange, next);
            const std::optional<Vec2> crowd = awayFromCrowd(view, i, p_.personalSpace);
            Vec2 sum = p_.inertia * heading + p_.repulsion * (crowd.value_or(Vec2{}) +
                                                              view.field.push(view.herd.position(i), p_.personalSpace));
            if (threat.alarms()) {
                Random random = view.randomFor(i);
                sum += p_.dogRepulsion * threat.away + p_.noise * random.unitVector();
                sum += sociability(view.herd, i) * social(view, i, nearest, random);
            }
            if (threat.alarms() || crowd)
                next.setMotion(i, unit(sum, heading), p_.speed);
            else
                next.setVelocity(i, {});
        });
    }

private:
    Vec2 social(const View& view, std::size_t i, std::vector<Neighbour>& nearest, Random& random) const {
        view.neighbours.nearest(i, static_cast<std::size_t>(p_.perceived), nearest);
        Vec2 bearings;
        Vec2 headings;
        // A partial shuffle: its first few are themselves a random draw from those that attract.
        for (std::size_t n = 0; n < nearest.size() && std::cmp_less(n, p_.attracting); ++n) {
            std::swap(nearest[n], nearest[n + random.below(nearest.size() - n)]);
            const double weight = influence(view.herd, nearest[n].slot);
            bearings += weight * unit(nearest[n].offset);
            if (std::cmp_less(n, p_.aligning)) headings += weight * view.herd.heading(nearest[n].slot);
        }
        // MATLAB's sum of a single row adds its x to its y, and the sign of that goes to both axes.
        const bool slips = p_.variant == JadhavVariant::asCoded && p_.aligning == 1 && headings != Vec2{};
        const Vec2 align = slips ? std::copysign(1.0, headings.x + headings.y) * Vec2{1, 1} : unit(headings);
        return p_.attraction * unit(bearings) + p_.alignment * align;
    }

    JadhavSettings p_;
};

} // namespace

/// The sheep of Jadhav et al. 2024, Communications Biology 7, 1543.
HerdModelEntry jadhavModel() {
    HerdModelEntry entry = sheepModelEntry<Jadhav, JadhavSettings>(
        "jadhav", "Sheep that follow a few neighbours drawn at random (Jadhav 2024), as coded or as described.",
        citations::jadhav2024);
    entry.published = "jadhav-2024";
    return entry;
}

} // namespace drover
