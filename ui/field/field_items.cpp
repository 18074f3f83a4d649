#include "ui/field/field_items.h"

#include "core/base/error.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/scenario_settings.h"
#include "core/space/shapes.h"
#include "core/world/goal.h"
#include "core/world/routes.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace drover {

namespace {

constexpr double gateInPersonalSpaces = 7;

/// Few decimals keep a saved scenario readable. A tank needs more than a farm.
double tidy(double value) {
    const double parts = std::abs(value) < 3 ? 1e4 : 100;
    return std::round(parts * value) / parts;
}
Pair pairOf(Vec2 point) {
    return {tidy(point.x), tidy(point.y)};
}

Shape drawn(Vec2 point) {
    return {{point}};
}
Shape drawn(const Polyline& fence) {
    return {fence.corners};
}
Shape drawn(const Area& area) {
    return {area.outline(), true};
}
Shape drawn(const Gate& gate) {
    return {{gate.centre}, false, gate.width / 2};
}
Shape drawn(const Obstacle& obstacle) {
    const auto* round = std::get_if<Circle>(&obstacle);
    return round != nullptr ? Shape{{round->centre}, false, round->radius} : drawn(std::get<Area>(obstacle));
}

template <class Item>
Item itemOf(const Shape& shape) {
    if constexpr (std::is_same_v<Item, Vec2>)
        return shape.corners[0];
    else if constexpr (std::is_same_v<Item, Gate>)
        return {shape.corners[0], 2 * shape.radius};
    else if constexpr (std::is_same_v<Item, Obstacle>)
        return shape.corners.size() == 1 ? Item(Circle{shape.corners[0], shape.radius}) : Item(Area{shape.corners});
    else
        return {shape.corners};
}

/// A setting that lists things in the field.
struct ItemList {
    std::string_view key;
    Shape (*shapeOf)(std::span<const double> row);
    std::vector<double> (*rowOf)(const Shape&);
    bool hasGates = false;
    bool holdsAnimals = false;
};

template <class Item>
ItemList listOf(std::string_view key) {
    return {.key = key,
            .shapeOf = [](std::span<const double> row) { return drawn(RowShape<Item>::read(row)); },
            .rowOf =
                [](const Shape& shape) {
                    std::vector<double> row = RowShape<Item>::write(itemOf<Item>(shape));
                    std::ranges::transform(row, row.begin(), tidy);
                    return row;
                },
            .hasGates = std::is_same_v<Item, Polyline> || std::is_same_v<Item, Area>,
            .holdsAnimals = std::is_same_v<Item, Vec2>};
}

const ItemList& listAt(std::string_view key) {
    static const std::vector lists{listOf<Vec2>("dogs.positions"),      listOf<Vec2>("herd.positions"),
                                   listOf<Gate>("field.gates"),         listOf<Polyline>("field.fences"),
                                   listOf<Obstacle>("field.obstacles"), listOf<Area>("field.pens"),
                                   listOf<Obstacle>("field.arena")};
    return lists.at(static_cast<std::size_t>(std::ranges::find(lists, key, &ItemList::key) - lists.begin()));
}

Rows rowsOf(const Scenario& scenario, const std::string& key) {
    return std::get<Rows>(scenario.complete().at(key));
}

void pinField(Scenario& scenario) {
    const auto field = readSettings<FieldSettings>(scenario.complete());
    scenario.write(field);
}

double distanceToEdge(const Shape& shape, Vec2 point) {
    double least = std::abs(length(point - shape.corners[0]) - shape.radius);
    for (const Segment& side : sidesOf(shape.corners, shape.closed)) least = std::min(least, side.distanceTo(point));
    return least;
}

/// Moves the gates of a fence or a pen onto its new shape, or drops them if there is none.
void takeGatesAlong(Scenario& scenario, const FieldItem& item, const std::optional<Shape>& after) {
    if (!listAt(item.key).hasGates) return;
    const std::vector<Segment> sides = sidesOf(item.shape.corners, item.shape.closed);
    Rows gates;
    for (const auto& row : rowsOf(scenario, "field.gates")) {
        Shape gate = listAt("field.gates").shapeOf(row);
        const auto side =
            std::ranges::min_element(sides, {}, [&](const Segment& one) { return one.distanceTo(gate.corners[0]); });
        if (side->distanceTo(gate.corners[0]) < gate.radius) {
            if (!after) continue;
            const Segment moved =
                sidesOf(after->corners, after->closed)[static_cast<std::size_t>(side - sides.begin())];
            const double share =
                length(side->nearestTo(gate.corners[0]) - side->from) / std::max(length(side->to - side->from), 1e-9);
            gate.corners[0] = moved.from + share * (moved.to - moved.from);
        }
        gates.push_back(listAt("field.gates").rowOf(gate));
    }
    scenario.set("field.gates", gates);
}

/// "herd.count" for "herd.positions" or "herd.start".
std::string countKeyOf(const std::string& key) {
    return key.substr(0, key.find('.')) + ".count";
}

void changeCount(Scenario& scenario, const std::string& key, std::int64_t change) {
    if (listAt(key).holdsAnimals)
        scenario.set(countKeyOf(key), std::get<std::int64_t>(scenario.complete().at(countKeyOf(key))) + change);
}

/// The corners of the shortest way, and its end; none if there is no way.
Outline wayRound(const Field& field, const Routes& routes, Vec2 from, Vec2 to) {
    const Routes::Destination destination = routes.to(field, {to});
    Outline way;
    while (way.size() < Layout::mostCorners) {
        const Leg leg = routes.from(field, from, destination);
        if (std::isinf(leg.length)) break;
        from += leg.offset;
        way.push_back({tidy(from.x), tidy(from.y)});
        if (leg.onward == Vec2{}) return way;
    }
    return {};
}

} // namespace

