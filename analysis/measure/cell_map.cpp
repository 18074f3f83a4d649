#include "analysis/measure/cell_map.h"

#include "analysis/measure/visits.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <unordered_map>

namespace drover {
namespace {

constexpr std::size_t mostCells = 4'000'000;
constexpr double shareToShow = 0.8;
constexpr std::size_t mostToChooseBy = 500'000; // samples
constexpr double mostGroundCellsAcross = 100;
constexpr double mostHerdCellsAcross = 40;

/// Never −0. Without SSE4, std::floor is a call.
double floorOf(double value) {
    if (!(std::abs(value) < 1e15)) return value;
    const auto whole = static_cast<std::int64_t>(value);
    return static_cast<double>(whole - static_cast<std::int64_t>(static_cast<double>(whole) > value));
}

/// Numbers the cells of a grid in the order that they are met.
class CellIndex {
public:
    explicit CellIndex(double size) : size_(size) {}

    struct Recent {
        Vec2 corner{missing, missing};
        std::uint32_t number = 0;
    };

    /// For an animal that is likely to be in the cell that it was in `last`.
    std::uint32_t at(Vec2 point, Recent& last) {
        const Vec2 place = point / size_;
        const Vec2 from = last.corner;
        if (!(place.x >= from.x && place.x < from.x + 1 && place.y >= from.y && place.y < from.y + 1))
            last = recentAt(point);
        return last.number;
    }
    std::uint32_t at(Vec2 point) { return recentAt(point).number; }

    const std::vector<Vec2>& centres() const { return centres_; }

private:
    static constexpr std::size_t recentCells = 16'384;

    /// A small table in front of the map answers most lookups.
    const Recent& recentAt(Vec2 point) {
        const Vec2 corner{floorOf(point.x / size_), floorOf(point.y / size_)};
        const auto place = static_cast<std::int64_t>(std::clamp(corner.x + 131 * corner.y, -1e18, 1e18));
        Recent& recent = recent_[static_cast<std::size_t>(place) % recentCells];
        if (recent.corner != corner) recent = {corner, lookUp(corner)};
        return recent;
    }

    std::uint32_t lookUp(Vec2 corner) {
        const auto [entry, added] = numbers_.try_emplace(corner, centres_.size());
        if (numbers_.size() > mostCells)
            throw Error(
                fmt::format("Cells of {} would make a map of more than the limit of {} cells. Choose larger ones.",
                            size_, withCommas(mostCells)));
        if (added) centres_.push_back(size_ * (corner + Vec2{0.5, 0.5}));
        return entry->second;
    }

    struct CornerHash {
        std::size_t operator()(Vec2 corner) const noexcept {
            return std::bit_cast<std::uint64_t>(corner.x) ^ std::rotr(std::bit_cast<std::uint64_t>(corner.y), 32);
        }
    };

    double size_;
    std::unordered_map<Vec2, std::uint32_t, CornerHash> numbers_;
    std::vector<Vec2> centres_;
    std::vector<Recent> recent_ = std::vector<Recent>(recentCells);
};

/// The extent of most points along the longer axis, which a few strays cannot stretch.
double usualExtent(std::span<const Vec2> points) {
    double extent = 0;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        std::vector<double> values(points.size());
        std::ranges::transform(points, values.begin(), axis);
        extent = std::fmax(extent, quantile(values, 0.99) - quantile(values, 0.01));
    }
    return extent;
}

/// Each of `samples` stands for `weight` of them.
double suitableCellSize(std::span<const Vec2> samples, std::size_t weight, const MapRequest& request,
                        Progress& progress) {
    const double extent = usualExtent(samples);
    if (!(extent > 1e-12)) return 1;
    double size =
        roundNumberAbove(extent / (request.frame == MapFrame::ground ? mostGroundCellsAcross : mostHerdCellsAcross));
    for (; size < extent; size = roundNumberAbove(size)) {
        progress.check();
        CellIndex index(size);
        std::vector<std::size_t> counts;
        for (const Vec2 point : samples) {
            const std::uint32_t cell = index.at(point);
            counts.resize(index.centres().size());
            ++counts[cell];
        }
        std::size_t shown = 0;
        for (const std::size_t count : counts) shown += count * weight >= request.fewestSamples ? count : 0;
        if (static_cast<double>(shown) >= shareToShow * static_cast<double>(samples.size())) break;
    }
    return size;
}

/// Turns each cell's sums into means.
void finishCells(CellMap& map, VisitTally visits, double framesCounted, bool axial, std::size_t fewestSamples) {
    const std::vector<VisitSpread> spreads = std::move(visits).spreads(map.cells.size(), axial);
    for (std::size_t c = 0; c < spreads.size(); ++c) {
        MapCell& cell = map.cells[c];
        const double count = cell.angles.count > 0 ? cell.angles.count : missing;
        cell.visits = spreads[c].visits;
        cell.spread = spreads[c].spread;
        cell.plainSpread = cell.angles.spread(axial);
        cell.meanAngle = cell.angles.meanAngle(axial);
        cell.meanDensity /= count;
        cell.meanSpeed /= count;
        cell.occupancy = static_cast<double>(cell.observations) / framesCounted / square(map.cellSize);
        cell.hasSamples = cell.angles.count >= static_cast<double>(fewestSamples);
        cell.shown = spreads[c].isSure(static_cast<double>(fewestSamples));
    }
}

void sortCells(CellMap& map) {
    std::vector<std::uint32_t> order(map.cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::pair(map.cells[i].centre.y, map.cells[i].centre.x); });
    std::vector<MapCell> sorted;
    std::vector<std::uint32_t> place(order.size());
    for (const std::uint32_t old : order) {
        place[old] = static_cast<std::uint32_t>(sorted.size());
        sorted.push_back(map.cells[old]);
    }
    map.cells = std::move(sorted);
    for (std::uint32_t& cell : map.cellOfSample) cell = cell == CellMap::nowhere ? cell : place[cell];
}

} // namespace

