#include "core/dogs/look_ahead.h"

#include "core/dogs/footwork.h"
#include "core/dogs/planning.h"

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
                     .search = Range{0.4, 2},
                     .help = "A dog keeps this many of the herd's radii from the herd's edge."});
    s.add(&L::foresight, {.key = "foresight",
                          .label = "Plan ahead (herd radii)",
                          .range = {0.5, 30},
                          .search = Range{1.5, 5},
                          .help = "A dog plans for as long as the driven herd takes to walk this many of its radii."});
    s.add(&L::lineUp,
          {.key = "line_up",
           .label = "Line up for gates (herd radii)",
           .range = {0.3, 10},
           .shown = folded,
           .search = Range{1, 3},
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
                      .search = Range{0.2, 1.5},
                      .help = "Weight of staying near the herd, and on its side of a fence."});
    s.add(&L::focus, {.key = "focus",
                      .label = "Care for the hindmost",
                      .range = {0, 20},
                      .shown = folded,
                      .help = "How much more the hindmost animals count than those ahead."});
    s.add(&L::agility,
          {.key = "agility",
           .label = "Expected turning",
           .unit = units::factor,
           .range = {0.05, 20},
           .shown = folded,
           .search = Range{0.7, 3},
           .help = "How quickly a dog expects the herd to turn, as a multiple of what its model suggests."});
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

class LookAhead : public Strategy {
public:
    explicit LookAhead(const StrategyInput& input)
        : p_(readSettings<LookAheadSettings>(input.settings, input.scale)),
          limits_(readSettings<DogLimits>(input.settings, input.bodyScale)) {}

    void steer(const View& view, std::span<Dog> next) const override {
        if (courses_.size() != next.size() || view.step >= nextDecision_) {
            courses_.resize(next.size());
            const double beat = decide(view);
            for (std::size_t d = 0; d < next.size(); ++d)
                next[d].target = view.field.move(next[d].position, beat * (courses_[d][0] + courses_[d][1]));
        }
        for (std::size_t d = 0; d < next.size(); ++d) next[d].velocity = courses_[d][0];
    }

private:
    /// Returns how long the decision holds.
    double decide(const View& view) const {
        const double packed = view.traits.packedRadius(view.herd.size());
        if (!map_) radius_ = 0.7 * packed;
        if (!map_ || std::abs(std::log(radius_ / map_->radius())) > 0.25)
            map_.emplace(view.field, view.goal.settings(), radius_, p_.lineUp * radius_);
        const double radiusTime = map_->radius() / view.traits.drivenSpeed;
        const double steps = std::clamp(std::round(p_.foresight * radiusTime / beatsInAPlan / view.dt), 1.0, 1e3);
        const double beat = steps * view.dt;
        nextDecision_ = view.step + static_cast<std::uint64_t>(steps);

        std::vector<SketchedGroup> herd = sketchOf(view, *map_, p_.focus);
        if (herd.empty() || !view.goal.exists()) {
            std::ranges::fill(courses_, Course());
            return beat;
        }
        if (herd.size() == 1) radius_ = std::lerp(radius_, std::clamp(herd[0].radius, 0.3 * packed, 1.5 * packed), 0.1);
        const bool stranded = herd.size() > 1 && herd[0].loneliness > herd[1].loneliness &&
                              !view.field.isClear(herd[0].centre, herd[1].centre);
        strandedFor_ = stranded ? strandedFor_ + beat : 0;
        GroundMap& map = strandedFor_ > p_.patience * radiusTime ? turnBack(view, herd) : *map_;
        urgency_.resize(courses_.size(), 1);
        for (std::size_t d = 0; d < urgency_.size(); ++d)
            urgency_[d] =
                view.field.isClear(view.dogs[d].position, herd[0].centre) ? 1 : urgency_[d] + beat / radiusTime;
        for (Course& course : courses_) std::ranges::copy(std::span(course).subspan(1), course.begin());
        const double topSpeed = std::min(p_.pace * view.traits.fleeSpeed, limits_.topSpeed.value_or(infinity));
        improveCourses({view, p_, map, std::move(herd), beat, topSpeed, urgency_}, courses_);
        return beat;
    }

    /// A few animals behind a fence press towards the flock and heed no dog, so the flock is taken back to them.
    /// Leaves only the flock in `herd`, and returns its map.
    GroundMap& turnBack(const View& view, std::vector<SketchedGroup>& herd) const {
        const Vec2 few = herd[0].centre;
        const std::optional<Vec2> before = wayBack_ ? wayBack_->goal().position : std::nullopt;
        if (!before || length(*before - few) > 2 * radius_ || !view.field.isClear(*before, few))
            wayBack_.emplace(view.field, GoalSettings{.kind = GoalKind::point, .position = few}, map_->radius(),
                             map_->radius());
        herd = {herd[1]};
        herd[0].weight = 1;
        return wayBack_.value();
    }

    LookAheadSettings p_;
    DogLimits limits_;
    // What the dogs remember between steps:
    mutable std::vector<Course> courses_;
    mutable std::vector<double> urgency_;
    mutable std::uint64_t nextDecision_ = 0;
    mutable double radius_ = 1; ///< of the herd, when it was last together
    mutable double strandedFor_ = 0;
    mutable std::optional<GroundMap> map_;
    mutable std::optional<GroundMap> wayBack_;
};

} // namespace

StrategyEntry lookAheadStrategy() {
    return {"look-ahead",
            "For gates and pens: think ahead how the herd will answer, and take the course that gets it farthest.",
            {},
            parametersOf<LookAheadSettings>(),
            [](const StrategyInput& input) -> std::unique_ptr<Strategy> { return std::make_unique<LookAhead>(input); }};
}

} // namespace drover