Shape FieldItem::moved(Vec2 shift) const {
    Shape result = shape;
    for (std::size_t i = 0; i < result.corners.size(); ++i)
        if (!corner || *corner == i) result.corners[i] += shift;
    return result;
}

std::vector<FieldItem> itemsOf(const Scenario& scenario) {
    const Settings settings = scenario.complete();
    const auto herd = readSettings<HerdSettings>(settings);
    const auto dogs = readSettings<DogSettings>(settings);
    const auto goal = readSettings<GoalSettings>(settings);
    std::vector<FieldItem> items;
    const auto addRows = [&](const std::string& key, std::size_t most = SIZE_MAX) {
        const Rows& rows = std::get<Rows>(settings.at(key));
        for (std::size_t row = 0; row < std::min(most, rows.size()); ++row)
            items.push_back({key, row, {}, listAt(key).shapeOf(rows[row])});
    };
    addRows("dogs.positions", static_cast<std::size_t>(dogs.count));
    addRows("herd.positions", static_cast<std::size_t>(herd.count));
    if (std::cmp_less(dogs.positions.size(), dogs.count))
        items.push_back({.key = "dogs.start", .shape = {{*dogs.start}}});
    for (const char* key : {"field.gates", "field.fences", "field.obstacles"}) addRows(key);
    if (goal.uses("goal.position"))
        items.push_back(
            {.key = "goal.position", .shape = {{*goal.position}, false, goal.uses("goal.radius") ? goal.radius : 0}});
    if (std::cmp_less(herd.positions.size(), herd.count) && herd.placement != Placement::field)
        items.push_back({.key = "herd.start", .shape = {{*herd.start}, false, *herd.startRadius}});
    if (goal.uses("goal.path")) items.push_back({.key = "goal.path", .shape = {goal.path.corners}});
    addRows("field.pens");
    addRows("field.arena");
    return items;
}

std::optional<FieldItem> itemAt(const Scenario& scenario, Vec2 point, double tolerance) {
    for (FieldItem& item : itemsOf(scenario)) {
        const Outline& corners = item.shape.corners;
        const bool covers =
            item.shape.closed ? encloses(corners, point) : length(point - corners[0]) < item.shape.radius;
        // An arena is taken by its wall, as all else stands within it.
        if (distanceToEdge(item.shape, point) > tolerance && (!covers || item.key == "field.arena")) continue;
        for (std::size_t i = 0; i < corners.size() && corners.size() > 1 && item.row; ++i)
            if (length(corners[i] - point) <= tolerance) item.corner = i;
        return item;
    }
    return std::nullopt;
}

void moveItem(Scenario& scenario, const FieldItem& item, Vec2 shift) {
    pinField(scenario);
    const Shape shape = item.moved(shift);
    if (item.key == "goal.path") {
        setPath(scenario, shape.corners);
    } else if (!item.row) {
        scenario.set(item.key, pairOf(shape.corners[0]));
    } else {
        takeGatesAlong(scenario, item, shape);
        Rows rows = rowsOf(scenario, item.key);
        rows[*item.row] = listAt(item.key).rowOf(shape);
        scenario.set(item.key, rows);
    }
}

void removeItem(Scenario& scenario, const FieldItem& item) {
    pinField(scenario);
    if (item.key.starts_with("goal.")) {
        scenario.set("goal.kind", "none");
    } else if (!item.row) {
        const std::size_t placed =
            rowsOf(scenario, item.key == "herd.start" ? "herd.positions" : "dogs.positions").size();
        scenario.set(countKeyOf(item.key), static_cast<std::int64_t>(placed));
    } else {
        takeGatesAlong(scenario, item, std::nullopt);
        Rows rows = rowsOf(scenario, item.key);
        rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(*item.row));
        scenario.set(item.key, rows);
        changeCount(scenario, item.key, -1);
        if (item.key == "field.pens" && rows.empty() && scenario.read<GoalSettings>().kind == GoalKind::pen)
            scenario.set("goal.kind", "none");
    }
}

