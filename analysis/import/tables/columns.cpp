#include "analysis/import/tables/columns.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace drover {
namespace {

struct UsualNames {
    std::string_view key;
    std::string_view names; ///< the likeliest first
};

/// In the order of Column.
constexpr std::array<UsualNames, static_cast<std::size_t>(Column::count)> usualNames{{
    {"trial", "trial trialid"},
    {"clip", "clip clipid"},
    {"frame", "frame frameid frameidx frameindex framenumber frameno framenum frames imagenumber tick ticks step"},
    {"t", "t time timestamp seconds datetime timeutc utc trialtime recordingtime elapsedtime gpstime fixtime "
          "acquisitiontime"},
    {"id", "id trackid track individual individualid animal animalid particle sheepid sheep agent agentid who "
           "trackerid objectid tag tagid collar collarid fish fishid name trackingid instanceid objid identity "
           "individuals instancename ind"},
    {"role", "role"},
    {"x", "x posx positionx xpos xposition centroidx xcentroid centerx centrex xcenter xcor xcoord xbody easting "
          "xcentre xcenterpoint cx xc"},
    {"y", "y posy positiony ypos yposition centroidy ycentroid centery centrey ycenter ycor ycoord ybody northing "
          "ycentre ycenterpoint cy yc"},
    {"vx", "vx velx velocityx xvel xvelocity u"},
    {"vy", "vy vely velocityy yvel yvelocity v"},
    {"length_unit", "lengthunit"},
    {"density", "density"},
    {"filled", "filled interpolated isinterpolated generated"},
    {"period_x", "periodx"},
    {"period_y", "periody"},
    {"source", "source"},
    {"date", "date day"},
    {"lon", "lon longitude long lng locationlong"},
    {"lat", "lat latitude locationlat"},
    {"speed", "speed"},
    {"heading", "heading direction bearing course"},
    {"confidence", "confidence conf likelihood score"},
    {"class", "class label species category classname classid cls"},
    {"axis", "axis bodyaxis"},
    {"facing", "facing"},
    {"length", "length bodylength"},
    {"width", "width bodywidth w"},
    {"height", "height h"},
    {"left", "xmin minx left xtl tlx topleftx xtopleft xleft leftx bboxx boxx bbx x0 x1"},
    {"top", "ymin miny top ytl tly toplefty ytopleft ytop topy bboxy boxy bby y0 y1"},
    {"right", "xmax maxx right xbr brx bottomrightx xbottomright xright rightx x3 x2 x1"},
    {"bottom", "ymax maxy bottom ybr bry bottomrighty ybottomright ybottom bottomy y3 y2 y1"},
    {"lost", "lost islost"},
    {"part", "keypoint keypoints bodypart bodyparts"},
    {"condition", "condition treatment"},
    {"zone", ""},
    {"state", ""}, // see ColumnMap::ofStates
}};

std::string lettersAndDigits(std::string_view text) {
    std::string name = lowered(text);
    std::erase_if(name, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return name;
}

/// "xmin" for "bboxxmin". A bare "bboxx" stays, since that is a corner and not a position.
std::string_view withoutBoxPrefix(std::string_view name) {
    for (const std::string_view prefix : {"boundingbox", "bbox", "box", "bb", "rect"})
        if (name.starts_with(prefix) && !isAmong(name.substr(prefix.size()), "x y t id u v name"))
            return name.substr(prefix.size());
    return name;
}

/// Where the unit starts in "x (cm)", "x [cm]", "x/cm" or "x_cm".
std::size_t unitStart(std::string_view cell) {
    // After a coordinate, "min" is the side of a box and not minutes.
    const auto followsAxis = [&](std::size_t end) {
        const std::string stem = lettersAndDigits(cell.substr(0, end));
        return stem.ends_with('x') || stem.ends_with('y');
    };
    if (const std::size_t mark = cell.find_first_of("([/"); mark != std::string_view::npos && mark > 0)
        return followsAxis(mark) && isAmong(lettersAndDigits(cell.substr(mark)), "min max center centre") ? cell.size()
                                                                                                          : mark;
    const std::size_t gap = cell.find_last_of("_ .");
    if (gap == std::string_view::npos || gap == 0) return cell.size();
    const std::string_view last = cell.substr(gap + 1);
    const bool namesAnAxis = last.size() == 1 && last != "m" && last != "s"; // "h" is hours only in brackets
    return (!namesAnAxis && (metresIn(last) || (secondsIn(last) && lowered(last) != "day" && !followsAxis(gap)))) ||
                   lowered(last) == "deg" || lowered(last) == "rad" || unconvertedUnit(last) == "px"
               ? gap
               : cell.size();
}

} // namespace

Heading parseHeading(std::string_view cell) {
    const std::size_t start = unitStart(cell);
    std::string_view unit = cell.substr(std::min(start + 1, cell.size()));
    unit = trimmed(unit.substr(0, unit.find_first_of(")]")));
    return {std::string(cell), lettersAndDigits(cell.substr(0, start)), std::string(unit)};
}

std::vector<Heading> headingsOf(std::span<const std::string_view> cells) {
    std::vector<Heading> headings(cells.size());
    std::ranges::transform(cells, headings.begin(), parseHeading);
    return headings;
}

bool isUsualName(std::string_view name) {
    return std::ranges::any_of(usualNames, [&](const UsualNames& usual) {
        return !name.empty() && isAmong(withoutBoxPrefix(name), usual.names);
    });
}

bool chooses(std::string_view columns, std::string_view key) {
    return std::ranges::any_of(split(columns, ','),
                               [&](std::string_view part) { return lowered(trimmed(split(part, '=')[0])) == key; });
}

bool choosesX(std::string_view columns) {
    return chooses(columns, "x") || chooses(columns, "left");
}

bool choosesAPosition(std::string_view columns) {
    return choosesX(columns) || chooses(columns, "lon");
}

std::string_view withoutUnit(std::string_view cell) {
    return trimmed(cell.substr(0, unitStart(cell)));
}

std::string_view trimmedBrackets(std::string_view cell) {
    const bool bracketed = cell.size() >= 2 && (cell.front() == '(' || cell.front() == '[');
    return trimmed(bracketed ? cell.substr(1, cell.size() - 2) : cell);
}

std::string ColumnMap::summary() const {
    std::vector<std::string> parts;
    for (const Column column :
         {Column::x, Column::y, Column::lon, Column::lat, Column::left, Column::top, Column::right, Column::bottom,
          Column::id, Column::frame, Column::trial, Column::part, Column::condition}) {
        std::vector<std::string> names;
        for (const std::size_t i : allFor(column))
            names.push_back(headings_[i].text.empty() ? fmt::format("column {}", i + 1) : inQuotes(headings_[i].text));
        if (!names.empty() && !(has(Column::y) && (column == Column::lon || column == Column::lat)))
            parts.push_back(
                fmt::format("{} is {}", usualNames[static_cast<std::size_t>(column)].key, joined(names, " with ")));
    }
    return joined(parts);
}

std::size_t ColumnMap::ofStates() const {
    if (has(Column::state) || std::ranges::count(unread_, Column::state) > 0) return index(Column::state);
    for (std::size_t i = 0; i < width(); ++i)
        if (!isUsed(i) && !isIgnored(i) &&
            isAmong(headings_[i].name, "state states behaviour behavior behaviouralstate behavioralstate"))
            return i;
    return absentColumn;
}

std::vector<ColumnFate> ColumnMap::fates() const {
    std::vector<ColumnFate> all(width());
    for (std::size_t i = 0; i < width(); ++i)
        all[i].name = headings_[i].text.empty() ? fmt::format("column {}", i + 1) : headings_[i].text;
    for (std::size_t column = 0; column < usualNames.size(); ++column)
        for (const std::size_t i : allFor(static_cast<Column>(column)))
            all[i].use += (all[i].use.empty() ? "" : " and ") + std::string(usualNames[column].key);
    return all;
}

std::vector<std::size_t> ColumnMap::allFor(Column column) const {
    if (!has(column)) return {};
    std::vector all{index(column)};
    for (const auto& [owner, i] : joined_)
        if (owner == column) all.push_back(i);
    return all;
}

bool ColumnMap::isUsed(std::size_t index) const {
    return std::ranges::count(indices_, index) +
               std::ranges::count(joined_, index, &std::pair<Column, std::size_t>::second) >
           0;
}

std::string ColumnMap::wordFor(std::size_t index) const {
    const std::string& text = headings_[index].text;
    const bool plain = !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
        return c < 0x80 && (std::isalnum(c) != 0 || c == '_');
    });
    return plain && find(text) == index ? text : std::to_string(index + 1);
}

