#include "analysis/import/tables/columns.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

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
    {"t", "t time timestamp seconds datetime timeutc utc"},
    {"id", "id trackid track individual individualid animal animalid particle sheepid sheep agent agentid who "
           "trackerid objectid tag tagid collar collarid fish fishid name"},
    {"role", "role"},
    {"x", "x posx positionx xpos xposition centroidx xcentroid centerx centrex xcenter xcor xcoord xbody easting"},
    {"y", "y posy positiony ypos yposition centroidy ycentroid centery centrey ycenter ycor ycoord ybody northing"},
    {"vx", "vx velx velocityx xvel xvelocity u"},
    {"vy", "vy vely velocityy yvel yvelocity v"},
    {"length_unit", "lengthunit"},
    {"density", "density"},
    {"filled", "filled"},
    {"period_x", "periodx"},
    {"period_y", "periody"},
    {"source", "source"},
    {"date", "date day"},
    {"lon", "lon longitude long lng locationlong"},
    {"lat", "lat latitude locationlat"},
    {"speed", "speed"},
    {"heading", "heading direction bearing course"},
    {"confidence", "confidence conf likelihood score"},
    {"class", "class label species category"},
    {"axis", "axis bodyaxis"},
    {"facing", "facing"},
    {"length", "length bodylength"},
    {"width", "width bodywidth"},
}};

std::string lettersAndDigits(std::string_view text) {
    std::string name = lowered(text);
    std::erase_if(name, [](unsigned char c) { return c < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return name;
}

/// Where the unit starts in "x (cm)", "x [cm]", "x/cm" or "x_cm".
std::size_t unitStart(std::string_view cell) {
    if (const std::size_t mark = cell.find_first_of("([/"); mark != std::string_view::npos && mark > 0) return mark;
    const std::size_t gap = cell.find_last_of("_ .");
    if (gap == std::string_view::npos || gap == 0) return cell.size();
    const std::string_view last = cell.substr(gap + 1);
    const bool namesAnAxis = last.size() == 1 && last != "m" && last != "s"; // "h" is hours only in brackets
    return (!namesAnAxis && (metresIn(last) || (secondsIn(last) && lowered(last) != "day"))) ||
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

bool choosesX(std::string_view columns) {
    return std::ranges::any_of(split(columns, ','),
                               [](std::string_view part) { return lowered(trimmed(split(part, '=')[0])) == "x"; });
}

std::string_view withoutUnit(std::string_view cell) {
    return trimmed(cell.substr(0, unitStart(cell)));
}

std::string_view trimmedBrackets(std::string_view cell) {
    const bool bracketed = cell.size() >= 2 && (cell.front() == '(' || cell.front() == '[');
    return trimmed(bracketed ? cell.substr(1, cell.size() - 2) : cell);
}

std::string ColumnMap::summary() const {
    const bool geographic = !has(Column::y);
    std::vector<std::string> parts;
    for (const Column column :
         {geographic ? Column::lon : Column::x, geographic ? Column::lat : Column::y, Column::id, Column::frame})
        if (has(column))
            parts.push_back(fmt::format("{} is {}", usualNames[static_cast<std::size_t>(column)].key,
                                        heading(column).text.empty() ? fmt::format("column {}", index(column) + 1)
                                                                     : inQuotes(heading(column).text)));
    return joined(parts);
}

ColumnMap::ColumnMap(std::vector<Heading> headings, std::string_view chosen) : headings_(std::move(headings)) {
    indices_.fill(absentColumn);
    if (!trimmed(chosen).empty()) choose(chosen);
    for (std::size_t column = 0; column < indices_.size(); ++column)
        if (indices_[column] == absentColumn) matchByName(static_cast<Column>(column));
    // Beside a latitude and a longitude, x and y are often an accelerometer's.
    if (has(Column::lon) && has(Column::lat) && !choosesX(chosen)) {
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
    if (!hasBearing && !has(Column::length)) drop(Column::width);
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
    std::vector<std::string> keys;
    keys.reserve(usualNames.size());
    for (const UsualNames& usual : usualNames) keys.emplace_back(usual.key);
    for (const std::string_view part : split(chosen, ',')) {
        const std::size_t equals = part.find('=');
        if (equals == std::string_view::npos)
            throw UsageError(fmt::format("import.columns has {}, but each part must be like x=NAME.", inQuotes(part)));
        std::string key = lowered(trimmed(part.substr(0, equals)));
        if (key == "time") key = "t";
        const auto column = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
        if (column == keys.size())
            throw UsageError(fmt::format("import.columns names {}, which is none of {}.{}", inQuotes(key), joined(keys),
                                         suggestion(key, keys)));

        const std::string_view name = trimmed(part.substr(equals + 1));
        auto found = std::ranges::find(headings_, name, &Heading::text);
        if (found == headings_.end()) found = std::ranges::find(headings_, parseHeading(name).name, &Heading::name);
        const double number =
            name.find_first_not_of("0123456789") == std::string_view::npos ? parseNumber(name).value_or(0) : 0;
        if (number >= 1 && number <= static_cast<double>(width()))
            indices_[column] = static_cast<std::size_t>(number) - 1;
        else if (found != headings_.end())
            indices_[column] = static_cast<std::size_t>(found - headings_.begin());
        else
            problem_ = fmt::format("there is no column {}, which was chosen for {}.", inQuotes(name), key);
    }
}

void ColumnMap::matchByName(Column column) {
    const UsualNames& usual = usualNames[static_cast<std::size_t>(column)];
    for (const std::string_view name : split(usual.names, ' ')) {
        for (std::size_t i = 0; i < width(); ++i) {
            if (headings_[i].name != name || std::ranges::count(indices_, i) > 0) continue;
            if (!has(column))
                indices_[static_cast<std::size_t>(column)] = i;
            else if (column < Column::source || column == Column::lon || column == Column::lat)
                problem_ =
                    fmt::format("columns {} ({}) and {} ({}) could both be {}. Choose one with --columns {}=NUMBER.",
                                index(column) + 1, inQuotes(heading(column).text), i + 1, inQuotes(headings_[i].text),
                                usual.key, usual.key);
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
    if (!has(geographic ? Column::lon : Column::x)) return geographic ? lacks("the longitude", "lon") : lacks("x", "x");
    if (!has(geographic ? Column::lat : Column::y)) return geographic ? lacks("the latitude", "lat") : lacks("y", "y");
    if (!has(Column::frame) && !has(Column::t) && !has(Column::date))
        return lacks("the time (t) or the frame", "frame");
    return std::nullopt;
}

} // namespace drover