CellMap makeMap(const Tracks& tracks, const Measurements& rows, std::span<const FrameMeasures> frames,
                const MapRequest& request, Progress& progress) {
    const bool onGround = request.frame == MapFrame::ground;
    std::vector<Vec2> forwards(rows.reference.size());
    for (std::size_t f = 0; f < forwards.size(); ++f) forwards[f] = rows.forwardIn(f);
    const auto placeOf = [&](std::size_t f, std::size_t row) {
        return onGround ? tracks.position[row]
                        : withinTheHerd(tracks.position[row], frames[f].centroid, forwards[f], tracks.period);
    };
    const std::size_t every = (rows.samples.size() / mostToChooseBy) | 1U;
    std::vector<Vec2> places;
    for (std::size_t s = 0; s < rows.samples.size() && !request.cellSize; s += every)
        places.push_back(placeOf(rows.samples[s].frame, rows.samples[s].row));
    CellMap map{.frame = request.frame,
                .cellSize = request.cellSize ? *request.cellSize : suitableCellSize(places, every, request, progress)};

    VisitTally visits(tracks, request.correlationTime);
    CellIndex index(map.cellSize);
    std::vector<CellIndex::Recent> lastOfAnimal(tracks.animals.size());
    const bool all = rows.selection.isEverything();
    map.cellOfSample.reserve(rows.samples.size());
    double framesCounted = 0;
    auto sample = rows.samples.begin();
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        progress.check();
        if (!rows.selection.hasFrame(f) || (!onGround && rows.reference[f] == Vec2{})) {
            for (; sample != rows.samples.end() && sample->frame == f; ++sample)
                map.cellOfSample.push_back(CellMap::nowhere);
            continue;
        }
        ++framesCounted;
        for (std::size_t row = tracks.frames[f].begin, end = tracks.frames[f].herdEnd; row < end; ++row) {
            if (!all && !rows.selection.has(f, tracks.position[row])) continue;
            const std::uint32_t number = index.at(placeOf(f, row), lastOfAnimal[tracks.animal[row]]);
            if (number == map.cells.size())
                map.cells.push_back({.centre = index.centres()[number], .meanDensity = 0, .meanSpeed = 0});
            MapCell& cell = map.cells[number];
            ++cell.observations;
            if (sample == rows.samples.end() || sample->row != row) continue;
            cell.angles += sample->sums();
            cell.meanDensity += sample->density;
            cell.meanSpeed += sample->speed;
            map.cellOfSample.push_back(number);
            visits.add(*sample, number);
            ++sample;
        }
    }
    finishCells(map, std::move(visits), framesCounted, rows.estimator.isAxial(), request.fewestSamples);
    sortCells(map);
    return map;
}

std::optional<CellMap> widenedMap(const CellMap& map, const Tracks& tracks, const Measurements& rows,
                                  std::span<const FrameMeasures> frames, MapRequest request, Progress& progress) {
    const auto lacksVisits = [](const CellMap& one) {
        double balance = 0;
        for (const MapCell& cell : one.cells) balance += cell.shown ? cell.angles.count : -cell.angles.count;
        return balance < 0 && one.cells.size() > 4;
    };
    std::optional<CellMap> wider;
    for (const CellMap* last = &map; lacksVisits(*last); last = &*wider) {
        request.cellSize = roundNumberAbove(last->cellSize);
        wider = makeMap(tracks, rows, frames, request, progress);
    }
    return wider;
}

} // namespace drover
