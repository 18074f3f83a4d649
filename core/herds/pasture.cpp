#include "core/herds/pasture.h"

#include "core/herds/senses.h"

namespace drover {
namespace {

struct PastureSettings {
    static constexpr std::string_view section = "herd";

    double personalSpace = 1.1;
    double attraction = 1.8;
    double alignment = 3;
    double dogWeight = 6.4;
    double dogRange = 22;
    double fleeSpeed = 2.4;
    double grazeSpeed = 0.15;
    double grazeSpacing = 2.5;
    double repulsion = 5.4;
    double rejoin = 6;
    int mates = 13;
    double turnRate = 1.2;
    double speedTime = 2.4;
    double copy = 0.5;
    double catchUp = 0.4;
    double surge = 0.4;
    double surgeTime = 1.4;
    double wallDistance = 4;
    double fenceDistance = 1.5;
    double timeStep = 0.1;

    static void describe(Schema<PastureSettings>& s) {
        using P = PastureSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&P::personalSpace, {.key = "personal_space",
                                  .unit = "m",
                                  .range = {0.1, 5},
                                  .help = "Alert sheep nearer than this push apart (d_rep)."});
        s.add(&P::attraction, {.key = "attraction",
                               .unit = "1/m",
                               .range = {0, 10},
                               .help = "Pull towards the centre of its mates, per metre away (w_att)."});
        s.add(&P::alignment,
              {.key = "alignment", .range = {0, 20}, .help = "Weight of its mates' mean heading (w_ali)."});
        s.add(&P::dogWeight,
              {.key = "dog_repulsion", .range = {0, 30}, .help = "Weight of the push from a dog (w_dog)."});
        s.add(&P::dogRange,
              {.key = "dog_range",
               .unit = "m",
               .range = {1, 100},
               .help = "Fear falls by 1/e over this distance from a dog, and ends at three times it (R)."});
        s.add(&P::fleeSpeed, {.key = "flee_speed",
                              .unit = "m/s",
                              .range = {0.1, 10},
                              .help = "The speed wanted right beside a dog (v_flee)."});
        s.add(&P::grazeSpeed, {.key = "graze_speed",
                               .unit = "m/s",
                               .range = {0.01, 2},
                               .shown = folded,
                               .help = "The pace of a calm sheep between bites."});
        s.add(&P::grazeSpacing, {.key = "graze_spacing",
                                 .unit = "m",
                                 .range = {0.1, 20},
                                 .shown = folded,
                                 .help = "Calm sheep nearer than this drift apart."});
        s.add(&P::repulsion, {.key = "repulsion",
                              .range = {0, 30},
                              .shown = folded,
                              .help = "Weight of the push from a sheep that is too near (w_rep)."});
        s.add(&P::rejoin, {.key = "rejoin",
                           .range = {0, 30},
                           .shown = folded,
                           .help = "Weight of an alert sheep's pull back to the whole flock, from outside it."});
        s.add(&P::mates, {.key = "mates",
                          .range = {1, 50},
                          .shown = folded,
                          .help = "How many of its nearest neighbours a sheep attends to."});
        s.add(&P::turnRate, {.key = "turn_rate",
                             .unit = "1/s",
                             .range = {0.05, 10},
                             .shown = folded,
                             .help = "How fast the heading follows the sum of the pulls (k_turn)."});
        s.add(&P::speedTime, {.key = "speed_time",
                              .unit = "s",
                              .range = {0.1, 20},
                              .shown = folded,
                              .help = "How long the speed takes to follow the wanted speed (τ_v)."});
        s.add(&P::copy, {.key = "copy",
                         .label = "Copy speed",
                         .range = {0, 0.95},
                         .shown = folded,
                         .help = "The share of its wanted speed that a sheep takes from its mates."});
        s.add(&P::catchUp, {.key = "catch_up",
                            .unit = "1/s",
                            .range = {0, 3},
                            .shown = folded,
                            .help = "Extra speed for each metre that its mates are ahead (k_catch)."});
        s.add(&P::surge, {.key = "surge",
                          .range = {0, 1.5},
                          .shown = folded,
                          .help = "Spread of the logarithm of a sheep's speed about its own mean (σ_s)."});
        s.add(&P::surgeTime, {.key = "surge_time",
                              .unit = "s",
                              .range = {0.1, 20},
                              .shown = folded,
                              .help = "How long a surge or a lull lasts (τ)."});
        s.add(&P::wallDistance, {.key = "wall_distance",
                                 .unit = "m",
                                 .range = {0.1, 30},
                                 .shown = folded,
                                 .help = "Sheep turn away from the field's wall when it is nearer than this."});
        s.add(&P::fenceDistance,
              {.key = "fence_distance",
               .unit = "m",
               .range = {0.1, 30},
               .shown = folded,
               .help = "The same for fences and obstacles. They balk at a gate much narrower than twice this."});
        s.add(&P::timeStep, {.key = "time_step",
                             .unit = "s",
                             .range = {0.005, 0.5},
                             .shown = folded,
                             .restarts = true,
                             .help = "The length of one step."});
    }
};

constexpr double wallWeight = 12;      // at contact, it outweighs a dog
constexpr double alertFear = 0.1;      // with this much fear a sheep has stopped grazing
constexpr double calmAttraction = 0.1; // the share of the attraction that is left while grazing
constexpr double meanderWeight = 4;
constexpr double sightInDogRanges = 4;
constexpr double boutInSurges = 5; // a bout of walking or of biting lasts this many surge times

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
                .drivenSpeed = p_.fleeSpeed / 2,
                .fleeSpeed = p_.fleeSpeed};
    }

    std::size_t ownColumns() const override { return columnCount; }

    void prepare(HerdState& herd, std::size_t slot, Random& random) const override {
        herd.setOwn(speed, slot, length(herd.velocity(slot)));
        for (const Column column : {surge, appetite, meander}) herd.setOwn(column, slot, random.normal());
    }

    void advance(const View& view, HerdState& next) const override {
        const HerdState& herd = view.herd;
        const double turnShare = 1 - std::exp(-p_.turnRate * view.dt);
        const double speedShare = 1 - std::exp(-view.dt / p_.speedTime);
        const OrnsteinUhlenbeck quick(view.dt, p_.surgeTime);
        const OrnsteinUhlenbeck slow(view.dt, boutInSurges * p_.surgeTime);

        view.forEachAnimal([&](std::size_t i, std::vector<Neighbour>& nearest) {
            const Vec2 heading = herd.heading(i);
            const Threat threat = withMemory(view, i, threatTo(view, i), next);
            const double alert = std::min(1.0, threat.fear / alertFear);
            view.neighbours.nearest(i, static_cast<std::size_t>(p_.mates), nearest);
            const Mates mates = matesOf(herd, nearest, std::lerp(p_.grazeSpacing, p_.personalSpace, alert));

            const Vec2 social = std::lerp(calmAttraction, 1.0, alert) * p_.attraction * mates.centre +
                                alert * p_.rejoin * wayBack(view, i) + p_.alignment * mates.heading;
            const Vec2 walls = view.field.pushOfWalls(herd.position(i), p_.wallDistance) +
                               view.field.barriers().push(herd.position(i), p_.fenceDistance);
            const Vec2 pull = p_.repulsion * mates.repulsion + sociability(herd, i) * social +
                              p_.dogWeight * threat.fear * threat.away + wallWeight * walls +
                              (1 - alert) * meanderWeight * (heading + 0.3 * herd.own(meander, i) * leftOf(heading));
            const Vec2 newHeading = unit(turned(heading, turnShare * angleBetween(heading, unit(pull, heading))));

            const double grazing = herd.own(appetite, i) < 0 ? (1 - alert) * p_.grazeSpeed : 0;
            const double ownSpeed = p_.fleeSpeed * threat.fear + grazing;
            const double wanted = std::lerp(ownSpeed, nearest.empty() ? ownSpeed : mates.speed, p_.copy) +
                                  alert * p_.catchUp * dot(mates.centre, heading);
            const double newSpeed =
                std::lerp(herd.own(speed, i), std::clamp(wanted, 0.0, 2 * p_.fleeSpeed), speedShare);

            Random random = view.randomFor(i);
            const Vec2 kicks = random.normalPair();
            next.setOwn(speed, i, newSpeed);
            next.setOwn(surge, i, quick.next(herd.own(surge, i), kicks.x));
            next.setOwn(appetite, i, slow.next(herd.own(appetite, i), kicks.y));
            next.setOwn(meander, i, quick.next(herd.own(meander, i), random.normal()));

            next.setMotion(i, newHeading, newSpeed * std::exp(p_.surge * next.own(surge, i) - square(p_.surge) / 2));
        });
    }

