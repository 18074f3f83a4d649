#include "analysis/figures/side_by_side.h"

#include "analysis/figures/on_the_ground.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// One herd at one moment.
struct Tile {
    const Tracks* tracks = nullptr;
    const Frame* frame = nullptr;
    double time = 0;           ///< from the start of the clip
    std::vector<Vec2> offsets; ///< of its rows, from the herd's centre
};

Tile tileOf(const Tracks& tracks, const Clip& clip, double start, double moment) {
    const Frame& frame = *std::ranges::min_element(tracks.framesOf(clip), {}, [&](const Frame& one) {
        return one.herdSize() > 0 ? std::abs(one.time - start - moment) : infinity;
    });
    Tile tile{&tracks, &frame, frame.time - start};
    const Vec2 centre = centroidOf(tracks.herdOf(frame), tracks.period);
    for (std::size_t row = frame.begin; row < frame.end; ++row)
        tile.offsets.push_back(shortest(tracks.position[row] - centre, tracks.period));
    return tile;
}

/// For each side, a tile for each moment. None if the settings name no such clip or moments.
std::vector<Tile> tilesOf(const TwoRecordings& sides, const FigureSettings& settings) {
    const Tracks& first = sides[0]->tracks;
    const Tracks& second = sides[1]->tracks;
    const std::vector<const Clip*> clips = clipsNamed(first, settings.clip);
    std::optional<std::vector<double>> moments = momentsIn(settings);
    if (clips.empty() || second.clips.empty() || !moments) return {};
    const std::vector<const Clip*> alike = clipsNamed(second, first.trials[clips[0]->trial] + '/' + clips[0]->name);
    const std::array both{clips[0], alike.empty() ? second.clips.data() : alike[0]};
    const std::array frames{first.framesOf(*both[0]), second.framesOf(*both[1])};
    // A run like a recording keeps its clock, though it may start some frames late.
    const bool oneClock =
        Range{frames[0].front().time, frames[0].back().time}.contains(frames[1].front().time) && !alike.empty();
    const std::array starts{frames[0].front().time, frames[oneClock ? 0 : 1].front().time};
    const Range shared{frames[1].front().time - starts[1],
                       std::min(frames[0].back().time - starts[0], frames[1].back().time - starts[1])};
    if (moments->empty()) moments = {shared.low, shared.middle(), shared.high};
    std::vector<Tile> tiles;
    for (const std::size_t side : {0, 1})
        for (const double moment : *moments)
            tiles.push_back(tileOf(sides[side]->tracks, *both[side], starts[side], moment));
    return tiles;
}

/// Its velocity, or else its step over some frames before and after.
Vec2 courseOf(const Tile& tile, std::size_t row) {
    const Tracks& tracks = *tile.tracks;
    if (!tracks.velocity.empty()) return tracks.velocity[row];
    const std::span<const Frame> frames = tracks.framesOf(tracks.clips[tile.frame->clip]);
    const auto placeAfter = [&](std::ptrdiff_t steps) {
        const Frame& other =
            frames[std::clamp<std::ptrdiff_t>(tile.frame - frames.data() + steps, 0, std::ssize(frames) - 1)];
        return tracks.position[tracks.followRow(*tile.frame, row, other).value_or(row)];
    };
    return shortest(placeAfter(2) - placeAfter(-2), tracks.period);
}

/// Its body if that is known; else a dart that points the way that it goes; else a disc.
Outline shapeOf(const Tile& tile, std::size_t row, Vec2 at, double size) {
    const Tracks& tracks = *tile.tracks;
    if (!tracks.body.empty() && std::isfinite(tracks.body[row].bearing))
        return ellipseOf(at, tracks.body[row].length > size / 2
                                 ? tracks.body[row]
                                 : BodyShape{tracks.body[row].bearing, size, size / 2.5});
    const Vec2 velocity = courseOf(tile, row);
    if (!(length(velocity) > 0)) return ellipseOf(at, {.length = size / 2});
    const Vec2 ahead = size / 2 * unit(velocity);
    return {at + ahead, at - ahead + 0.55 * leftOf(ahead), at - 0.5 * ahead, at - ahead - 0.55 * leftOf(ahead)};
}

