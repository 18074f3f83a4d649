#include "core/tracks/tracks.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <cstdlib>
#include <utility>

namespace drover {

namespace {

/// From 0 up to 360°, or up to 180° for an axis.
double bearingOf(Vec2 spine, bool faces) {
    return wrapped({toDegrees(angleBetween({1, 0}, spine)), 0}, {faces ? 360.0 : 180.0, 0}).x;
}

} // namespace

BodyShape BodyShape::along(Vec2 spine, double width, bool faces) {
    const double size = drover::length(spine);
    return size > 0 ? BodyShape{bearingOf(spine, faces), size, width, faces} : BodyShape();
}

BodyShape BodyShape::carried(Vec2 east, Vec2 north) const {
    const double areas = std::abs(cross(east, north));
    if (std::isnan(bearing)) return {missing, std::sqrt(areas) * length, std::sqrt(areas) * width};
    const Vec2 way = direction(toRadians(bearing));
    const Vec2 spine = way.x * east + way.y * north;
    const double stretch = drover::length(spine);
    return {bearingOf(spine, faces), stretch * length, areas / stretch * width, faces};
}

bool TrialLabels::give(std::string_view trial, std::string_view label) {
    if (const auto known = ofTrial.find(trial); known != ofTrial.end()) return labels[known->second] == label;
    const auto place = static_cast<std::uint32_t>(std::ranges::find(labels, label) - labels.begin());
    if (place == labels.size()) labels.emplace_back(label);
    ofTrial.emplace(trial, place);
    return true;
}

std::string TrialLabels::of(std::string_view trial) const {
    const auto known = ofTrial.find(trial);
    return known != ofTrial.end() ? labels[known->second] : std::string();
}

bool Tracks::hasBearings() const {
    return std::ranges::any_of(body, [](const BodyShape& one) { return std::isfinite(one.bearing); });
}

bool Tracks::bodiesFace() const {
    return hasBearings() &&
           std::ranges::all_of(body, [](const BodyShape& one) { return one.faces || std::isnan(one.bearing); });
}

std::size_t Tracks::herdObservations() const {
    std::size_t count = 0;
    for (const Frame& frame : frames) count += frame.herdSize();
    return count;
}

std::size_t Tracks::identifiedAnimals() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(animals, [](const Animal& one) { return one.role == Role::sheep && !one.id.empty(); }));
}

std::optional<std::size_t> Tracks::findRow(const Frame& frame, std::uint32_t who) const {
    const auto first = animal.begin() + static_cast<std::ptrdiff_t>(frame.begin);
    const auto last = animal.begin() + static_cast<std::ptrdiff_t>(frame.end);
    const auto found = std::lower_bound(first, last, who);
    if (found == last || *found != who || animals[who].id.empty()) return std::nullopt;
    return static_cast<std::size_t>(found - animal.begin());
}

const Frame* Tracks::findFrame(const Clip& clip, std::int64_t number) const {
    const std::span<const Frame> within = framesOf(clip);
    const auto found = std::ranges::lower_bound(within, number, {}, &Frame::number);
    return found != within.end() && found->number == number ? &*found : nullptr;
}

std::size_t Tracks::herdAnimals() const {
    if (hasIdentities) return identifiedAnimals();
    std::size_t largest = 0;
    for (const Frame& frame : frames) largest = std::max(largest, frame.herdSize());
    return largest;
}

std::vector<double> playingStarts(const Tracks& tracks) {
    const double interval = cadenceOf(tracks).interval;
    std::vector<double> starts{0};
    for (const Clip& clip : tracks.clips)
        starts.push_back(starts.back() + tracks.framesOf(clip).back().time - tracks.framesOf(clip).front().time +
                         (&clip == &tracks.clips.back() ? 0 : interval));
    return starts;
}

Cadence cadenceOf(const Tracks& tracks) {
    std::vector<double> intervals;
    std::vector<double> strides;
    for (const Clip& clip : tracks.clips) {
        for (std::size_t f = clip.firstFrame + 1; f < clip.endFrame; ++f) {
            intervals.push_back(tracks.frames[f].time - tracks.frames[f - 1].time);
            strides.push_back(static_cast<double>(tracks.frames[f].number - tracks.frames[f - 1].number));
        }
    }
    if (intervals.empty()) return {};
    return {median(intervals), static_cast<std::int64_t>(lowerMedian(std::move(strides)))};
}

std::string Units::lengthInWords(double value, int digits) const {
    const std::string number = rounded(value, digits);
    const bool isWord = length == bodyLengthUnit || length == unknownLengthUnit;
    return number + " " + lengthLabel() + (isWord && number != "1" ? "s" : "");
}

std::string Units::labelOf(Dimension dimension) const {
    std::string above;
    std::string below;
    for (const auto& [name, power] : {std::pair{lengthLabel(), dimension.length}, {time, dimension.time}}) {
        if (power == 0) continue;
        std::string& side = power > 0 ? above : below;
        side += (side.empty() ? "" : "·") + name;
        if (std::abs(power) > 1) side += std::abs(power) == 2 ? "²" : "^" + std::to_string(std::abs(power));
    }
    if (below.empty()) return above;
    return (above.empty() ? "1" : above) + "/" + below;
}

} // namespace drover
