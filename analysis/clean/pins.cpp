#include "analysis/clean/pins.h"

#include "analysis/import/projection.h"
#include "core/base/statistics.h"

#include <algorithm>

namespace drover {
namespace {

constexpr double reachOfAPin = 0.3;     // body lengths; animals that touch side by side are 0.45 apart
constexpr double longestMissAtAPin = 6; // tracked frames, across which a track is taken to run straight

struct NearPin {
    double distance = 0;
    double bodyLength = missing;
    Path* path = nullptr;
};

std::vector<NearPin> nearestFirst(std::span<Path> paths, std::uint32_t clip, double frame, Vec2 point,
                                  double longestMiss) {
    std::vector<NearPin> near;
    for (Path& path : paths) {
        if (path.clip != clip) continue;
        const auto [first, end] = std::ranges::equal_range(path.points, frame, {}, &Observation::frame);
        for (auto at = first; at != end; ++at) near.push_back({length(at->position - point), at->body.length, &path});
        if (first != end || !path.isIdentified() || first == path.points.begin() || first == path.points.end())
            continue;
        const Observation& before = *(first - 1);
        const double span = first->frame - before.frame;
        const Vec2 between = before.position + (frame - before.frame) / span * (first->position - before.position);
        if (span <= longestMiss) near.push_back({length(between - point), before.body.length, &path});
    }
    std::ranges::sort(near, {}, &NearPin::distance);
    return near;
}

} // namespace

Vec2 fromSource(const Recording& recording, std::int64_t frame, Vec2 place) {
    if (const auto& footage = recording.footage)
        return footage->covers(frame) ? footage->groundOf(frame, place) : Vec2{missing, missing};
    const FileAxes& axes = recording.tracks.units.inFile;
    return isFinite(axes.factor) ? fromFileAxes(place, axes) : place;
}

Vec2 inSource(const Recording& recording, std::int64_t frame, Vec2 point) {
    if (const auto& footage = recording.footage) {
        const Vec2 pixel = footage->covers(frame) ? footage->pixelOf(frame, point) : Vec2{missing, missing};
        return Vec2{std::round(10 * pixel.x), std::round(10 * pixel.y)} / 10;
    }
    const FileAxes& axes = recording.tracks.units.inFile;
    return isFinite(axes.factor) ? toFileAxes(point, axes) : point;
}

void pinTo(EditedAnimal& animal, const TrackEdit& edit, std::span<const Observation> track,
           const Recording& recording) {
    using Verb = TrackEdit::Verb;
    if (track.empty()) return;
    const auto indexOf = [&](std::int64_t frame) {
        return std::ranges::lower_bound(track, static_cast<double>(frame), {}, &Observation::frame) - track.begin();
    };
    // The middle of what it acts on, since detectors agree least at a track's ends. A swap says that the one before the
    // frame is the other after it, so it is pinned to those two points, and is seen to be needless once they are
    // joined.
    std::ptrdiff_t at = std::ssize(track) / 2;
    if (edit.verb == Verb::swap && &animal == &edit.one)
        at = indexOf(edit.frame) - 1;
    else if (edit.verb == Verb::swap || edit.verb == Verb::cut || edit.places())
        at = indexOf(edit.frame);
    else if (edit.verb == Verb::remove)
        at = (indexOf(edit.frame) + indexOf(edit.last)) / 2;
    const Observation& point =
        track[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(at, 0, std::ssize(track) - 1))];
    const auto frame = static_cast<std::int64_t>(point.frame);
    animal.pin = Pin{frame, inSource(recording, frame, point.position)};
}

TrackEdit pinnedIn(TrackEdit edit, const Recording& recording, const Clip& clip) {
    const Tracks& tracks = recording.tracks;
    for (EditedAnimal* animal : edit.animals()) {
        const auto who = std::ranges::find(tracks.animals, animal->id, &Animal::id);
        if (who == tracks.animals.end()) continue;
        std::vector<Observation> track;
        for (const Frame& frame : tracks.framesOf(clip))
            if (const auto row = tracks.findRow(frame, static_cast<std::uint32_t>(who - tracks.animals.begin()));
                row && !tracks.isFilled(*row))
                track.push_back(observationOf(tracks, frame, *row));
        if (edit.verb == TrackEdit::Verb::remove && !track.empty() && edit.last > edit.frame) {
            // Under another detector, the animal's track may run on beyond the piece that was meant.
            edit.frame = std::max(edit.frame, static_cast<std::int64_t>(track.front().frame));
            edit.last = std::min(edit.last, static_cast<std::int64_t>(track.back().frame));
        }
        pinTo(*animal, edit, track, recording);
    }
    return edit;
}

Path* pathAtPin(const EditedAnimal& animal, std::span<Path> paths, std::uint32_t clip, const Recording& recording) {
    const Pin pin = animal.pin.value_or(Pin());
    const Vec2 point = fromSource(recording, pin.frame, pin.place);
    if (!isFinite(point)) return nullptr;
    const std::vector<NearPin> near =
        nearestFirst(paths, clip, static_cast<double>(pin.frame), point,
                     longestMissAtAPin * static_cast<double>(cadenceOf(recording.tracks).stride));
    const double body = quantile(near, &NearPin::bodyLength, 0.5);
    if (near.empty() || near[0].distance > reachOfAPin * body) return nullptr;
    // Two tracks can lie on one animal, and then only the id tells them apart.
    const double doubt = body > 0 ? 2 * near[0].distance + 0.05 * body : 5 * near[0].distance;
    const auto rivals = std::span(near.begin(), std::ranges::upper_bound(near, doubt, {}, &NearPin::distance));
    for (const NearPin& one : rivals)
        if (one.path->animal.id == animal.id && (body > 0 || one.distance <= 1.01 * near[0].distance)) return one.path;
    // Without bodies nothing says how near two animals can be. So another id must be all but on the pin, and the
    // animal's own must not just have a gap there.
    const auto hasAGapThere = [&](const Path& path) {
        return path.clip == clip && path.animal.id == animal.id && !path.points.empty() &&
               std::ranges::count(near, &path, &NearPin::path) == 0 &&
               Range{path.points.front().frame, path.points.back().frame}.contains(static_cast<double>(pin.frame));
    };
    const bool isOnThePin =
        near[0].distance <= 1e-9 * length(point) ||
        (near.size() > 1 && 100 * near[0].distance < near[1].distance && std::ranges::none_of(paths, hasAGapThere));
    const bool isSure = rivals.size() == 1 && (body > 0 || isOnThePin);
    return isSure && near[0].path->isIdentified() ? near[0].path : nullptr;
}

} // namespace drover
