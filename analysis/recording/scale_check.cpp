#include "analysis/recording/scale_check.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <algorithm>

namespace drover {

ScaleCheck ScaleCheck::of(const Tracks& tracks) {
    constexpr std::size_t rowsSampled = 20'011;
    constexpr double span = 0.4; // seconds, over which a tracker's jitter counts for little
    const auto ahead = static_cast<std::size_t>(
        tracks.units.timeInFrames() ? 2 : std::clamp(std::round(span / cadenceOf(tracks).interval), 1.0, 100.0));
    std::vector<double> lengths;
    std::vector<double> speeds;
    for (std::size_t row = 0; row < tracks.position.size(); row += tracks.position.size() / rowsSampled + 1) {
        const auto frame = std::ranges::upper_bound(tracks.frames, row, {}, &Frame::end);
        if (row >= frame->herdEnd) continue;
        if (!tracks.body.empty()) lengths.push_back(tracks.body[row].length);
        const auto index = static_cast<std::size_t>(frame - tracks.frames.begin());
        const Frame& later = tracks.frames[std::min(index + ahead, tracks.clips[frame->clip].endFrame - 1)];
        if (const auto next = tracks.followRow(*frame, row, later); next && later.time > frame->time)
            speeds.push_back(length(shortest(tracks.position[*next] - tracks.position[row], tracks.period)) /
                             (later.time - frame->time));
        else if (!tracks.velocity.empty())
            speeds.push_back(length(tracks.velocity[row]));
    }
    if (median(speeds) == 0 && std::ranges::max(speeds) > 0)
        std::erase(speeds, 0.0); // collars repeat a resting animal's fix
    return {median(lengths), median(speeds)};
}

std::string ScaleCheck::sentence(const Units& units) const {
    std::vector<std::string> parts;
    if (!std::isnan(bodyLength)) parts.push_back("are " + units.lengthInWords(bodyLength, 2) + " long");
    if (!std::isnan(speed)) parts.push_back("move at " + rounded(speed, 2) + ' ' + units.speedLabel());
    return parts.empty() ? "" : "The animals " + joined(parts, ", and ") + '.';
}

} // namespace drover