Plot sideBySidePlot(const TwoRecordings& sides, const std::array<std::string, 2>& names,
                    const FigureSettings& settings) {
    constexpr std::size_t mostDrawn = 1500;
    const std::vector<Tile> tiles = tilesOf(sides, settings);
    if (tiles.empty()) return plotSaying("There is no such clip, or the moments are not up to six numbers.");
    double reach = 1e-9;
    double withDogs = 0;
    double core = 0;
    for (const Tile& tile : tiles) {
        const auto reachOf = [](Vec2 offset) { return std::max(std::abs(offset.x), std::abs(offset.y)); };
        reach = std::fmax(reach, quantile(std::span(tile.offsets).first(tile.frame->herdSize()), reachOf, 0.9));
        core += quantile(std::span(tile.offsets).first(tile.frame->herdSize()), reachOf, 0.5) /
                static_cast<double>(tiles.size());
        withDogs = std::fmax(withDogs, quantile(tile.offsets, reachOf, 1));
    }
    const double side = 2.3 * std::min(withDogs, 3 * reach) + 1e-9;
    const double size =
        std::clamp(3 * core / std::sqrt(static_cast<double>(tiles[0].offsets.size())), side / 45, side / 14);
    const std::size_t columns = tiles.size() / 2;
    const Vec2 whole = 1.04 * side * Vec2{static_cast<double>(columns), 2};
    const Units& units = sides[0]->tracks.units;
    Plot plot = mapOver({whole / 2, whole}, MapFrame::ground, units);
    plot.map.hasAxes = false;
    plot.series = {{"", Series::Style::trail, ink::grey},
                   {names[0], Series::Style::area},
                   {names[1], Series::Style::area, ink::vermilion},
                   {"dog", Series::Style::points, ink::black}};
    for (std::size_t t = 0; t < tiles.size(); ++t) {
        const Tile& tile = tiles[t];
        const Vec2 centre = 1.04 * side * Vec2{static_cast<double>(t % columns) + 0.5, t < columns ? 1.5 : 0.5};
        const Vec2 half{side / 2, side / 2};
        addOutline(plot.series[0], Area{{centre - half, centre + half}}.outline());
        plot.map.notes.push_back({centre + Vec2{-half.x, half.y}, rounded(tile.time) + ' ' + units.time});
        for (std::size_t i = 0; i < tile.offsets.size(); ++i) {
            const std::size_t row = tile.frame->begin + i;
            const Role role = tile.tracks->roleOf(row);
            if (std::max(std::abs(tile.offsets[i].x), std::abs(tile.offsets[i].y)) > half.x) continue;
            if (role == Role::dog) plot.series[3].points.push_back(centre + tile.offsets[i]);
            if (role == Role::sheep && i % (tile.offsets.size() / mostDrawn + 1) == 0)
                addOutline(plot.series[1 + t / columns], shapeOf(tile, row, centre + tile.offsets[i], size));
        }
    }
    if (plot.series[3].points.empty()) plot.series.pop_back();
    plot.caption = fmt::format("The {} herd (above) and the {} one (below) are shown at the same times from the start "
                               "of a clip. Each square is centred on its herd, and is {} wide. "
                               "An ellipse is a body, and a dart points the way that an animal goes.",
                               names[0], names[1], units.lengthInWords(side, 2));
    if (side < 2 * withDogs) plot.caption += " Animals beyond a square are left out.";
    plot.source = sides[0]->provenance() + '\n' + sides[1]->provenance();
    return plot;
}

} // namespace

Figure sideBySideFigure(const TwoRecordings& sides, const std::array<std::string, 2>& names,
                        const FigureSettings& settings) {
    Figure figure = slowFigure("side_by_side", "The two herds side by side",
                               [=] { return sideBySidePlot(sides, names, settings); });
    figure.wide = true;
    figure.numbers = [=] {
        Table table{{"set", "t", "id", "role", "x", "y"}};
        const std::vector<Tile> tiles = tilesOf(sides, settings);
        for (const Tile& tile : tiles) {
            const Tracks& tracks = *tile.tracks;
            for (std::size_t row = tile.frame->begin; row < tile.frame->end; ++row)
                table.rows.push_back({names[2 * (&tile - tiles.data()) / std::ssize(tiles)], tile.time,
                                      tracks.animals[tracks.animal[row]].id,
                                      std::string(roleNames[static_cast<std::size_t>(tracks.roleOf(row))]),
                                      tracks.position[row].x, tracks.position[row].y});
        }
        return table;
    };
    return figure;
}

} // namespace drover
