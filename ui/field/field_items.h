#pragma once

#include "core/sim/scenario.h"
#include "core/space/geometry.h"

#include <optional>
#include <string>
#include <vector>

namespace drover {

/// An outline to show while the user edits: a thing in the field, or one that is being drawn.
struct Shape {
    Outline corners;
    bool closed = false;
    double radius = 0; ///< if there is one corner
};

/// Something in a scenario that can be moved or deleted in the view.
struct FieldItem {
    std::string key;
    std::optional<std::size_t> row;    ///< none if it is the whole setting
    std::optional<std::size_t> corner; ///< none if it is taken as a whole
    Shape shape;

    /// Its shape after `shift`.
    Shape moved(Vec2 shift) const;
};

std::vector<FieldItem> itemsOf(const Scenario& scenario);
/// The item at `point`, or its corner there. Small things come before the large ones that they stand on.
std::optional<FieldItem> itemAt(const Scenario& scenario, Vec2 point, double tolerance);

// Each of these keeps the field's size, which might otherwise follow the number of animals.

/// A fence or a pen takes its gates along.
void moveItem(Scenario& scenario, const FieldItem& item, Vec2 shift);
void removeItem(Scenario& scenario, const FieldItem& item);
/// Adds a row to field.obstacles or field.fences, or an animal to herd.positions or dogs.positions.
void addItem(Scenario& scenario, const std::string& key, const Shape& shape);
/// In place of any other. A start or a goal that it would shut out moves inside.
void setArena(Scenario& scenario, const Shape& shape);
/// An end within `tolerance` of a wall is joined to it. A fence that would shut the herd off from its goal gets a gate.
/// Returns whether it did.
bool addFence(Scenario& scenario, Outline posts, double tolerance);
/// With a gate in the side that faces the herd. The pen becomes the goal.
void addPen(Scenario& scenario, const Outline& corners);
/// In the nearest fence or pen; a `width` of 0 suits the herd. Throws Error if there is none within `tolerance`.
void addGate(Scenario& scenario, Vec2 point, double width, double tolerance);
enum class PathFate : std::uint8_t { asDrawn, ledRound, cutShort };
/// Where it meets a fence or an obstacle it is led round, and it ends where there is no way round.
PathFate setPath(Scenario& scenario, const Outline& corners);
/// A point at `from`, or else a direction with its finishing line through `to`.
void setGoal(Scenario& scenario, Vec2 from, std::optional<Vec2> to);

} // namespace drover
