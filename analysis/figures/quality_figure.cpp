#include "analysis/figures/quality_figure.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace drover {

namespace {

constexpr std::size_t mostMoments = 1500;

Plot qualityPlot(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const std::vector<double> times = playingTimes(tracks);
    const std::size_t every = times.size() / mostMoments + 1;
    std::vector<Vec2> counts;
    double most = 1;
    for (std::size_t f = 0; f < times.size(); f += every) {
        // The fewest and the most of each stretch, so that thinning cannot hide a dropout.
        const auto stretch = std::span(tracks.frames).subspan(f, std::min(every, times.size() - f));
        const auto [low, high] = std::ranges::minmax(stretch, {}, &Frame::herdSize);
        for (const Frame& frame : {low, high}) counts.push_back({times[f], static_cast<double>(frame.herdSize())});
        most = std::max(most, counts.back().y);
    }
    std::array<std::vector<Vec2>, 2> marks; // by kind
    for (const Flag& flag : recording.flags) {
        std::vector<Vec2>& ofKind = marks[static_cast<std::size_t>(flag.kind)];
        if (ofKind.empty() || times[flag.frame] - ofKind.back().x > times.back() / mostMoments)
            ofKind.push_back({times[flag.frame], (flag.kind == Flag::Kind::gap ? 1.1 : 1.2) * most});
    }
    return {.name = "quality",
            .title = "Animals in each frame",
            .caption = "The line counts the animals. Marks show gaps in tracks, and jumps that are suspiciously fast.",
            .x = {withUnit(tracks.clips.size() > 1 ? "Time, clips end to end" : "Time", tracks.units.time),
                  {0, times.back()}},
            .y = {.label = "Animals", .range = {0, 1.3 * most}, .wholeNumbers = true},
            .series = {{"animals", Series::Style::line, ink::blue, counts},
                       {"gap", Series::Style::points, ink::green, marks[0]},
                       {"suspect jump", Series::Style::points, ink::vermilion, marks[1]}},
            .source = recording.provenance()};
}

} // namespace

std::vector<double> playingTimes(const Tracks& tracks) {
    const std::vector<double> starts = playingStarts(tracks);
    std::vector<double> times(tracks.frames.size());
    std::ranges::transform(tracks.frames, times.begin(), [&](const Frame& frame) {
        return starts[frame.clip] + frame.time - tracks.frames[tracks.clips[frame.clip].firstFrame].time;
    });
    return times;
}

Figure qualityFigure(const AnalysedRecording& subject) {
    Figure figure = figureOf(qualityPlot(*subject.recording));
    figure.numbers = [=] {
        const std::vector<double> times = playingTimes(subject.tracks());
        Table table{{"time", "animals", "gaps", "jumps"}};
        for (std::size_t f = 0; f < times.size(); ++f)
            table.rows.push_back({times[f], static_cast<double>(subject.tracks().frames[f].herdSize()), 0.0, 0.0});
        for (const Flag& flag : subject.recording->flags)
            ++std::get<double>(table.rows[flag.frame][2 + static_cast<std::size_t>(flag.kind)]);
        return table;
    };
    return figure;
}

} // namespace drover