void ColumnMap::use(Column column, std::size_t index) {
    if (has(column) && (column == Column::trial || column == Column::id))
        joined_.emplace_back(column, index);
    else
        indices_[static_cast<std::size_t>(column)] = index;
}

void ColumnMap::useTimeParts(const TimeParts& parts) {
    timeParts_ = parts;
    drop(Column::date);
    for (const std::size_t part :
         {parts.day, parts.dayOfYear, parts.year, parts.month, parts.hour, parts.minute, parts.second}) {
        if (part == absentColumn || part == index(Column::t)) continue;
        if (has(Column::t))
            joined_.emplace_back(Column::t, part);
        else
            use(Column::t, part);
    }
}

/// A centre is taken before a box, unless the box was chosen.
void ColumnMap::settleBox(std::string_view chosen) {
    const bool hasCorner = has(Column::right) && has(Column::bottom);
    if (has(Column::x) && has(Column::y) && hasCorner && !has(Column::left) && !has(Column::top) &&
        heading(Column::x).name == "x" && !chooses(chosen, "x")) {
        std::swap(indices_[static_cast<std::size_t>(Column::x)], indices_[static_cast<std::size_t>(Column::left)]);
        std::swap(indices_[static_cast<std::size_t>(Column::y)], indices_[static_cast<std::size_t>(Column::top)]);
    }
    const bool whole =
        has(Column::left) && has(Column::top) && (hasCorner || (has(Column::width) && has(Column::height)));
    if (!whole && chooses(chosen, "left") && !problem_)
        problem_ = "a box needs left and top, and then right and bottom or width and height.";
    if (whole && (chooses(chosen, "left") || !(has(Column::x) || has(Column::lon)))) {
        for (const Column column : {Column::x, Column::y, Column::lon, Column::lat}) drop(column);
        if (hasCorner) return;
    } else {
        drop(Column::left);
        drop(Column::top);
    }
    drop(Column::right);
    drop(Column::bottom);
}