private:
    /// The speed before surges (s), then three unit Ornstein–Uhlenbeck values.
    enum Column : std::uint8_t { speed, surge, appetite, meander, columnCount };

    struct Mates {
        Vec2 centre; ///< from the sheep (c)
        Vec2 heading;
        Vec2 repulsion;
        double speed = 0;
    };

    Threat threatTo(const View& view, std::size_t i) const {
        Threat threat;
        for (const Dog& dog : view.dogs) {
            const Vec2 away = view.field.offset(dog.position, view.herd.position(i));
            const double ranges = view.herd.boldness(i) * length(away) / p_.dogRange;
            const double fear = std::exp(-ranges) * std::clamp(3 - ranges, 0.0, 1.0);
            threat.fear = std::max(threat.fear, fear);
            threat.away += fear * unit(away);
        }
        threat.away = unit(threat.away);
        return threat;
    }

    /// Towards the flock's centre from the outer half of the disc that it would fill, while it is in sight. Mates alone
    /// let a large flock fall apart into groups of a dozen.
    Vec2 wayBack(const View& view, std::size_t i) const {
        const Vec2 toCentre = view.field.offset(view.herd.position(i), view.shape.centre);
        const double filled = 0.45 * p_.personalSpace * std::sqrt(static_cast<double>(view.herd.size()));
        if (!view.field.isClear(view.herd.position(i), view.shape.centre)) return {};
        const double outside = length(toCentre) - filled;
        const double inSight = std::clamp(sightInDogRanges - outside / p_.dogRange, 0.0, 1.0);
        return inSight * std::clamp(0.5 + outside / filled, 0.0, 1.5) * unit(toCentre);
    }

    static Mates matesOf(const HerdState& herd, std::span<const Neighbour> nearest, double space) {
        Mates mates;
        double weights = 0;
        for (const Neighbour& mate : nearest) weights += influence(herd, mate.slot);
        for (const Neighbour& mate : nearest) {
            const double share = influence(herd, mate.slot) / weights;
            mates.centre += share * mate.offset;
            mates.heading += share * herd.heading(mate.slot);
            mates.speed += share * herd.own(speed, mate.slot);
            if (mate.distanceSquared < space * space)
                mates.repulsion -= (1 - std::sqrt(mate.distanceSquared) / space) * unit(mate.offset);
        }
        return mates;
    }

    PastureSettings p_;
};

} // namespace

HerdModelEntry pastureModel() {
    return sheepModelEntry<Pasture, PastureSettings>(
        "pasture", "Drover's own sheep: they graze when left alone, and bunch and flee before a dog.");
}

} // namespace drover
