#include "analysis/clean/false_stretches.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace drover {

namespace {

Vec2 medianPlaceOf(std::span<const Vec2> points) {
    return {quantile(points, &Vec2::x, 0.5), quantile(points, &Vec2::y, 0.5)};
}

double medianRadiusOf(std::span<const Vec2> points) {
    return quantile(points, [middle = medianPlaceOf(points)](Vec2 point) { return length(point - middle); }, 0.5);
}

std::vector<Vec2> placesAt(const Tracks& tracks, std::span<const std::uint32_t> rows) {
    std::vector<Vec2> places(rows.size());
    std::ranges::transform(rows, places.begin(), [&](std::uint32_t row) { return tracks.position[row]; });
    return places;
}

/// The rows from which on the animal of the frame's `row` has lain where it ends, and that time; none if it is too
/// short.
std::pair<std::vector<std::uint32_t>, double> stillEndOf(const Tracks& tracks, const Frame& last, std::size_t row,
                                                         double leftBehindBy) {
    constexpr double shortest = 1800; // seconds
    constexpr std::size_t fewestFixes = 10;
    std::vector<std::uint32_t> rows; // from the end backwards
    std::vector<double> times;
    for (const Frame& frame :
         std::span(&tracks.frames[tracks.clips[last.clip].firstFrame], &last + 1) | std::views::reverse) {
        const auto own = tracks.findRow(frame, tracks.animal[row]);
        if (own) rows.push_back(static_cast<std::uint32_t>(*own));
        if (own) times.push_back(frame.time);
    }
    const std::vector<Vec2> places = placesAt(tracks, rows);
    const auto recent = static_cast<std::size_t>(
        std::ranges::count_if(times, [&](double time) { return time >= last.time - shortest; }));
    if (rows.size() < std::max(recent + 1, fewestFixes)) return {};
    const auto end = std::span(places).first(std::max(recent, fewestFixes));
    const Vec2 place = medianPlaceOf(end);
    const double reach = 4 * medianRadiusOf(end);
    // A receiver strays now and then, but not for three fixes in a row.
    const auto isAway = [&](Vec2 point, bool /*away*/) { return length(point - place) > reach; };
    const auto count =
        static_cast<std::size_t>(std::ranges::search_n(places, 3, true, isAway).begin() - places.begin());
    // A grazing animal drifts, and a receiver's error does not.
    const auto half = std::span(places).first(count / 2);
    if (count < end.size() || 10 * reach > leftBehindBy ||
        length(medianPlaceOf(half) - medianPlaceOf(std::span(places).subspan(half.size(), half.size()))) > reach / 4)
        return {};
    rows.resize(count);
    return {rows, times[count - 1]};
}

void addDroppedCollars(const Tracks& tracks, const Clip& clip, FalseRows& found) {
    constexpr double leftBehind = 10; // times the herd's usual radius
    const auto frames = tracks.framesOf(clip);
    std::vector<double> radii;
    for (std::size_t f = 0; f < frames.size(); f += frames.size() / 100 + 1)
        if (frames[f].herdSize() > 2) radii.push_back(medianRadiusOf(tracks.herdOf(frames[f])));
    const std::string ofTrial = tracks.trials.size() > 1 ? " of trial " + tracks.trials[clip.trial] : "";
    std::vector<bool> isSeen(tracks.animals.size());
    for (const Frame& frame : frames | std::views::reverse) {
        std::optional<Vec2> middle;
        for (std::size_t row = frame.begin; row < frame.herdEnd && frame.herdSize() > 2; ++row) {
            if (isSeen[tracks.animal[row]]) continue;
            isSeen[tracks.animal[row]] = true;
            if (!middle) middle = medianPlaceOf(tracks.herdOf(frame));
            const double away = length(tracks.position[row] - *middle);
            if (!(away > leftBehind * median(radii))) continue;
            const auto [rows, since] = stillEndOf(tracks, frame, row, away);
            if (rows.empty()) continue;
            found.rows.insert(found.rows.end(), rows.begin(), rows.end());
            found.warnings.push_back(
                {"collar_dropped",
                 fmt::format("{}{} lies still from minute {:.0f} on, while the herd goes {} away. It is left out "
                             "from then, as a collar that has fallen off. To keep it, set clean.stuck to false.",
                             tracks.animals[tracks.animal[row]].id, ofTrial, since / 60,
                             tracks.units.lengthInWords(away, 2)),
                 "clean.stuck"});
        }
    }
}

} // namespace

