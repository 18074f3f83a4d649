#include "analysis/figures/paths_figure.h"

#include "analysis/figures/drawn_paths.h"
#include "analysis/figures/on_the_ground.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t shadesOfAPath = 24;

/// Colours the paths by `valueOf(point)`, from 0 to `top`.
template <class Of>
void shadePaths(Plot& plot, const DrawnPaths& drawn, double top, const std::string& label, const Of& valueOf) {
    const ColourBar bar{{ScaleKind::linear, {0, top}}, label};
    for (std::size_t shade = 0; shade < shadesOfAPath; ++shade)
        plot.series.push_back({.colour = bar.colourAt((static_cast<double>(shade) + 0.5) / shadesOfAPath)});
    drawn.shareOut(plot.series, [&](const AnimalPath&, const AnimalPath::Point& point) {
        const double value = valueOf(point);
        return std::isnan(value)
                   ? shadesOfAPath
                   : std::min(shadesOfAPath - 1, static_cast<std::size_t>(shadesOfAPath * bar.scale.position(value)));
    });
    if (!plot.series.empty()) plot.map.bar = bar;
}

/// Returns the end of a sentence that says what the colours show.
std::string colourPaths(Plot& plot, const DrawnPaths& drawn, const Analysis& analysis, const Breakdown* breakdown,
                        PathColours by) {
    const Tracks& tracks = drawn.tracks;
    if (by == PathColours::animal) {
        const bool few = tracks.herdAnimals() <= ink::all.size();
        for (std::size_t c = 0; c < std::min(ink::all.size(), tracks.animals.size()); ++c)
            plot.series.push_back({.name = few ? tracks.animals[c].id : "", .colour = ink::cycle(c)});
        drawn.shareOut(plot.series, [&](const AnimalPath& path, const auto&) {
            return path.animal / drawn.thinning.everyAnimal % ink::all.size();
        });
        return few ? "animal" : "animal, with six colours in turn";
    }
    if (by == PathColours::state) {
        plot.whyEmpty = "No behavioural states were found.";
        if (breakdown == nullptr) return {};
        for (const BehaviouralState& state : breakdown->states.all)
            plot.series.push_back({.name = state.name, .colour = ink::cycle(plot.series.size())});
        drawn.shareOut(plot.series, [&](const AnimalPath&, const AnimalPath::Point& point) {
            return breakdown->states.at(point.row);
        });
        return "behavioural state";
    }
    const bool byTime = by == PathColours::time;
    const auto valueOf = [&](const AnimalPath::Point& point) {
        return byTime ? point.time : length(analysis.rows.velocity[point.row]);
    };
    std::vector<double> values;
    for (const AnimalPath& path : drawn.paths)
        if (drawn.isOfHerd(path)) std::ranges::transform(path.points, std::back_inserter(values), valueOf);
    const double top = quantile(values, byTime ? 1 : 0.99);
    // Collars run for days.
    const double perUnit = byTime && !tracks.units.timeInFrames() && top > 7200 ? 3600 : 1;
    shadePaths(plot, drawn, top / perUnit,
               byTime ? withUnit("Time", perUnit > 1 ? "h" : tracks.units.time)
                      : withUnit("Speed", tracks.units.speedLabel()),
               [&](const AnimalPath::Point& point) { return valueOf(point) / perUnit; });
    if (!byTime) plot.whyEmpty = "This recording has no speeds.";
    return byTime ? "time" : "speed";
}

/// Those that were asked for; but flights do not share their ground.
std::vector<const Clip*> clipsToDraw(const Recording& recording, const std::string& name) {
    std::vector<const Clip*> clips = clipsNamed(recording.tracks, name);
    if (clips.empty()) return clips;
    std::erase_if(clips, [&, first = &recording.memberOf(*clips[0])](const Clip* clip) {
        const Recording& own = recording.memberOf(*clip);
        return &own != first && (own.footage || first->footage);
    });
    return clips;
}

Plot trajectoriesPlot(const AnalysedRecording& subject, const Breakdown* breakdown, const FigureSettings& settings) {
    const std::vector<const Clip*> clips = clipsToDraw(*subject.recording, settings.clip);
    if (clips.empty()) return plotSaying(fmt::format("There is no trial or clip {}.", inQuotes(settings.clip)));
    const Recording& member = subject.recording->memberOf(*clips[0]);
    const Recording& owner = member.footage ? member : *subject.recording;
    const DrawnPaths drawn(subject.tracks(), clips, 300);
    Plot plot = mapOver(groundUsedBy(drawn.positions()), MapFrame::ground, subject.units());
    const std::string colours = colourPaths(plot, drawn, *subject.analysis, breakdown, settings.colourBy);
    if (plot.series.empty()) return plot;
    drawn.addDogs(plot, ink::black);
    plot.caption = fmt::format("Each {} of one animal, coloured by {}.{}",
                               drawn.tracks.hasIdentities ? "line is the path" : "dot is a position", colours,
                               drawn.thinningSentence());
    if (clips.size() < drawn.tracks.clips.size())
        plot.caption += fmt::format(" They are of the trial {}.", inQuotes(drawn.tracks.trials[clips[0]->trial]));
    if (clips.size() > 1 && settings.colourBy == PathColours::time)
        plot.caption += fmt::format(" The {} are timed end to end.", counted(clips.size(), "clip"));
    plot.source = subject.recording->provenance();
    addSite(plot, owner, settings);
    const auto isBeyond = [&](Vec2 at) {
        return at.x < plot.x.range.low || at.x > plot.x.range.high || at.y < plot.y.range.low ||
               at.y > plot.y.range.high;
    };
    if (std::ranges::any_of(drawn.positions(), isBeyond))
        plot.caption += " The furthest positions lie beyond the axes.";
    return plot;
}

} // namespace

Figure pathsFigure(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const DrawnPaths drawn(tracks, std::array{tracks.clips.data()}, 60);
    Plot plot{"paths",
              tracks.clips.size() > 1 ? "Paths in the first clip" : "Paths",
              {},
              {withUnit("x", tracks.units.lengthLabel())},
              {withUnit("y", tracks.units.lengthLabel())},
              {{"herd"}}};
    plot.map.isMap = true;
    drawn.shareOut(plot.series, [](const auto&, const auto&) { return 0; });
    drawn.addDogs(plot, ink::vermilion);
    return {.title = plot.title, .chart = [chart = chartOf(plot)] { return chart; }};
}

Figure trajectoriesFigure(const AnalysedRecording& subject, std::shared_ptr<const Breakdown> breakdown,
                          const FigureSettings& settings) {
    Figure figure = slowFigure("trajectories", "Trajectories", [subject, states = std::move(breakdown), settings] {
        return trajectoriesPlot(subject, states.get(), settings);
    });
    figure.numbers = [subject, clip = settings.clip] {
        return DrawnPaths(subject.tracks(), clipsToDraw(*subject.recording, clip), 300).numbers();
    };
    return figure;
}

} // namespace drover
