#include "core/herds/vicsek.h"

namespace drover {

void VicsekSettings::describe(Schema<VicsekSettings>& s) {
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
                       .unit = units::metre,
                       .range = {0.01, 100},
                       .help = "Neighbours within this distance are followed (r)."});
    s.add(&V::speed, {.key = "speed",
                      .unit = units::metrePerSecond,
                      .range = {0.001, 10},
                      .help = "The speed of every animal (v)."});
    s.add(&V::repulsion,
          {.key = "repulsion", .range = {0, 20}, .help = "Weight of the push from neighbours that are too near."});
    s.add(&V::attraction,
          {.key = "attraction", .range = {0, 5}, .help = "Weight of the pull to the other neighbours."});
    s.add(&V::personalSpace, {.key = "personal_space",
                              .unit = units::metre,
                              .range = {0.01, 20},
                              .shown = folded,
                              .help = "Neighbours nearer than this are too near."});
    s.add(&V::avoidance, {.key = "avoidance",
                          .range = {0, 50},
                          .shown = folded,
                          .help = "Weight of the push from reefs and walls within the radius, and from sharks."});
    s.add(&V::sharkRange, {.key = "shark_range",
                           .unit = units::metre,
                           .range = {0.1, 100},
                           .shown = folded,
                           .help = "Animals turn from a shark or dog nearer than this."});
    s.add(&V::step, fixedStepParameter());
}

namespace {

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
                .searchRadius = p_.radius,
                .swims = true};
    }
    StateColumns columns() const override { return {.fear = Written::withDogs, .escape = Written::never}; }

    void advance(const View& view, HerdState& next) const override { advanceVicsek(p_, view, next); }

private:
    VicsekSettings p_;
};

} // namespace

HerdModelEntry vicsekModel() {
    return herdModelEntry<Vicsek, VicsekSettings>(
        "vicsek", "Take the mean heading of the neighbours, with noise (Vicsek 1995); optionally a school of fish.",
        "Vicsek et al. 1995, Physical Review Letters 75, 1226.");
}

} // namespace drover
