#include "analysis/import/placeholders.h"

#include "analysis/import/tables/collector.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace drover {

namespace {

bool couldBePlaceholder(Vec2 point) {
    constexpr std::array usual{0.0, -1.0, -99.0, -999.0, 999.0, -1000.0, -9999.0, 9999.0, -99'999.0, 99'999.0};
    return point.x == point.y && std::ranges::count(usual, point.x) > 0;
}

/// An animal walks to a real place. It leaps to a placeholder, or is never anywhere else, and many can be there at
/// once.
bool isPlaceholder(const Tracks& tracks, Vec2 point) {
    std::vector<double> leaps;
    std::vector<double> steps;
    bool shared = false;
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        shared = shared || std::ranges::count(tracks.herdOf(frame), point) > 1;
        for (std::size_t row = frame.begin; row < frame.end && f + 1 < tracks.clips[frame.clip].endFrame; ++row) {
            const auto next = tracks.followRow(frame, row, tracks.frames[f + 1]);
            if (!next) continue;
            const int ends = (tracks.position[row] == point ? 1 : 0) + (tracks.position[*next] == point ? 1 : 0);
            const double step = length(tracks.position[*next] - tracks.position[row]);
            if (ends < 2 && step > 0 && (ends == 1 || steps.size() < 1'000'000))
                (ends == 1 ? leaps : steps).push_back(step);
        }
    }
    if (!leaps.empty()) return median(leaps) > 5 * quantile(steps, 0.9);
    const auto isBeyond = [&](Vec2 other) {
        return other == point || (point.x < 0 ? other.x >= 0 && other.y >= 0 : other.x < point.x / 2);
    };
    return shared || (point.x != 0 && std::ranges::all_of(tracks.position, isBeyond));
}

void leaveOutRowsAt(Recording& recording, Vec2 point) {
    const Tracks& tracks = recording.tracks;
    const std::string cause = fmt::format("the position {0}, {0}, which stands for a lost animal", point.x);
    if (std::ranges::count(tracks.position, point) == std::ssize(tracks.position))
        throw NoRows(fmt::format("every row has {}.", cause));
    rewrite(recording, [&](const Frame& frame, std::size_t row, const Animal& animal) {
        if (tracks.position[row] == point)
            recording.leftOut.add(cause, [&] { return placeOf(tracks, frame, animal.id); });
        return tracks.position[row] != point;
    });
}

} // namespace

void dropPlaceholders(Recording& recording, Placeholders choice) {
    if (recording.tracks.simulated) return;
    std::map<double, std::size_t> counts;
    for (const Vec2 point : recording.tracks.position)
        if (couldBePlaceholder(point)) ++counts[point.x];
    for (const auto& [value, count] : counts) {
        const bool certain = choice == Placeholders::drop ||
                             (choice == Placeholders::detect && isPlaceholder(recording.tracks, {value, value}));
        if (certain)
            leaveOutRowsAt(recording, {value, value});
        else if (count > 2)
            recording.warnings.push_back({"rows_at_origin",
                                          fmt::format("{0} lie at exactly {1}, {1}. If the tracker wrote that for a "
                                                      "lost animal, give --set import.placeholders=drop.",
                                                      counted(count, "row"), value),
                                          "import.placeholders"});
    }
}

} // namespace drover
