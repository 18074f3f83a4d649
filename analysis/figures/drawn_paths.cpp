#include "analysis/figures/drawn_paths.h"

#include <fmt/format.h>

#include <utility>

namespace drover {

DrawnPaths::DrawnPaths(const Tracks& all, std::span<const Clip* const> clips, std::size_t mostAnimals) : tracks(all) {
    constexpr std::size_t mostPoints = 30'000;
    std::size_t rows = 0;
    std::size_t herd = 0;
    for (const Clip* clip : clips)
        for (const Frame& frame : tracks.framesOf(*clip)) {
            rows += frame.end - frame.begin;
            herd = std::max(herd, frame.herdSize());
        }
    thinning.everyAnimal = tracks.hasIdentities && herd > 0 ? (herd - 1) / mostAnimals + 1 : 1;
    thinning.everyPoint = rows / thinning.everyAnimal / mostPoints + 1;
    double start = 0;
    for (const Clip* clip : clips) {
        const std::span<const Frame> frames = tracks.framesOf(*clip);
        for (AnimalPath& path : pathsIn(tracks, *clip, thinning)) {
            for (AnimalPath::Point& point : path.points) point.time += start - frames.front().time;
            paths.push_back(std::move(path));
        }
        start += frames.back().time - frames.front().time;
    }
}

std::vector<Vec2> DrawnPaths::positions() const {
    std::vector<Vec2> all;
    for (const AnimalPath& path : paths)
        for (const AnimalPath::Point& point : path.points) all.push_back(tracks.position[point.row]);
    return all;
}

void DrawnPaths::shareOut(std::vector<Series>& series,
                          const std::function<std::size_t(const AnimalPath&, const AnimalPath::Point&)>& chosen) const {
    constexpr std::size_t longestPiece = 40; // a long line that crosses itself is slow to draw
    for (const AnimalPath& path : paths) {
        const bool joins = !tracks.animals[path.animal].id.empty();
        std::size_t last = series.size();
        for (std::size_t p = joins ? 1 : 0; p < path.points.size() && isOfHerd(path); ++p) {
            const std::size_t now = std::min(chosen(path, path.points[p]), series.size());
            const bool goesOn = std::exchange(last, now) == now && p % longestPiece != 0;
            if (now == series.size() || (!joins && tracks.hasIdentities)) continue;
            if (joins && !goesOn)
                series[now].points.insert(series[now].points.end(), {penUp, tracks.position[path.points[p - 1].row]});
            series[now].points.push_back(tracks.position[path.points[p].row]);
            series[now].style = joins ? Series::Style::trail : Series::Style::points;
        }
    }
    std::erase_if(series, [](const Series& one) { return one.points.empty(); });
}

void DrawnPaths::addDogs(Plot& plot, Colour colour) const {
    Series dogs{"dog", Series::Style::path, colour};
    for (const AnimalPath& path : paths) {
        if (tracks.animals[path.animal].role != Role::dog) continue;
        for (const AnimalPath::Point& point : path.points) dogs.points.push_back(tracks.position[point.row]);
        dogs.points.push_back(penUp);
    }
    if (paths.size() > 200) dogs.style = Series::Style::trail;
    if (!dogs.points.empty()) plot.series.push_back(std::move(dogs));
}

std::string DrawnPaths::thinningSentence() const {
    return thinning.everyAnimal > 1 ? fmt::format(" One animal in {} is drawn.", thinning.everyAnimal) : "";
}

Table DrawnPaths::numbers() const {
    Table table{{"path", "id", "role", "t", "x", "y", "length_unit", "time_unit"}};
    for (std::size_t p = 0; p < paths.size(); ++p) {
        const Animal& animal = tracks.animals[paths[p].animal];
        for (const auto& [row, time] : paths[p].points)
            table.rows.push_back(
                {static_cast<double>(p + 1), animal.id, std::string(roleNames[static_cast<std::size_t>(animal.role)]),
                 time, tracks.position[row].x, tracks.position[row].y, tracks.units.length, tracks.units.time});
    }
    return table;
}

} // namespace drover
