#include "analysis/figures/footage_figure.h"

#include "analysis/figures/on_the_ground.h"
#include "analysis/maps/mosaic.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr Colour outlineOnFootage{0x30D0FF}; // shows on grass, earth and snow

/// The animals with room round them, in a shape between a square and a wide picture.
Box croppedTo(std::span<const Vec2> animals, double bodyLength) {
    const Box tight = Box::around(animals);
    const Vec2 size = 1.08 * tight.size + 4 * Vec2{bodyLength, bodyLength};
    return {tight.centre, {std::max(size.x, size.y), std::max(size.y, size.x / 1.6)}};
}

Plot footagePlot(const AnalysedRecording& subject, const Clip& clip, const Frame& frame) {
    const Tracks& tracks = subject.tracks();
    const Recording& filmed = subject.recording->memberOf(clip);
    const auto animals = std::span(tracks.position).subspan(frame.begin, frame.end - frame.begin);
    const double measured = quantile(tracks.body, &BodyShape::length, 0.5);
    const double usualLength = measured > 0 ? measured : length(groundUsedBy(filmed.tracks.position).size) / 60;
    const Box area = croppedTo(animals, usualLength);
    Plot plot = mapOver(area, MapFrame::ground, tracks.units);
    try {
        plot.map.picture = filmed.pictures.get(fmt::format("frame {}", frame.number), [&] {
            return frameOnTheGround(filmed, frame.number, {area.centre, 1.3 * area.size});
        });
    } catch (const Error& error) {
        return plotSaying(error.what());
    }
    Series herd{"herd", Series::Style::path, outlineOnFootage};
    Series others{"dog or other", Series::Style::path, ink::vermilion};
    const std::size_t prefix = subject.recording->idPrefixIn(clip).size();
    for (std::size_t row = frame.begin; row < frame.end; ++row) {
        const BodyShape body =
            !tracks.body.empty() && tracks.body[row].length > 0 ? tracks.body[row] : BodyShape{.length = usualLength};
        addOutline(row < frame.herdEnd ? herd : others, ellipseOf(tracks.position[row], body));
        if (const std::string& id = tracks.animals[tracks.animal[row]].id; id.size() > prefix)
            plot.map.notes.push_back({tracks.position[row], id.substr(prefix)});
    }
    herd.inLegend = !others.points.empty();
    if (usualLength < area.size.x / 20) herd.style = Series::Style::trail;
    plot.series = {herd};
    if (herd.inLegend) plot.series.push_back(others);
    plot.caption = fmt::format("Frame {} is shown as from straight above, with the outlines of the {} tracked in it{}.",
                               frame.number, counted(animals.size(), "animal"),
                               plot.map.notes.empty() ? "" : " and, where there is room, their ids");
    if (&filmed != subject.recording.get())
        plot.caption += fmt::format(" It is of the trial {}.", inQuotes(tracks.trials[clip.trial]));
    plot.source = subject.recording->provenance();
    return plot;
}

Table animalsInFrame(const Tracks& tracks, const Frame& frame) {
    Table table{{"frame", "id", "role", "x", "y", "axis", "length", "width", "length_unit"}};
    for (std::size_t row = frame.begin; row < frame.end; ++row) {
        const BodyShape body = tracks.body.empty() ? BodyShape() : tracks.body[row];
        table.rows.push_back({static_cast<double>(frame.number), tracks.animals[tracks.animal[row]].id,
                              std::string(roleNames[static_cast<std::size_t>(tracks.roleOf(row))]),
                              tracks.position[row].x, tracks.position[row].y, body.bearing, body.length, body.width,
                              tracks.units.length});
    }
    return table;
}

} // namespace

std::optional<Figure> footageFigure(const AnalysedRecording& subject, const FigureSettings& settings) {
    for (const Clip* clip : clipsNamed(subject.tracks(), settings.clip)) {
        if (!subject.recording->memberOf(*clip).footage) continue;
        const std::span<const Frame> frames = subject.tracks().framesOf(*clip);
        const std::int64_t wanted = settings.frame.value_or(frames[frames.size() / 2].number);
        const Frame& frame =
            *std::ranges::min_element(frames, {}, [&](const Frame& one) { return std::abs(one.number - wanted); });
        Figure figure = slowFigure("footage", "A frame of the footage",
                                   [subject, clip, &frame] { return footagePlot(subject, *clip, frame); });
        figure.numbers = [subject, &frame] { return animalsInFrame(subject.tracks(), frame); };
        return figure;
    }
    return std::nullopt;
}

} // namespace drover
