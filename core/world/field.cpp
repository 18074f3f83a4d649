#include "core/world/field.h"

#include "core/base/error.h"

namespace drover {
namespace {

constexpr double skinShare = 2e-5; // of the largest coordinate: some hundred times its rounding
constexpr int mostSlides = 3;

Vec2 inSinglePrecision(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

} // namespace

void FieldSettings::describe(Schema<FieldSettings>& s) {
    s.add(&FieldSettings::boundary, {.key = "boundary",
                                     .label = "Edges",
                                     .choices = {"walls", "open", "periodic"},
                                     .choiceLabels = {"walls", "open", "wrap around"},
                                     .restarts = true,
                                     .help = "What happens at the edge: a wall, nothing, or the opposite edge."});
    s.add(&FieldSettings::width, {.key = "width",
                                  .unit = units::metre,
                                  .range = {0.001, 100'000},
                                  .restarts = true,
                                  .help = "From west to east. If not given, it suits the size of the herd."});
    s.add(&FieldSettings::height, {.key = "height",
                                   .unit = units::metre,
                                   .range = {0.001, 100'000},
                                   .restarts = true,
                                   .help = "From south to north. If not given, it suits the size of the herd."});
    const auto addShapes = [&](auto member, const char* key, const char* help) {
        s.add(member, {.key = key,
                       .unit = units::metre,
                       .range = coordinateRange,
                       .shown = Shown::never,
                       .restarts = true,
                       .help = help});
    };
    addShapes(
        &FieldSettings::arena, "arena",
        "A wall round the animals, as of a tank: [x, y, radius], or its corners as [x, y, x, y, …]. Its holes are "
        "obstacles.");
    addShapes(&FieldSettings::obstacles, "obstacles",
              "Each is [x, y, radius], or the corners of an area as [x, y, x, y, …].");
    addShapes(&FieldSettings::fences, "fences", "Each is a line of posts, [x, y, x, y, …].");
    addShapes(&FieldSettings::pens, "pens",
              "Each is a fenced area: two opposite corners, or all of them, as [x, y, x, y, …].");
    addShapes(&FieldSettings::gates, "gates", "Each is [x, y, width], and opens any fence or pen at that point.");
    s.add(&FieldSettings::gateWidth, {.key = "gate_width",
                                      .label = "Every gate's width",
                                      .unit = units::metre,
                                      .range = {0.001, 100'000},
                                      .shown = Shown::folded,
                                      .restarts = true,
                                      .unset = "as drawn",
                                      .help = "Gives every gate this width. If not given, each has its own."});
    s.add(&FieldSettings::origin,
          {.key = "origin",
           .unit = units::metre,
           .range = {-1e15, 1e15},
           .shown = Shown::never,
           .restarts = true,
           .help = "Where the field's [0, 0] lies in a recording's coordinates, if those are large, as in UTM."});
    s.add(&FieldSettings::place,
          {.key = "place",
           .label = "Place on Earth",
           .unit = units::degree,
           .range = {-360, 360},
           .shown = Shown::never,
           .restarts = true,
           .help = "The longitude and the latitude of the field's [0, 0]. Its tracks then have lon and lat too."});
    s.add(&FieldSettings::outline,
          {.key = "outline",
           .shown = Shown::never,
           .restarts = true,
           .help = "A GeoJSON, KML or shapefile. Its polygons and lines become the field's boundary, obstacles and "
                   "fences, in place of those that it had, and give the field its place on Earth."});
}

Field::Field(const FieldSettings& settings)
    : boundary_(settings.boundary), size_{settings.width.value_or(1), settings.height.value_or(1)},
      layout_(Layout::of(settings.arena.empty() ? Outline() : outlineOf(settings.arena[0]), settings.obstacles,
                         settings.fences, settings.pens, settings.gates)),
      bounds_(settings.arena.empty() ? Box{size_ / 2, size_} : Box::around(layout_.arena)) {
    if (settings.arena.size() > 1) throw Error("field.arena has several shapes, but a field has only one arena.");
    for (Circle& gate : layout_.gates) gate.radius = settings.gateWidth.value_or(2 * gate.radius) / 2;
    const std::vector<Barrier> barriers = layout_.barriers();
    double farthest = length(bounds_.size);
    for (const Barrier& barrier : barriers)
        farthest = std::max({farthest, length(barrier.spine.from) + barrier.radius, length(barrier.spine.to)});
    barriers_ = Barriers(barriers, skinShare * farthest, period());
}

Field Field::narrowedBy(double room) const {
    std::vector<Barrier> barriers = layout_.barriers();
    for (Barrier& barrier : barriers) barrier.radius += room;
    Field narrowed = *this;
    narrowed.wallRoom_ = std::min({room, size_.x / 3, size_.y / 3});
    narrowed.barriers_ = Barriers(barriers, barriers_.skin(), period());
    return narrowed;
}

Segment Field::line(Vec2 from, Vec2 to) const {
    const Vec2 start = wrapped(from, period());
    return {start, start + offset(from, to)};
}

bool Field::isWithinWalls(Vec2 point) const {
    if (!layout_.arena.empty() && !encloses(layout_.arena, point)) return false;
    return boundary_ != Boundary::walls || (point.x >= 0 && point.x <= size_.x && point.y >= 0 && point.y <= size_.y);
}

bool Field::isFree(Vec2 point) const {
    point = wrapped(point, period());
    if (!isWithinWalls(point) || barriers_.clearance({point, point}, barriers_.skin()) < barriers_.skin()) return false;
    // An obstacle astride the edge of a periodic field comes in again on the other side.
    const int images = boundary_ == Boundary::periodic ? 1 : 0;
    for (int up = -images; up <= images; ++up)
        for (int right = -images; right <= images; ++right)
            if (layout_.isInObstacle(point + Vec2{right * size_.x, up * size_.y})) return false;
    return true;
}

std::optional<Vec2> Field::nearestFree(Vec2 point) const {
    constexpr int bearings = 24;
    if (isFree(point)) return point;
    for (int ring = 0; ring <= 40; ++ring)
        for (int i = 0; i < bearings; ++i)
            if (const Vec2 tried =
                    point + std::exp2(-10 + ring / 4.0) * length(bounds_.size) * direction(twoPi * i / bearings);
                isFree(tried))
                return tried;
    return std::nullopt;
}

std::array<Wall, 2> Field::wallsNear(Vec2 point, double reach) const {
    std::vector<Wall> walls;
    barriers_.addWalls(point, reach, walls);
    if (boundary_ == Boundary::walls)
        for (const Wall& side :
             {Wall{{1, 0}, point.x}, {{0, 1}, point.y}, {{-1, 0}, size_.x - point.x}, {{0, -1}, size_.y - point.y}})
            if (side.gap < reach) walls.push_back(side);
    std::array<Wall, 2> nearest;
    for (const Wall& wall : walls)
        if (wall.gap < nearest[0].gap) nearest[0] = wall;
    for (const Wall& wall : walls)
        if (wall.gap < nearest[1].gap && wall.isFaced && dot(wall.normal, nearest[0].normal) < 0.5) nearest[1] = wall;
    return nearest;
}

Vec2 Field::pushOfWalls(Vec2 point, double reach) const {
    if (boundary_ != Boundary::walls) return {};
    const auto strength = [reach](double distance) { return std::max(0.0, 1 - distance / reach); };
    return {strength(point.x) - strength(size_.x - point.x), strength(point.y) - strength(size_.y - point.y)};
}

Vec2 Field::withinWalls(Vec2 point) const {
    if (boundary_ != Boundary::walls) return point;
    const Vec2 corner = (1 - 1e-6) * size_; // still inside after rounding
    return {std::clamp(point.x, wallRoom_, corner.x - wallRoom_), std::clamp(point.y, wallRoom_, corner.y - wallRoom_)};
}

Vec2 Field::move(Vec2 from, Vec2 step) const {
    Vec2 to = withinWalls(from + step);
    if (!isBare()) {
        Segment path = line(from, to);
        for (int slides = 0; slides <= mostSlides && barriers_.blocks(path); ++slides)
            path = line(from, slides < mostSlides ? withinWalls(barriers_.deflected(path)) : from);
        to = path.to;
    }
    const Vec2 inside = inSinglePrecision(wrapped(to, period()));
    if (boundary_ != Boundary::periodic) return inside;
    return {inside.x < size_.x ? inside.x : 0, inside.y < size_.y ? inside.y : 0};
}

} // namespace drover