std::size_t ColumnMap::find(std::string_view name) const {
    const double number =
        name.find_first_not_of("0123456789") == std::string_view::npos ? parseNumber(name).value_or(0) : 0;
    if (number >= 1 && number <= static_cast<double>(width())) return static_cast<std::size_t>(number) - 1;
    auto found = std::ranges::find(headings_, name, &Heading::text);
    if (found == headings_.end()) found = std::ranges::find(headings_, parseHeading(name).name, &Heading::name);
    return found == headings_.end() ? absentColumn : static_cast<std::size_t>(found - headings_.begin());
}

ColumnMap::ColumnMap(std::vector<Heading> headings, std::string_view chosen) : headings_(std::move(headings)) {
    indices_.fill(absentColumn);
    if (!trimmed(chosen).empty()) choose(chosen);
    for (std::size_t column = 0; column < indices_.size(); ++column)
        if (indices_[column] == absentColumn && std::ranges::count(unread_, static_cast<Column>(column)) == 0)
            matchByName(static_cast<Column>(column));
    settleBox(chosen);
    // Beside a latitude and a longitude, x and y are often an accelerometer's.
    if (has(Column::lon) && has(Column::lat) && !choosesX(chosen) && (!areDroversOwn() || chooses(chosen, "lon"))) {
        drop(Column::x);
        drop(Column::y);
    }
    // Beside a time, "step" is often the length of one.
    if (has(Column::t) && has(Column::frame) && heading(Column::frame).name == "step" &&
        chosen.find("frame") == std::string_view::npos)
        drop(Column::frame);
    // With no bearing, a length may be a step's and a width a box's.
    const bool hasBearing = has(Column::axis) || has(Column::facing);
    if (has(Column::length) && !hasBearing && heading(Column::length).name == "length" && !has(Column::width) &&
        chosen.find("length=") == std::string_view::npos)
        drop(Column::length);
    if (!hasBearing && !has(Column::length) && !has(Column::height)) drop(Column::width);
    // A lone "u" or "v" is something else, most often a speed.
    if (has(Column::vx) != has(Column::vy)) {
        const Column lone = has(Column::vx) ? Column::vx : Column::vy;
        if (heading(lone).name.size() > 1 && !problem_)
            problem_ = fmt::format("there is a column {}, but none for {}. Name it with --columns {}=NAME.",
                                   inQuotes(heading(lone).text), lone == Column::vx ? "vy" : "vx",
                                   lone == Column::vx ? "vy" : "vx");
        drop(lone);
    }
}

void ColumnMap::choose(std::string_view chosen) {
    for (const std::string_view part : split(chosen, ',')) {
        const std::size_t equals = part.find('=');
        if (equals == std::string_view::npos)
            throw UsageError(fmt::format("import.columns has {}, but each part must be like x=NAME.", inQuotes(part)));
        const std::string key = lowered(trimmed(part.substr(0, equals)));
        chooseOne(key == "time" ? "t" : key, trimmed(part.substr(equals + 1)));
    }
}

