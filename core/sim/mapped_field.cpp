#include "core/sim/mapped_field.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/geo/earth.h"
#include "core/geo/outline_file.h"
#include "core/world/goal.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::array keysOfPoints{"herd.start",     "herd.positions", "dogs.start",
                                  "dogs.positions", "goal.position",  "goal.path"};

Vec2 toATenthOfAMillimetre(Vec2 metres) {
    return Vec2{std::round(1e4 * metres.x), std::round(1e4 * metres.y)} / 1e4;
}

double areaOf(const Outline& outline) {
    double twice = 0;
    for (const Segment& side : sidesOf(outline, true)) twice += cross(side.from, side.to);
    return std::abs(twice) / 2;
}

std::vector<Outline*> outlinesOf(MappedShapes& shapes) {
    std::vector<Outline*> all;
    for (MappedShapes::Polygon& polygon : shapes.polygons) {
        all.push_back(&polygon.outside);
        for (Outline& hole : polygon.holes) all.push_back(&hole);
    }
    for (Outline& line : shapes.lines) all.push_back(&line);
    return all;
}

/// Brings the shapes to metres from a little south-west of them, and gives the field that just holds them.
FieldSettings projectToAField(MappedShapes& shapes) {
    const std::vector<Outline*> outlines = outlinesOf(shapes);
    const auto boxAbout = [&](Vec2 origin) {
        Outline all;
        for (const Outline* outline : outlines)
            for (const Vec2 point : *outline) all.push_back(projected(point, origin));
        return Box::around(all);
    };
    const Vec2 first = outlines[0]->front();
    const Box rough = boxAbout(first);
    if (length(rough.size) > radiusOfASite / 2)
        throw Error(fmt::format("its shapes lie up to {} km apart, but a field can be only {} km across. Save only the "
                                "field that you need.",
                                rounded(length(rough.size) / 1000), radiusOfASite / 2000));
    const double margin = 0.03 * length(rough.size) + 1;
    const Vec2 corner = unprojected(rough.centre - rough.size / 2 - Vec2{margin, margin}, first);
    const Vec2 place = Vec2{std::floor(1e6 * corner.x), std::floor(1e6 * corner.y)} / 1e6;
    const auto [centre, size] = boxAbout(place);
    for (Outline* outline : outlines)
        for (Vec2& point : *outline) point = toATenthOfAMillimetre(projected(point, place));
    return {.boundary = Boundary::open,
            .width = std::ceil(centre.x + size.x / 2 + margin),
            .height = std::ceil(centre.y + size.y / 2 + margin),
            .place = place};
}

/// Well within one paddock: the herd, the dogs at one end, and the goal at the other.
void startWithin(const MappedShapes::Polygon& paddock, Settings& given) {
    FieldSettings alone{.boundary = Boundary::open, .arena = {Area{paddock.outside}}};
    for (const Outline& hole : paddock.holes) alone.obstacles.emplace_back(Area{hole});
    const Field field(alone);
    const Vec2 middle = field.nearestFree(pointInside(paddock.outside)).value_or(paddock.outside[0]);
    const Field roomy = field.narrowedBy(field.barriers().clearance({middle, middle}, length(field.bounds().size)) / 2);
    const auto near = [&](double share) {
        const Vec2 point = toATenthOfAMillimetre(
            roomy.nearestFree(field.bounds().centre + share * field.bounds().size).value_or(middle));
        return Pair{point.x, point.y};
    };
    given["dogs.start"] = near(-0.4);
    given["herd.start"] = near(-0.15);
    given["goal.position"] = near(0.3);
}

} // namespace

void takeOutline(Settings& given, const std::filesystem::path& file) {
    MappedShapes shapes = readMappedShapes(file, Layout::mostPoints);
    std::erase_if(given, [](const auto& setting) { return setting.first.starts_with("field."); });
    for (const char* key : keysOfPoints) given.erase(key);
    if (const GoalKind kind = readSettings<GoalSettings>(given).kind; kind == GoalKind::pen || kind == GoalKind::path)
        given["goal.kind"] = "point";
    naming(file, [&] {
        FieldSettings field = projectToAField(shapes);
        std::vector<MappedShapes::Polygon>& polygons = shapes.polygons;
        std::ranges::stable_sort(polygons, std::greater(), [](const auto& polygon) { return areaOf(polygon.outside); });
        const bool hasBoundary =
            !polygons.empty() && std::all_of(polygons.begin() + 1, polygons.end(), [&](const auto& other) {
                return encloses(polygons[0].outside, pointInside(other.outside));
            });
        for (const MappedShapes::Polygon& polygon : polygons) {
            for (const Outline& hole : polygon.holes) field.obstacles.emplace_back(Area{hole});
            if (hasBoundary && field.arena.empty())
                field.arena = {Area{polygon.outside}};
            else
                field.fences.emplace_back(Polyline{polygon.outside}).corners.push_back(polygon.outside[0]);
        }
        for (const Outline& line : shapes.lines) field.fences.push_back({line});
        Layout::of({}, field.obstacles, field.fences, {}, {}); // refuses too many now, with the file's name
        writeSettings(field, given);
        if (!polygons.empty()) startWithin(polygons[0], given);
    });
}

void findOutlineIn(const std::filesystem::path& folder, std::vector<Assignment>& assignments) {
    for (Assignment& one : assignments)
        if (auto* name = std::get_if<std::string>(&one.value); name != nullptr && one.key == "field.outline")
            if (std::error_code absent; is_directory(folder, absent)) *name = (folder / *name).string();
}

FieldSettings seenFrom(Vec2 place, FieldSettings field) {
    if (field.place == place) return field;
    const auto move = [&, own = field.place.value()](Vec2& point) {
        point = toATenthOfAMillimetre(projected(unprojected(point, own), place));
    };
    const auto moveArea = [&](Area& area) {
        area.corners = area.outline();
        std::ranges::for_each(area.corners, move);
    };
    if (field.boundary == Boundary::walls && field.arena.empty() && field.width && field.height)
        field.arena = {Area{{{}, {*field.width, *field.height}}}};
    for (std::vector<Obstacle>* shapes : {&field.arena, &field.obstacles})
        for (Obstacle& shape : *shapes)
            std::holds_alternative<Area>(shape) ? moveArea(std::get<Area>(shape))
                                                : move(std::get<Circle>(shape).centre);
    std::ranges::for_each(field.pens, moveArea);
    for (Polyline& fence : field.fences) std::ranges::for_each(fence.corners, move);
    for (Gate& gate : field.gates) move(gate.centre);
    field.boundary = Boundary::open;
    field.origin = {};
    field.place = place;
    return field;
}

Scenario onTheGroundOf(const Units& units, Scenario scenario) {
    const std::optional<Vec2> own = scenario.units().inFile.place();
    const std::optional<Vec2> place = units.inFile.place();
    if (!own || !place || own == place) return scenario;
    if (const double apart = length(projected(*own, *place)); apart > radiusOfASite)
        throw Error(fmt::format("The field lies {} km from the recording. Check that both are of one site, and that "
                                "neither has its longitude and its latitude the wrong way round.",
                                rounded(apart / 1000)));
    scenario.write(seenFrom(*place, readSettings<FieldSettings>(scenario.complete())));
    for (const char* key : keysOfPoints) scenario.unset(key);
    if (scenario.read<GoalSettings>().kind == GoalKind::path) scenario.unset("goal.kind");
    return scenario;
}

} // namespace drover
