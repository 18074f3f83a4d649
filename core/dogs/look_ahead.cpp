#include "core/dogs/footwork.h"
#include "core/dogs/planning.h"
#include "core/dogs/response.h"
#include "core/dogs/strategy_registry.h"

#include <algorithm>

namespace drover {

// NOLINTNEXTLINE(readability-function-size): a list of declarations
void LookAheadSettings::describe(Schema<LookAheadSettings>& s) {
    using L = LookAheadSettings;
    constexpr Shown folded = Shown::folded;
    s.add(&L::pace, paceParameter());
    s.add(&L::room, {.key = "room",
                     .label = "Room for the herd (its radii)",
                     .range = {0.1, 10},
                     .help = "A dog keeps at most this many of the herd's radii from the herd's edge. It goes nearer "
                             "to a herd that is slow to fear it."});
    s.add(&L::foresight, {.key = "foresight",
                          .label = "Plan ahead (herd radii)",
                          .range = {0.5, 30},
                          .search = Range{1.6, 3.6},
                          .help = "A dog plans for as long as the driven herd takes to walk this many of its radii."});
    s.add(&L::lineUp,
          {.key = "line_up",
           .label = "Line up for gates (herd radii)",
           .range = {0.3, 10},
           .shown = folded,
           .search = Range{0.7, 2},
           .help = "The herd's way keeps this many of its radii from fences, and so meets gates square on."});
    s.add(&L::berth, {.key = "berth",
                      .label = "Keeping off fences",
                      .range = {0, 100},
                      .shown = folded,
                      .search = Range{0.8, 8},
                      .help = "Weight of keeping the herd off fences and gateposts."});
    s.add(&L::straighten, {.key = "straighten",
                           .label = "Keeping on course",
                           .range = {0, 100},
                           .shown = folded,
                           .search = Range{2, 10},
                           .help = "Weight of keeping the herd headed along its way."});
    s.add(&L::calm, {.key = "calm",
                     .label = "Keeping the herd calm",
                     .range = {0, 100},
                     .shown = folded,
                     .search = Range{0.05, 1.2},
                     .help = "Weight of not making the herd run."});
    s.add(&L::huddle, {.key = "huddle",
                       .label = "Keeping the herd together",
                       .range = {0, 100},
                       .shown = folded,
                       .search = Range{0.3, 3},
                       .help = "Weight of keeping the herd's wings in."});
    s.add(&L::station, {.key = "station",
                        .label = "Staying behind",
                        .range = {0, 100},
                        .shown = folded,
                        .search = Range{2, 10},
                        .help = "Weight of having a dog behind the herd."});
    s.add(&L::leash, {.key = "leash",
                      .label = "Staying near",
                      .range = {0, 100},
                      .shown = folded,
                      .search = Range{0.1, 1.2},
                      .help = "Weight of staying near the herd, and on its side of a fence."});
    s.add(&L::focus, {.key = "focus",
                      .label = "Care for the hindmost",
                      .range = {0, 20},
                      .shown = folded,
                      .help = "How much more the hindmost animals count than those ahead."});
    s.add(&L::agility, {.key = "agility",
                        .label = "Expected turning",
                        .unit = units::factor,
                        .range = {0.05, 20},
                        .shown = folded,
                        .search = Range{0.5, 2},
                        .help = "How quickly a dog expects the herd to turn, as a multiple of what it has seen."});
    s.add(&L::patience,
          {.key = "patience",
           .label = "Wait for strays (herd radii walked)",
           .range = {0, 1000},
           .shown = folded,
           .help = "The herd is taken back to a few that are stranded behind a fence, after as long as it "
                   "takes to walk this many of its radii."});
    s.add(&L::tries, {.key = "tries",
                      .label = "Courses tried",
                      .range = {1, 1000},
                      .shown = folded,
                      .help = "How many courses a dog tries for each decision. More take longer."});
}

namespace {

/// How the drive has gone of late.
struct Headway {
    double haste = 1;       ///< the herd's speed, in walking speeds
    double mark = infinity; ///< the length of the way that the hindmost animal should get within next
    double stalledFor = 0;  ///< since it passed the last such mark
    double strandedFor = 0; ///< for which it has been one of a few behind a fence

