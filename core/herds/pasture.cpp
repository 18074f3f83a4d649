#include "core/herds/pasture.h"

namespace drover {

// NOLINTNEXTLINE(readability-function-size): a list of declarations
void PastureSettings::describe(Schema<PastureSettings>& s) {
    using P = PastureSettings;
    constexpr Shown folded = Shown::folded;
    s.add(&P::personalSpace, {.key = "personal_space",
                              .unit = units::metre,
                              .range = {0.1, 5},
                              .search = Range{0.5, 2.4},
                              .help = "Alert sheep nearer than this push apart (d_rep)."});
    s.add(&P::attraction, {.key = "attraction",
                           .unit = units::perMetre,
                           .range = {0, 10},
                           .search = Range{0.4, 8},
                           .help = "Pull towards the centre of its mates, per metre away (w_att)."});
    s.add(&P::alignment, {.key = "alignment",
                          .range = {0, 20},
                          .search = Range{0.3, 12},
                          .help = "Weight of its mates' mean heading (w_ali)."});
    s.add(&P::dogWeight, {.key = "dog_repulsion",
                          .range = {0, 30},
                          .meaning = Meaning::weightUnit,
                          .search = Range{1.5, 25},
                          .help = "Weight of the push from a dog (w_dog)."});
    s.add(&P::dogRange, {.key = "dog_range",
                         .label = "Reach of fear",
                         .unit = units::metre,
                         .range = {1, 100},
                         .search = Range{6, 100},
                         .help = "Fear falls by 1/e over this distance from a dog, and ends at three times it (R)."});
    s.add(&P::fleeSpeed, {.key = "flee_speed",
                          .unit = units::metrePerSecond,
                          .range = {0.1, 10},
                          .search = Range{0.3, 5},
                          .help = "The speed wanted right beside a dog (v_flee)."});
    s.add(&P::grazeSpeed, {.key = "graze_speed",
                           .unit = units::metrePerSecond,
                           .range = {0.01, 2},
                           .shown = folded,
                           .search = Range{0.04, 0.6},
                           .help = "The pace of a calm sheep between bites."});
    s.add(&P::grazeSpacing, {.key = "graze_spacing",
                             .unit = units::metre,
                             .range = {0.1, 20},
                             .shown = folded,
                             .search = Range{0.5, 12},
                             .help = "Calm sheep nearer than this drift apart."});
    s.add(&P::repulsion, {.key = "repulsion",
                          .range = {0, 30},
                          .shown = folded,
                          .search = Range{1.5, 25},
                          .help = "Weight of the push from a sheep that is too near (w_rep)."});
    s.add(&P::rejoin, {.key = "rejoin",
                       .label = "Pull back to the flock",
                       .range = {0, 30},
                       .shown = folded,
                       .help = "Weight of an alert sheep's pull back to the whole flock, from outside it."});
    s.add(&P::mates, {.key = "mates",
                      .label = "Neighbours heeded",
                      .range = {1, 50},
                      .shown = folded,
                      .help = "How many of its nearest neighbours a sheep attends to."});
    s.add(&P::turnRate, {.key = "turn_rate",
                         .unit = units::perSecond,
                         .range = {0.05, 10},
                         .shown = folded,
                         .search = Range{0.3, 5},
                         .help = "How fast the heading follows the sum of the pulls (k_turn)."});
    s.add(&P::speedTime, {.key = "speed_time",
                          .label = "Time to change speed",
                          .unit = units::second,
                          .range = {0.1, 20},
                          .shown = folded,
                          .search = Range{0.3, 6},
                          .help = "How long the speed takes to follow the wanted speed (τ_v)."});
    s.add(&P::copy, {.key = "copy",
                     .label = "Copying of speed",
                     .range = {0, 0.95},
                     .shown = folded,
                     .search = Range{0, 0.95},
                     .help = "The share of its wanted speed that a sheep takes from its mates."});
    s.add(&P::catchUp, {.key = "catch_up",
                        .label = "Catching up",
                        .unit = units::perSecond,
                        .range = {0, 3},
                        .shown = folded,
                        .search = Range{0.1, 2},
                        .help = "Extra speed for each metre that its mates are ahead (k_catch)."});
    s.add(&P::surge, {.key = "surge",
                      .label = "Surges of speed",
                      .range = {0, 1.5},
                      .shown = folded,
                      .search = Range{0.1, 0.8},
                      .help = "Spread of the logarithm of a sheep's speed about its own mean (σ_s)."});
    s.add(&P::surgeTime, {.key = "surge_time",
                          .label = "Length of a surge",
                          .unit = units::second,
                          .range = {0.1, 20},
                          .shown = folded,
                          .search = Range{0.4, 4},
                          .help = "How long a surge or a lull lasts (τ)."});
    s.add(&P::sway,
          {.key = "sway",
           .label = "Sideways sway",
           .unit = units::metrePerSecond,
           .range = {0, 2},
           .shown = folded,
           .search = Range{0, 0.5},
           .help = "Spread of an alert sheep's sideways speed. It makes a slow flock less polarized than a fast one."});
    s.add(&P::dogPace, {.key = "dog_pace",
                        .label = "Keeping the dog's pace",
                        .range = {0, 3},
                        .shown = folded,
                        .search = Range{0, 1.4},
                        .help = "Extra speed beside a dog, as a multiple of the dog's own."});
    s.add(&P::dogRun, {.key = "dog_run",
                       .label = "A running dog's speed",
                       .unit = units::metrePerSecond,
                       .range = {0.1, 20},
                       .shown = folded,
                       .help = "A running dog's speed. With dog_pace it gives the usual speed of these sheep, by which "
                               "they are scaled to a recording and follow a path."});
    s.add(&P::dogCourse, {.key = "dog_course",
                          .label = "Following the dog's course",
                          .range = {0, 30},
                          .shown = folded,
                          .search = Range{0, 12},
                          .help = "Weight of the course of a dog that is coming towards the sheep."});
    s.add(&P::wallDistance, {.key = "wall_distance",
                             .unit = units::metre,
                             .range = {0.1, 30},
                             .shown = folded,
                             .help = "Sheep turn away from the field's wall when it is nearer than this."});
    s.add(&P::fenceDistance,
          {.key = "fence_distance",
           .unit = units::metre,
           .range = {0.1, 30},
           .shown = folded,
           .help = "The same for fences and obstacles. They balk at a gate much narrower than twice this."});
    s.add(&P::timeStep, {.key = "time_step",
                         .unit = units::second,
                         .range = {0.005, 0.5},
                         .shown = folded,
                         .restarts = true,
                         .meaning = Meaning::timeStep,
                         .help = "The length of one step."});
}

namespace {

class Pasture : public HerdModel {
public:
    explicit Pasture(const PastureSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.timeStep,
                .fixedTimeStep = false,
                .personalSpace = p_.personalSpace,
                .spacing = 0.55 * p_.personalSpace,
                .flightDistance = p_.dogRange / 2,
                .calmSpeed = p_.grazeSpeed / 2,
                .drivenSpeed = p_.fleeSpeed / 2 + p_.dogPace * p_.dogRun / 4,
                .fleeSpeed = p_.fleeSpeed + p_.dogPace * p_.dogRun,
                .needsShape = true};
    }
    StateColumns columns() const override {
        return {.fear = Written::withDogs, .escape = Written::withDogs, .own = PastureSettings::columnCount};
    }

    void prepare(HerdState& herd, std::size_t slot, Random& random) const override {
        using P = PastureSettings;
        herd.setOwn(P::paceColumn, slot, length(herd.velocity(slot)));
        for (const P::Column column : {P::surgeColumn, P::appetiteColumn, P::meanderColumn})
            herd.setOwn(column, slot, random.normal());
    }

    void advance(const View& view, HerdState& next) const override { advancePasture(p_, view, next); }

private:
    PastureSettings p_;
};

} // namespace

HerdModelEntry pastureModel() {
    return sheepModelEntry<Pasture, PastureSettings>(
        "pasture", "Drover's own sheep: they graze when left alone, and bunch and flee before a dog.");
}

} // namespace drover
