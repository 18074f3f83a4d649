#include "analysis/figures/on_the_ground.h"

#include "analysis/figures/map_figure.h"
#include "core/base/text.h"

namespace drover {
namespace {

std::uint32_t paled(std::uint32_t pixel) {
    const std::uint32_t grey = (77 * (pixel >> 16U & 0xFFU) + 150 * (pixel >> 8U & 0xFFU) + 29 * (pixel & 0xFFU)) / 256;
    std::uint32_t pale = pixel & 0xFF000000U;
    for (const unsigned shift : {0U, 8U, 16U})
        pale |= (70 + (25 * (pixel >> shift & 0xFFU) + 47 * grey) / 100) << shift;
    return pale;
}

/// Widens the axes to show it whole, unless it is far larger than they are.
void addFieldRound(Plot& plot, const FieldSettings& field) {
    const std::size_t first = plot.series.size();
    addField(plot, field);
    Range east = plot.x.range;
    Range north = plot.y.range;
    for (const Series& series : std::span(plot.series).subspan(first))
        for (const Vec2 point : series.points)
            for (const double margin : {-0.03 * plot.x.range.size(), 0.03 * plot.x.range.size()}) {
                east.include(point.x + margin);
                north.include(point.y + margin);
            }
    const Vec2 centre{plot.x.range.middle(), plot.y.range.middle()};
    const double side = std::max(plot.x.range.size(), plot.y.range.size());
    if (std::max(east.size(), north.size()) <= 3 * side)
        std::tie(plot.x.range, plot.y.range) = std::pair{east, north};
    else if (field.boundary != Boundary::walls &&
             Field(field).barriers().clearance({centre, centre}, side) >= 0.7 * side)
        plot.series.resize(first); // none of it is in view
}

} // namespace

Plot mapOver(const Box& area, MapFrame frame, const Units& units) {
    auto [x, y] = mapAxes(frame, units);
    x.range = {area.centre.x - area.size.x / 2, area.centre.x + area.size.x / 2};
    y.range = {area.centre.y - area.size.y / 2, area.centre.y + area.size.y / 2};
    return {.x = x, .y = y, .map = {.isMap = true, .scaleBar = units}};
}

void layGround(Plot& plot, const GroundPicture& ground) {
    if (!ground.sentence.empty()) plot.source.insert(0, ground.sentence + '\n');
    if (!ground.picture) return;
    Raster pale = *ground.picture;
    std::ranges::transform(pale.pixels, pale.pixels.begin(), paled);
    plot.map.picture = std::make_shared<const Raster>(std::move(pale));
}

void addOutline(Series& series, std::span<const Vec2> corners) {
    if (corners.empty()) return;
    series.points.insert(series.points.end(), corners.begin(), corners.end());
    series.points.insert(series.points.end(), {corners[0], penUp});
}

Outline ellipseOf(Vec2 centre, const BodyShape& body) {
    constexpr int corners = 20;
    const bool isRound = std::isnan(body.bearing);
    const Vec2 half = Vec2{body.length, isRound ? body.length : std::fmax(body.width, body.length / 4)} / 2;
    Outline outline;
    for (int corner = 0; corner < corners; ++corner) {
        const Vec2 round = direction(twoPi * corner / corners);
        outline.push_back(centre + turned({half.x * round.x, half.y * round.y}, isRound ? 0 : toRadians(body.bearing)));
    }
    return outline;
}

void addField(Plot& plot, const FieldSettings& field) {
    const Field made(field);
    const Layout& layout = made.layout();
    Series obstacles{"obstacle", Series::Style::area, ink::grey};
    for (const Obstacle& obstacle : field.obstacles) addOutline(obstacles, outlineOf(obstacle));
    Series fences{"fence", Series::Style::path, ink::black};
    addOutline(fences, layout.arena);
    if (field.boundary == Boundary::walls) addOutline(fences, Area{{{}, made.size()}}.outline());
    for (const auto& [from, to] : layout.rails()) {
        if (fences.points.size() > 1 && fences.points[fences.points.size() - 2] == from)
            fences.points.pop_back();
        else
            fences.points.push_back(from);
        fences.points.insert(fences.points.end(), {to, penUp});
    }
    for (Series* series : {&obstacles, &fences}) {
        for (Vec2& point : series->points) point += field.origin;
        if (!series->points.empty()) plot.series.push_back(std::move(*series));
    }
}

void addSite(Plot& plot, const Recording& recording, const FigureSettings& settings) {
    std::optional<Box> shown;
    if (const std::optional<FieldSettings> field = settings.site.fieldAmong(recording.tracks.units)) {
        addFieldRound(plot, *field);
        shown = Box{{plot.x.range.middle(), plot.y.range.middle()}, {plot.x.range.size(), plot.y.range.size()}};
    }
    if (settings.showsGround) layGround(plot, GroundPicture::under(recording, settings.site, shown));
}

std::vector<const Clip*> clipsNamed(const Tracks& tracks, std::string_view name) {
    name = trimmed(name);
    std::vector<const Clip*> clips;
    for (const Clip& clip : tracks.clips)
        if (const std::string& trial = tracks.trials[clip.trial];
            name.empty() || name == trial || name == trial + '/' + clip.name)
            clips.push_back(&clip);
    return clips;
}

std::optional<std::vector<double>> momentsIn(const FigureSettings& settings) {
    std::vector<double> moments;
    for (const std::string& word : namesIn(settings.moments)) moments.push_back(parseNumber(word).value_or(missing));
    return moments.size() <= 6 && std::ranges::all_of(moments, [](double time) { return std::isfinite(time); })
               ? std::optional(moments)
               : std::nullopt;
}

Warnings warningsAboutPanels(const Tracks& tracks, const FigureSettings& settings) {
    Warnings warnings;
    if (!settings.clip.empty() && clipsNamed(tracks, settings.clip).empty())
        warnings.push_back({"no_such_clip",
                            "No clip is drawn, as figure.clip is " + inQuotes(settings.clip) +
                                ", which is no trial or trial/clip." + suggestion(settings.clip, tracks.trials),
                            "figure.clip"});
    if (!momentsIn(settings))
        warnings.push_back(
            {"bad_moments",
             "The herds are not drawn side by side, as figure.moments must be up to six numbers, such as 0, 5, 10.",
             "figure.moments"});
    return warnings;
}

} // namespace drover
