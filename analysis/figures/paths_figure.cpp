#include "analysis/figures/paths_figure.h"

#include "analysis/figures/colours.h"

#include <array>

namespace drover {

Figure pathsFigure(const Recording& recording) {
    constexpr std::size_t mostPoints = 6000;
    const Tracks& tracks = recording.tracks;
    std::array<std::vector<Vec2>, 2> points; // the herd, and the rest
    Axis x{"x (" + tracks.units.lengthLabel() + ")", Range::none()};
    Axis y{"y (" + tracks.units.lengthLabel() + ")", Range::none()};
    const std::span<const Frame> frames = tracks.framesOf(tracks.clips.front());
    for (std::size_t f = 0; f < frames.size(); f += frames.back().end / mostPoints + 1) {
        for (std::size_t row = frames[f].begin; row < frames[f].end;
             row += (frames[f].end - frames[f].begin) / mostPoints + 1) {
            points[row < frames[f].herdEnd ? 0 : 1].push_back(tracks.position[row]);
            x.range.include(tracks.position[row].x);
            y.range.include(tracks.position[row].y);
        }
    }
    for (Axis* axis : {&x, &y}) axis->range = around(axis->range);
    const std::string title = tracks.clips.size() > 1 ? "Paths in the first clip" : "Paths";
    return {.title = title, .draw = [=](Chart& chart) {
                chart.axes(x, y, true);
                chart.points(points[0], ink::blue, "herd");
                if (!points[1].empty()) chart.points(points[1], ink::vermilion, "dogs and others");
            }};
}

} // namespace drover
