#pragma once

#include "core/space/shapes.h"
#include "core/world/drawn_path.h"
#include "core/world/herd_shape.h"
#include "core/world/herd_state.h"
#include "core/world/herd_traits.h"
#include "core/world/routes.h"

#include <optional>
#include <vector>

namespace drover {

enum class GoalKind : std::uint8_t { none, direction, point, pen, path };

struct GoalSettings {
    static constexpr std::string_view section = "goal";

    GoalKind kind = GoalKind::point;
    std::optional<Vec2> position;
    double direction = 90;
    double radius = 5;
    double share = 1;
    bool keep = false;
    Polyline path;
    double pull = 1;

    /// Whether a key such as "goal.radius" has any effect on this kind of goal.
    bool uses(std::string_view key) const;
    bool operator==(const GoalSettings&) const = default;
    static void describe(Schema<GoalSettings>& s);
};

/// Where the herd should go, and the way there. Every call takes the field that it was made for.
class Goal {
public:
    Goal() = default;
    /// Routes keep the herd's radius from barriers. A path needs two corners.
    Goal(const GoalSettings& settings, const Field& field, double herdRadius);
    /// On these `routes`, whose berth stands for the radius.
    Goal(const GoalSettings& settings, const Field& field, Routes routes);

    const GoalSettings& settings() const { return settings_; }
    const Routes& routes() const { return routes_; }
    bool exists() const { return settings_.kind != GoalKind::none; }
    /// The way for a herd at `centre`; it has no direction if there is no goal or no way.
    Leg legFrom(Vec2 centre, const Field& field) const;
    /// The unit direction that an animal on a drawn path should take.
    Vec2 flowAt(Vec2 point, Vec2 heading, const Field& field) const;

    /// Whether an animal has come to the end of a drawn path that is no circuit.
    bool isAtPathsEnd(Vec2 animal, const Field& field) const;
    /// Over the line, or in a pen. False for other goals, which only a herd as a whole can reach.
    bool hasArrived(Vec2 animal, const Field& field) const;
    bool keepsPenned() const { return settings_.kind == GoalKind::pen && settings_.keep; }
    /// Where a step ends: at `from`, if it would leave a pen that keeps its animals.
    Vec2 allowed(Vec2 from, Vec2 to, const Field& field) const {
        return keepsPenned() && hasArrived(from, field) && !hasArrived(to, field) ? from : to;
    }
    std::size_t arrivals(const HerdState& herd, const Field& field) const;
    bool isReached(const HerdState& herd, const HerdShape& shape, const HerdTraits& traits, const Field& field) const;

private:
    std::vector<Vec2> endsIn(const Field& field) const;

    GoalSettings settings_{.kind = GoalKind::none};
    Vec2 position_;
    Vec2 forward_;
    double herdRadius_ = 1;
    DrawnPath path_;
    Routes routes_;
    Routes::Destination destination_;
};

} // namespace drover