void ColumnMap::chooseOne(const std::string& key, std::string_view name) {
    std::vector<std::string> keys;
    keys.reserve(usualNames.size() + 1);
    for (const UsualNames& usual : usualNames) keys.emplace_back(usual.key);
    keys.emplace_back("ignore");
    const auto wanted = static_cast<Column>(std::ranges::find(keys, key) - keys.begin());
    if (wanted > Column::count)
        throw UsageError(fmt::format("import.columns names {}, which is none of {}.{}", inQuotes(key), joined(keys),
                                     suggestion(key, keys)));
    const bool ignores = wanted == Column::count;
    const bool isAColumn = find(name) != absentColumn;
    if (!ignores) drop(wanted);
    if (wanted == Column::frame) rowsAreFrames = !isAColumn && name == "rows";
    if (!isAColumn && (name == "none" || (wanted == Column::frame && rowsAreFrames))) {
        unread_.push_back(wanted);
        return;
    }
    if (const std::size_t colon = name.rfind(':');
        wanted == Column::lost && !isAColumn && colon != std::string_view::npos) {
        lostValue = name.substr(colon + 1);
        name = name.substr(0, colon);
    }
    for (const std::string_view one : isAColumn ? std::vector{name} : split(name, '+')) {
        const std::size_t found = find(trimmed(one));
        if (found == absentColumn)
            problem_ = fmt::format("there is no column {}, which was chosen for {}.", inQuotes(one), key);
        else if (ignores)
            ignored_.push_back(found);
        else if (wanted == Column::frame && found == index(Column::t))
            std::swap(indices_[static_cast<std::size_t>(Column::t)], indices_[static_cast<std::size_t>(Column::frame)]);
        else
            use(wanted, found);
    }
}

void ColumnMap::matchByName(Column column) {
    const UsualNames& usual = usualNames[static_cast<std::size_t>(column)];
    for (const std::string_view name : split(usual.names, ' ')) {
        for (std::size_t i = 0; i < width(); ++i) {
            if ((headings_[i].name != name && withoutBoxPrefix(headings_[i].name) != name) || name.empty() ||
                isIgnored(i) || (isUsed(i) && column != Column::condition))
                continue;
            // Of a length in pixels and the same one scaled, the scaled one says more.
            const bool scaled = metresIn(headings_[i].unit).has_value();
            const bool sameKind = has(column) && scaled == metresIn(heading(column).unit).has_value();
            if (!has(column) || (scaled && !sameKind))
                indices_[static_cast<std::size_t>(column)] = i;
            else if (sameKind && (column < Column::source || column == Column::lon || column == Column::lat))
                problem_ =
                    fmt::format("columns {} ({}) and {} ({}) could both be {}. Choose one, as with --columns {}={}.",
                                index(column) + 1, inQuotes(heading(column).text), i + 1, inQuotes(headings_[i].text),
                                usual.key, usual.key, index(column) + 1);
        }
        if (has(column)) return;
    }
}

std::size_t ColumnMap::matches() const {
    return indices_.size() - static_cast<std::size_t>(std::ranges::count(indices_, absentColumn));
}

std::optional<std::string> ColumnMap::problem() const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min<std::size_t>(width(), 20); ++i) names.push_back(inQuotes(headings_[i].text));
    const std::string found = fmt::format(" The columns are {}{}.", joined(names), width() > names.size() ? ", …" : "");
    if (problem_) return *problem_ + found;
    const auto lacks = [&](std::string_view what, std::string_view key) {
        return fmt::format("the column for {} is missing.{} Name it with --columns {}=NAME (import.columns).", what,
                           found, key);
    };
    const bool geographic = (has(Column::lon) || has(Column::lat)) && !has(Column::x) && !has(Column::y);
    if (!hasBox() && !has(geographic ? Column::lon : Column::x))
        return geographic ? lacks("the longitude", "lon") : lacks("x", "x");
    if (!hasBox() && !has(geographic ? Column::lat : Column::y))
        return geographic ? lacks("the latitude", "lat") : lacks("y", "y");
    if (!has(Column::frame) && !has(Column::t) && !has(Column::date) && !rowsAreFrames)
        return lacks("the time (t) or the frame", "t") + " If it counts frames, give --columns frame=NAME. If each row "
                                                         "of an animal is its next frame, give --columns frame=rows.";
    return std::nullopt;
}

} // namespace drover
