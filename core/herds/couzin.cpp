#include "core/herds/herd_registry.h"
#include "core/herds/senses.h"

#include <utility>

namespace drover {

namespace {

struct CouzinSettings {
    static constexpr std::string_view section = "herd";

    int informed = 5;
    double preference = 0.5;
    double personalSpace = 1;
    double range = 6;
    double speed = 1;
    double turnRate = 2;
    double error = 0.01;
    double flightZone = 8;
    double step = 0.2;

    static void describe(Schema<CouzinSettings>& s) {
        using C = CouzinSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&C::informed, {.key = "informed",
                             .range = {0, 1e6},
                             .help = "How many animals know the way to the goal; with no goal, they prefer east."});
        s.add(&C::preference,
              {.key = "preference", .range = {0, 2}, .help = "Weight of that way against their neighbours (ω)."});
        s.add(&C::personalSpace, {.key = "personal_space",
                                  .unit = units::metre,
                                  .range = {0.1, 10},
                                  .help = "Avoiding an animal nearer than this comes first (α)."});
        s.add(&C::range, {.key = "range",
                          .unit = units::metre,
                          .range = {0.5, 50},
                          .help = "Animals within this attract and align (ρ)."});
        s.add(&C::speed, {.key = "speed",
                          .unit = units::metrePerSecond,
                          .range = {0.05, 10},
                          .shown = folded,
                          .help = "The speed of every animal."});
        s.add(&C::turnRate, {.key = "turn_rate",
                             .unit = units::radianPerSecond,
                             .range = {0.1, 20},
                             .shown = folded,
                             .help = "The fastest turn (θ)."});
        s.add(&C::error, {.key = "error",
                          .unit = units::radian,
                          .range = {0, 2},
                          .shown = folded,
                          .help = "The standard deviation of the heading error."});
        s.add(&C::flightZone, {.key = "flight_zone",
                               .unit = units::metre,
                               .range = {1, 100},
                               .shown = folded,
                               .help = "Not in the paper: animals turn from a dog nearer than this."});
        s.add(&C::step, fixedStepParameter());
    }
};

class Couzin : public HerdModel {
public:
    explicit Couzin(const CouzinSettings& settings) : p_(settings) {}

    HerdTraits traits() const override {
        return {.timeStep = p_.step,
                .personalSpace = p_.personalSpace,
                .spacing = 0.9 * p_.personalSpace,
                .flightDistance = p_.flightZone,
                .calmSpeed = p_.speed,
                .drivenSpeed = p_.speed,
                .fleeSpeed = p_.speed};
    }
    StateColumns columns() const override { return {.fear = Written::never, .escape = Written::never}; }

    void advance(const View& view, HerdState& next) const override {
        const HerdState& herd = view.herd;
        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& /*scratch*/) {
            Vec2 wanted = social(view, i);
            // The preference also acts during avoidance; without that, the published accuracy is far out of reach.
            if (std::cmp_less(herd.id(i), p_.informed))
                wanted +=
                    p_.preference *
                    (view.goal.exists() ? unit(view.goal.legFrom(herd.position(i), view.field).offset) : Vec2{1, 0});
            wanted += senseDogs(view, i, p_.flightZone, next).away +
                      3 * view.field.push(herd.position(i), 2 * p_.personalSpace);
            wanted = turned(wanted, p_.error * view.randomFor(i).normal());
            next.setMotion(i, turnedTowards(herd.heading(i), wanted, p_.turnRate * view.dt), p_.speed);
        });
    }

private:
    Vec2 social(const View& view, std::size_t i) const {
        if (const std::optional<Vec2> away = awayFromCrowd(view, i, p_.personalSpace)) return *away;
        Vec2 sum = view.herd.heading(i);
        view.neighbours.forEachWithin(
            i, p_.range, [&](const Neighbour& other) { sum += unit(other.offset) + view.herd.heading(other.slot); });
        return unit(sum);
    }

    CouzinSettings p_;
};

} // namespace

/// Couzin et al. 2005, Nature 433, 513: a few informed animals lead a group.
HerdModelEntry couzinModel() {
    HerdModelEntry entry = herdModelEntry<Couzin, CouzinSettings>(
        "couzin", "A moving group that a few informed animals lead without signals (Couzin 2005).",
        "Couzin et al. 2005, Nature 433, 513.");
    entry.ofAnyAnimal = true;
    return entry;
}

} // namespace drover