    void update(const HerdSketch& herd, double walk, double radius, double planningStep) {
        haste = std::lerp(haste, std::clamp(herd.clumps[herd.flock].speed / walk, 0.25, 1.0), 0.1);
        const Clump& last = herd.clumps[0];
        stalledFor = last.place.left < mark ? 0 : stalledFor + planningStep;
        if (stalledFor == 0 || last.place.left > mark + 3 * radius) mark = last.place.left - radius;
        strandedFor = last.loneliness > 0 && !herd.seesFlock[0] ? strandedFor + planningStep : 0;
    }
};

struct Plan {
    std::vector<VelocityPlan> courses;
    std::uint64_t nextDecision = 0;
    Headway headway;
    std::optional<GroundMap> map;
    std::optional<GroundMap> wayBack;
    ResponseEstimator estimator;
};

/// A few animals behind a fence press towards the flock and heed no dog, so the flock is taken back to them.
GroundMap& wayBackTo(Vec2 few, const DogView& view, double radius, std::optional<GroundMap>& map) {
    const std::optional<Vec2> before = map ? map->goal().position : std::nullopt;
    if (map && before && length(*before - few) <= 2 * radius && view.field.isClear(*before, few)) return *map;
    return map.emplace(view.field, GoalSettings{.kind = GoalKind::point, .position = few}, radius, radius);
}

class LookAhead : public Strategy {
public:
    explicit LookAhead(const StrategyInput& input)
        : p_(readSettings<LookAheadSettings>(input.settings, input.scale)),
          limits_(readSettings<DogLimits>(input.settings, input.bodyScale)) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        auto& plan = view.memory.of<Plan>();
        if (plan.courses.size() != next.size() || view.step >= plan.nextDecision) {
            plan.courses.resize(next.size());
            const double planningStep = decide(view, plan);
            for (std::size_t d = 0; d < next.size(); ++d)
                next[d].target =
                    view.field.move(next[d].position, planningStep * (plan.courses[d][0] + plan.courses[d][1]));
        }
        for (std::size_t d = 0; d < next.size(); ++d) next[d].velocity = plan.courses[d][0];
    }

private:
    GroundMap& mapFor(const DogView& view, std::optional<GroundMap>& map) const {
        const double radius = 1.25 * view.estimate.packedRadius(view.headCount);
        if (map && std::abs(std::log(radius / map->radius())) <= 0.25 && map->goal() == view.goal.settings() &&
            map->berth() == p_.lineUp * map->radius())
            return *map;
        return map.emplace(view.field, view.goal.settings(), radius, p_.lineUp * radius);
    }

    /// Returns how long the decision holds.
    double decide(const DogView& view, Plan& plan) const {
        GroundMap& wayOn = mapFor(view, plan.map);
        const double radius = wayOn.radius();
        // A herd that keeps pace with its dogs must not lure them into a race.
        const double walk = std::min(view.estimate.drivenSpeed, limits_.topSpeed.value_or(infinity) / 5);
        const double radiusTime = radius / walk;
        const double horizon = 1.2 * p_.foresight * std::min(radiusTime, 5 * view.second);
        const double steps = std::clamp(std::round(horizon / stepsInAPlan / view.dt), 1.0, 1e3);
        const double planningStep = steps * view.dt;
        plan.nextDecision = view.step + static_cast<std::uint64_t>(steps);

        HerdSketch herd = HerdSketch::of(view, wayOn);
        if (herd.clumps.empty() || !view.goal.exists()) {
            std::ranges::fill(plan.courses, VelocityPlan());
            return planningStep;
        }
        plan.headway.update(herd, walk, radius, planningStep);
        plan.estimator.observe(view, wayOn, herd);
        Response response = plan.estimator.response();
        response.turnRate *= p_.agility;
        const bool turnsBack = plan.headway.strandedFor > p_.patience * radiusTime;
        GroundMap& map = turnsBack ? wayBackTo(herd.clumps[0].centre, view, radius, plan.wayBack) : wayOn;
        for (Clump& clump : herd.clumps) clump.place = map.at(clump.centre);
        for (VelocityPlan& course : plan.courses) std::ranges::copy(std::span(course).subspan(1), course.begin());
        improveCourses({.view = view,
                        .settings = p_,
                        .map = map,
                        .herd = herd,
                        .response = response,
                        .weights = weightsOf(herd, radius, turnsBack),
                        .planningStep = planningStep,
                        .topSpeed = std::min(p_.pace * view.estimate.fleeSpeed, limits_.topSpeed.value_or(infinity)),
                        .topAcceleration = limits_.topAcceleration.value_or(infinity),
                        .walk = walk,
                        .room = std::min(0.21 * response.reach, p_.room * radius),
                        .urgency = std::pow(plan.headway.haste, -1.3),
                        .impatience = std::clamp(plan.headway.stalledFor / (6 * radiusTime), 1.0, 4.0)},
                       plan.courses);
        return planningStep;
    }

    /// The hindmost count for most, and a few strays for nearly as much as many.
    std::vector<double> weightsOf(const HerdSketch& herd, double radius, bool turnsBack) const {
        double last = -infinity;
        for (const Clump& clump : herd.clumps) last = std::max(last, clump.place.left);
        std::vector<double> weights;
        double total = 0;
        for (const Clump& clump : herd.clumps) {
            const double ahead = (last - clump.place.left) / radius;
            const double weight = std::sqrt(clump.count) * (std::exp(-0.75 * p_.focus * ahead) + 0.02);
            total += weights.emplace_back(turnsBack && clump.loneliness > 0 ? 0 : weight);
        }
        for (double& weight : weights) weight /= total;
        return weights;
    }

    LookAheadSettings p_;
    DogLimits limits_;
};

} // namespace

/// Drover's own dog, for gates and pens: it tries courses on a sketch of the herd, and starts along the best.
StrategyEntry lookAheadStrategy() {
    return {"look-ahead",
            "For gates and pens: think ahead how the herd will answer, and take the course that gets it farthest.",
            {},
            parametersOf<LookAheadSettings>(),
            [](const StrategyInput& input) -> std::unique_ptr<Strategy> { return std::make_unique<LookAhead>(input); }};
}

} // namespace drover