void addItem(Scenario& scenario, const std::string& key, const Shape& shape) {
    pinField(scenario);
    Rows rows = rowsOf(scenario, key);
    if (listAt(key).holdsAnimals) // those beyond the count are not on view, and must not take the new one's place
        rows.resize(std::min(
            rows.size(), static_cast<std::size_t>(std::get<std::int64_t>(scenario.complete().at(countKeyOf(key))))));
    rows.push_back(listAt(key).rowOf(shape));
    scenario.set(key, rows);
    changeCount(scenario, key, 1);
}

void setArena(Scenario& scenario, const Shape& shape) {
    pinField(scenario);
    scenario.set("field.arena", Rows{listAt("field.arena").rowOf(shape)});
    const Field field(scenario.read<FieldSettings>());
    for (const char* key : {"herd.start", "dogs.start", "goal.position"})
        if (const auto given = scenario.given().find(key);
            given != scenario.given().end() &&
            !field.isFree({std::get<Pair>(given->second)[0], std::get<Pair>(given->second)[1]}))
            scenario.unset(key);
}

void addPen(Scenario& scenario, const Outline& corners) {
    addItem(scenario, "field.pens", {corners, true});
    const Vec2 herd = *readSettings<HerdSettings>(scenario.complete()).start;
    const auto middleOf = [](const Segment& side) { return (side.from + side.to) / 2; };
    const Segment side =
        std::ranges::min(sidesOf(corners, true), {}, [&](const Segment& one) { return length(middleOf(one) - herd); });
    const double width =
        std::min(gateInPersonalSpaces * scenario.traits().personalSpace, 0.8 * length(side.to - side.from));
    addItem(scenario, "field.gates", {{middleOf(side)}, false, width / 2});
    scenario.set("goal.kind", "pen");
}

bool addFence(Scenario& scenario, Outline posts, double tolerance) {
    if (const auto field = readSettings<FieldSettings>(scenario.complete()); field.boundary == Boundary::walls) {
        const auto joined = [tolerance](double place, double farWall) {
            if (std::abs(place) < tolerance) return 0.0;
            return std::abs(place - farWall) < tolerance ? farWall : place;
        };
        for (Vec2* end : {&posts.front(), &posts.back()})
            *end = {joined(end->x, field.width.value()), joined(end->y, field.height.value())};
    }
    const auto works = [](const Scenario& tried) {
        try {
            checkScenario(tried);
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    addItem(scenario, "field.fences", {posts});
    if (works(scenario)) return false;
    for (const Segment& side : sidesOf(posts, false)) {
        Scenario opened = scenario;
        addGate(opened, (side.from + side.to) / 2, 0, infinity);
        if (!works(opened)) continue;
        scenario = opened;
        return true;
    }
    return false;
}

void addGate(Scenario& scenario, Vec2 point, double width, double tolerance) {
    const std::vector<Segment> rails = Field(readSettings<FieldSettings>(scenario.complete())).layout().rails();
    const auto rail = std::ranges::min_element(rails, {}, [&](const Segment& one) { return one.distanceTo(point); });
    if (rail == rails.end() || rail->distanceTo(point) > tolerance)
        throw Error("A gate opens a fence or a pen. Click on one.");
    if (width == 0) width = gateInPersonalSpaces * scenario.traits().personalSpace;
    addItem(scenario, "field.gates", {{rail->nearestTo(point)}, false, width / 2});
}

PathFate setPath(Scenario& scenario, const Outline& corners) {
    pinField(scenario);
    const Field field(readSettings<FieldSettings>(scenario.complete()));
    const Routes routes(field, scenario.traits().personalSpace);
    Outline path;
    bool ledRound = false;
    bool reachesItsEnd = false;
    for (const Vec2 drawn : corners) {
        Outline way{{tidy(drawn.x), tidy(drawn.y)}};
        if (!field.isFree(way[0]))
            way.clear();
        else if (!path.empty() && field.barriers().clearance({path.back(), way[0]}, 1) <= 0)
            way = wayRound(field, routes, path.back(), way[0]);
        path.insert(path.end(), way.begin(), way.end());
        ledRound = ledRound || way.size() > 1;
        reachesItsEnd = !way.empty();
    }
    if (path.size() < 2) throw Error("This path starts at a fence or in an obstacle. Draw it on open ground.");
    Rows rows;
    for (const Vec2 corner : path) rows.push_back({corner.x, corner.y});
    scenario.assign({{"goal.path", rows}, {"goal.kind", "path"}});
    if (!reachesItsEnd) return PathFate::cutShort;
    return ledRound ? PathFate::ledRound : PathFate::asDrawn;
}

void setGoal(Scenario& scenario, Vec2 from, std::optional<Vec2> to) {
    pinField(scenario);
    scenario.assign({{"goal.kind", to ? "direction" : "point"}, {"goal.position", pairOf(to.value_or(from))}});
    if (to) scenario.set("goal.direction", std::round(toDegrees(angleBetween({1, 0}, *to - from))));
}

} // namespace drover
