#pragma once

#include "core/world/field.h"
#include "core/world/herd_shape.h"
#include "core/world/herd_traits.h"

namespace drover {

enum class GoalKind : std::uint8_t { none, point };

struct GoalSettings {
    static constexpr std::string_view section = "goal";

    GoalKind kind = GoalKind::point;
    std::optional<Vec2> position;
    double radius = 5;

    bool operator==(const GoalSettings&) const = default;
    static void describe(Schema<GoalSettings>& s);
};

/// Where the dogs should take the herd.
class Goal {
public:
    explicit Goal(const GoalSettings& settings) : settings_(settings) {}

    const GoalSettings& settings() const { return settings_; }
    bool exists() const { return settings_.kind != GoalKind::none; }
    /// The unit direction that a herd at `centre` should take; zero if there is no goal.
    Vec2 wayFrom(Vec2 centre, const Field& field) const;
    bool isReached(std::size_t count, const HerdShape& shape, const HerdTraits& traits, const Field& field) const;

private:
    GoalSettings settings_;
};

} // namespace drover