FalseRows farStretchesOf(const Tracks& tracks, std::span<const Step> steps) {
    constexpr double farthest = 1000; // metres
    constexpr double fastest = 100;   // m/s
    FalseRows found{"a place far from the rest of its track, which no animal could have reached"};
    const auto isImpossible = [&](const Step& step) {
        return distanceOf(step, tracks) > std::max<double>(farthest, fastest * step.duration);
    };
    if (!tracks.units.inMetres() || tracks.units.timeInFrames() || std::ranges::none_of(steps, isImpossible))
        return found;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::vector<std::uint32_t>>>
        stretches; // by clip and animal
    for (const Step& step : steps) {
        auto& own = stretches[{tracks.frames[step.toFrame].clip, tracks.animal[step.toRow]}];
        if (own.empty()) own.push_back({step.fromRow});
        (isImpossible(step) ? own.emplace_back() : own.back()).push_back(step.toRow);
    }
    for (const auto& [animal, own] : stretches) {
        const std::vector<std::uint32_t>& longest =
            *std::ranges::max_element(own, {}, &std::vector<std::uint32_t>::size);
        const Vec2 home = medianPlaceOf(placesAt(tracks, longest));
        for (const std::vector<std::uint32_t>& rows : own)
            if (10 * rows.size() < longest.size() && length(medianPlaceOf(placesAt(tracks, rows)) - home) > farthest)
                found.rows.insert(found.rows.end(), rows.begin(), rows.end());
    }
    return found;
}

FalseRows heldPositionsOf(const Tracks& tracks, std::span<const Step> steps) {
    constexpr std::size_t fewestHolds = 10;
    FalseRows found{"a position that was held while its animal walked on"};
    const auto isHeld = [&](const Step& step) { return tracks.position[step.fromRow] == tracks.position[step.toRow]; };
    const auto repeats = static_cast<std::size_t>(std::ranges::count_if(steps, isHeld));
    if (repeats < fewestHolds || 100 * repeats < steps.size()) return found;
    std::vector<double> heldFor(tracks.animals.size());
    std::vector<double> speeds;
    std::vector<double> afterHolds; // each over the whole time since the position was new
    std::vector<double> catchingUp;
    std::vector<double> lengths;
    for (const Step& step : steps) {
        double& held = heldFor[tracks.animal[step.toRow]];
        if (isHeld(step)) {
            held += step.duration;
            found.rows.push_back(step.toRow);
            continue;
        }
        const double distance = lengths.emplace_back(distanceOf(step, tracks));
        (held > 0 ? afterHolds : speeds).push_back(distance / (std::exchange(held, 0) + step.duration));
        if (afterHolds.size() > catchingUp.size()) catchingUp.push_back(distance / step.duration);
    }
    // Positions that are only rounded repeat too, and then the usual step is one unit of that rounding.
    const bool isRounded =
        median(lengths) < 4 * quantile(lengths, 0.001) && quantile(lengths, 0.05) < 1.02 * quantile(lengths, 0.001);
    const double usual = median(speeds);
    const bool walksOn = afterHolds.size() >= fewestHolds / 2 && quantile(catchingUp, 0.25) > 1.5 * usual &&
                         Range{0.6, 1.5}.contains(median(afterHolds) / usual);
    if (walksOn) return found;
    found.rows.clear();
    if (!isRounded && 4 * repeats > steps.size())
        found.warnings.push_back(
            {"positions_repeat",
             fmt::format("{:.0f} % of the positions are exactly the one before. A collar may hold its last fix while "
                         "its animal rests, or while it has no signal. They count as standing still.",
                         100.0 * static_cast<double>(repeats) / static_cast<double>(steps.size()))});
    return found;
}

FalseRows droppedCollarsOf(const Tracks& tracks) {
    FalseRows found{"a collar that lay still while the herd left"};
    if (tracks.units.timeInFrames() || !tracks.hasIdentities) return found;
    for (const Clip& clip : tracks.clips)
        if (const auto frames = tracks.framesOf(clip); frames.back().time - frames.front().time >= 3600)
            addDroppedCollars(tracks, clip, found);
    return found;
}

} // namespace drover
