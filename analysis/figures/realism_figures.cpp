#include "analysis/figures/realism_figures.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr std::array realismColours{ink::blue, ink::vermilion};

std::pair<Range, Range> extentOf(const ClipPaths& clip) {
    std::pair extent{Range::none(), Range::none()};
    for (const auto& paths : {clip.herd, clip.dog})
        for (const std::vector<Vec2>& path : paths)
            for (const Vec2 point : path) {
                extent.first.include(point.x);
                extent.second.include(point.y);
            }
    return extent;
}

void addPaths(Plot& plot, const Realism& realism, const ClipPaths& clip, Vec2 shift) {
    const bool named = &clip == realism.paths.data();
    for (const bool ofDog : {true, false}) {
        const char* who = ofDog ? " dog" : " herd";
        for (const std::size_t side : {0, 1}) {
            std::vector<Vec2> path = (ofDog ? clip.dog : clip.herd)[side];
            std::erase_if(path, [](Vec2 point) { return !isFinite(point); });
            for (Vec2& point : path) point += shift;
            if (!path.empty())
                plot.series.push_back({named ? realism.sides[side] + who : "",
                                       ofDog ? Series::Style::trail : Series::Style::path, realismColours[side], path});
        }
    }
}

/// Every clip has a tile of its own, and all are on one scale.
void addClipPaths(Plot& plot, const Realism& realism) {
    Vec2 tile;
    for (const ClipPaths& clip : realism.paths)
        tile = {std::max(tile.x, 1.1 * extentOf(clip).first.size()),
                std::max(tile.y, 1.25 * extentOf(clip).second.size())};
    const auto count = static_cast<double>(realism.paths.size());
    const double columns = std::clamp(std::round(std::sqrt(1.6 * count * tile.y / tile.x)), 1.0, count);
    const double rows = std::ceil(count / columns);
    plot.x = {withUnit("x", realism.units.lengthLabel()), {0, columns * tile.x}};
    plot.y = {withUnit("y", realism.units.lengthLabel()), {0, rows * tile.y}};
    plot.map.isMap = true;
    std::vector<Vec2> starts;
    for (std::size_t c = 0; c < realism.paths.size(); ++c) {
        const ClipPaths& clip = realism.paths[c];
        const Vec2 corner{std::fmod(static_cast<double>(c), columns) * tile.x,
                          (rows - std::floor(static_cast<double>(c) / columns)) * tile.y};
        const Vec2 shift =
            corner + Vec2{tile.x / 2 - extentOf(clip).first.middle(), -0.55 * tile.y - extentOf(clip).second.middle()};
        addPaths(plot, realism, clip, shift);
        starts.push_back(clip.herd[0].front() + shift);
        plot.map.notes.push_back({corner, clip.name});
    }
    plot.series.push_back({.colour = ink::grey, .points = starts});
}

Figure clipPathsFigure(const Realism& realism) {
    Plot plot{"paths", "Both paths in each clip",
              "Each thick line is the path of a herd's centre, from the grey dot on. The clips are named trial/clip, "
              "and are moved apart on one scale."};
    plot.whyEmpty = "The two sets share no clip.";
    if (!realism.paths.empty()) addClipPaths(plot, realism);
    Figure figure = figureOf(std::move(plot));
    figure.wide = true;
    figure.numbers = [realism] {
        Table table{{"clip", "set", "x", "y", "dog_x", "dog_y"}};
        for (const ClipPaths& clip : realism.paths)
            for (const std::size_t side : {0, 1})
                for (std::size_t i = 0; i < clip.herd[side].size(); ++i)
                    table.rows.push_back({clip.name, realism.sides[side], clip.herd[side][i].x, clip.herd[side][i].y,
                                          clip.dog[side][i].x, clip.dog[side][i].y});
        return table;
    };
    return figure;
}

Figure giveawayFigure(const Realism& realism) {
    const auto measures = std::span(realism.telling).first(std::min<std::size_t>(realism.telling.size(), 7));
    Plot plot{"classifier",
              "What tells them apart",
              "The classifier, with its 95 % interval, and the measures that do best alone. motion.csv says what each "
              "measure is.",
              {"How well it tells them apart (AUC)", {std::fmin(0.3, realism.auc.interval.low - 0.02), 1.02}},
              {"", {}, {"all together"}},
              {{.colour = ink::vermilion, .points = {{realism.auc.value, 0}}, .intervals = {realism.auc.interval}}, {}},
              false,
              "The classifier needs a longer recording."};
    if (std::isnan(realism.auc.value)) plot.series.clear();
    for (std::size_t m = 0; m < measures.size() && !plot.series.empty(); ++m) {
        plot.series[1].points.push_back(
            {0.5 + std::abs(measures[m].auc - 0.5), static_cast<double>(plot.y.names.size())});
        std::ranges::replace(plot.y.names.emplace_back(measures[m].name), '_', ' ');
    }
    if (!plot.series.empty())
        plot.series.push_back({"chance",
                               Series::Style::dashed,
                               ink::grey,
                               {{0.5, -0.5}, {0.5, static_cast<double>(measures.size()) + 0.5}}});
    return figureOf(std::move(plot));
}

Figure forecastFigure(const Realism& realism) {
    Plot plot{
        "forecast",
        "Forecasting the herd's centre",
        realism.forecastSentence(),
        {withUnit("Time ahead", realism.units.time)},
        {withUnit("Mean error", realism.units.lengthLabel())},
        {{"straight on", Series::Style::joined, ink::grey}, {realism.sides[1], Series::Style::joined, ink::vermilion}},
        true,
        "A forecast needs a simulation that starts as the recording does."};
    for (const Forecast::Horizon& one : realism.forecast.horizons) {
        if (one.starts == 0) continue;
        plot.series[0].points.push_back({one.time, one.missedStraightOn / one.starts});
        plot.series[1].points.push_back({one.time, one.missed / one.starts});
    }
    return figureOf(std::move(plot));
}

} // namespace

std::vector<Figure> realismFigures(const Realism& realism) {
    return {clipPathsFigure(realism), giveawayFigure(realism), forecastFigure(realism)};
}

} // namespace drover
