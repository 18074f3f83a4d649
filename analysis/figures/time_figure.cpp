#include "analysis/figures/time_figure.h"

#include "analysis/figures/plot.h"
#include "analysis/figures/quality_figure.h"
#include "core/base/registry.h"
#include "core/base/text.h"

#include <numeric>

namespace drover {
namespace {

/// The frames that are drawn, and how a value of each becomes a line.
struct Timeline {
    const Tracks& tracks;
    std::size_t first;
    std::size_t end;
    std::vector<double> times = playingTimes(tracks);

    /// A long recording is drawn as means over a few frames. The line breaks between clips.
    std::vector<Vec2> lineOf(const std::function<double(std::size_t)>& valueIn) const {
        const std::size_t every = (end - first) / 1500 + 1;
        std::vector<Vec2> line;
        for (std::size_t f = first; f < end;) {
            const std::size_t clipEnd = tracks.clips[tracks.frames[f].clip].endFrame;
            const std::size_t from = f;
            std::vector<double> values;
            for (; f < std::min(from + every, clipEnd); ++f) values.push_back(valueIn(f));
            line.push_back({std::midpoint(times[from], times[f - 1]), momentsOf(values).mean});
            if (f == clipEnd && f < end) line.push_back({times[f - 1], missing});
        }
        return line;
    }
};

void shadeStretches(Plot& plot, const Breakdown& breakdown, const Timeline& timeline) {
    Range values{0, 0};
    for (const Series& series : plot.series)
        for (const Vec2 point : series.points) values.include(point.y);
    const std::vector<std::uint32_t>& groups = breakdown.stretches.groupOfFrame;
    std::vector<bool> named(breakdown.stretches.groups.size());
    for (std::size_t from = timeline.first, f = from; from < timeline.end; from = f) {
        while (f < timeline.end && groups[f] == groups[from]) ++f;
        if (groups[from] == Grouping::none) continue;
        plot.series.push_back({named[groups[from]] ? "" : breakdown.stretches.groups[groups[from]].name,
                               Series::Style::band,
                               ink::cycle(2 + groups[from]),
                               {{timeline.times[from], 0}, {timeline.times[f - 1], 0}},
                               {values, values}});
        named[groups[from]] = true;
    }
}

} // namespace

Figure timeFigure(const Breakdown& breakdown, const std::string& quantity, std::optional<std::size_t> clip,
                  const std::vector<std::string>& selected) {
    const Tracks& tracks = breakdown.data.tracks();
    const Analysis& analysis = *breakdown.data.analysis;
    const std::vector<Quantity> quantities = quantitiesIn(tracks.units);
    const Quantity& about = entryNamed(quantities, quantity, "measure");
    const MeasureEntry* measure = quantity == "spread" ? nullptr : &entryNamed(measureEntries(), quantity, "measure");
    const Timeline timeline{tracks, clip ? tracks.clips[*clip].firstFrame : 0,
                            clip ? tracks.clips[*clip].endFrame : tracks.frames.size()};
    Plot plot{quantity + "_by_time",
              about.label + " against time",
              "The line follows the herd's value from frame to frame.",
              {withUnit(tracks.clips.size() > 1 ? "Time, clips end to end" : "Time", tracks.units.time)},
              {withUnit(about.label, about.unit)}};
    plot.source = breakdown.data.recording->provenance();
    plot.whyEmpty =
        quantity == "dog_distance" ? "No dog is with the herd." : "This recording does not have this measure.";
    if (timeline.end > timeline.first + 1)
        plot.x.range = {timeline.times[timeline.first], timeline.times[timeline.end - 1]};
    const auto samplesIn = [&](std::size_t f) {
        return std::ranges::equal_range(analysis.rows.samples, static_cast<std::uint32_t>(f), {}, &Sample::frame);
    };
    plot.series.push_back({"", Series::Style::line, ink::blue, timeline.lineOf([&](std::size_t f) {
                               if (measure != nullptr) return measure->of(analysis.group.frames[f]);
                               const AngleSums& sums = analysis.rows.angles[f];
                               return sums.count > 1 ? sums.spread(analysis.rows.estimator.isAxial()) : missing;
                           })});
    const auto animal =
        selected.empty() ? tracks.animals.end() : std::ranges::find(tracks.animals, selected.back(), &Animal::id);
    if (animal != tracks.animals.end() && (measure == nullptr || measure->perRow != nullptr)) {
        plot.series[0].name = "herd";
        plot.series.push_back({(measure == nullptr ? "angle of id " : "id ") + animal->id, Series::Style::line,
                               ink::vermilion, timeline.lineOf([&](std::size_t f) {
                                   const auto row = tracks.findRow(
                                       tracks.frames[f], static_cast<std::uint32_t>(animal - tracks.animals.begin()));
                                   if (!row || measure != nullptr)
                                       return row ? measure->perRow(analysis.rows, *row) : missing;
                                   const auto samples = samplesIn(f);
                                   const auto own = std::ranges::find(samples, *row, &Sample::row);
                                   return own != samples.end() ? std::abs(toDegrees(own->angle)) : missing;
                               })});
    }
    if (std::ranges::any_of(plot.series[0].points, isFinite)) shadeStretches(plot, breakdown, timeline);
    return figureOf(std::move(plot));
}

} // namespace drover
