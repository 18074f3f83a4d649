#include "analysis/figures/farm_figure.h"

#include "analysis/figures/drawn_paths.h"
#include "analysis/figures/on_the_ground.h"
#include "core/base/text.h"
#include "core/world/goal.h"

#include <fmt/format.h>

namespace drover {
namespace {

std::vector<const Clip*> firstClipNamed(const Tracks& tracks, const std::string& name) {
    std::vector<const Clip*> clips = clipsNamed(tracks, name);
    if (clips.empty()) clips = clipsNamed(tracks, {});
    clips.resize(std::min<std::size_t>(1, clips.size()));
    return clips;
}

void addGoal(Plot& plot, const GoalSettings& goal, const Field& field) {
    Series shape{"goal", Series::Style::area, ink::yellow};
    const Vec2 position = goal.position.value_or(Vec2{});
    if (goal.kind == GoalKind::point) addOutline(shape, outlineOf(Circle{position, goal.radius}));
    for (const Outline& pen : goal.kind == GoalKind::pen ? field.layout().pens : std::vector<Outline>())
        addOutline(shape, pen);
    if (const Vec2 reach = length(field.size()) * leftOf(direction(toRadians(goal.direction)));
        goal.kind == GoalKind::direction)
        shape = {"goal line", Series::Style::dashed, ink::green, {position - reach, position + reach}};
    if (goal.kind == GoalKind::path) shape = {"way to follow", Series::Style::dashed, ink::green, goal.path.corners};
    if (!shape.points.empty()) plot.series.push_back(std::move(shape));
}

Plot farmPlot(const Scenario& scenario, const Recording& run, const FigureSettings& settings) {
    const Tracks& tracks = run.tracks;
    if (tracks.frames.empty()) return plotSaying("Nothing of this run has been recorded.");
    const Settings complete = scenario.complete();
    const auto ground = readSettings<FieldSettings>(complete);
    const Field field(ground);
    const std::vector<const Clip*> clips = firstClipNamed(tracks, settings.clip);
    const DrawnPaths drawn(tracks, clips, 60);
    Outline held = drawn.positions();
    if (field.boundary() != Boundary::open || !field.layout().arena.empty())
        for (const double side : {-0.5, 0.5})
            held.push_back(ground.origin + field.bounds().centre + side * field.bounds().size);
    Box area = Box::around(held);
    area.size += 0.06 * std::max({area.size.x, area.size.y, 1e-6}) * Vec2{1, 1};
    Plot plot = mapOver(area, MapFrame::ground, tracks.units);
    plot.y.range.low -= 0.07 * area.size.x; // for the scale bar
    addGoal(plot, readSettings<GoalSettings>(complete), field);
    std::vector herd{Series{.name = "herd"}};
    drawn.shareOut(herd, [](const auto&, const auto&) { return 0; });
    std::ranges::move(herd, std::back_inserter(plot.series));
    drawn.addDogs(plot, ink::vermilion);
    Series starts{"start", Series::Style::hollow, ink::black};
    Series ends{"end", Series::Style::points, ink::black};
    const std::span<const Frame> frames = tracks.framesOf(*clips[0]);
    for (const auto& [series, frame] : {std::pair{&starts, &frames.front()}, {&ends, &frames.back()}})
        for (std::size_t row = frame->begin; row < frame->end; ++row)
            if (row >= frame->herdEnd || tracks.animal[row] % drawn.thinning.everyAnimal == 0)
                series->points.push_back(tracks.position[row]);
    plot.series.insert(plot.series.end(), {starts, ends});
    addField(plot, ground);
    const bool hasDogs = frames[0].end > frames[0].herdEnd;
    plot.caption =
        fmt::format("Lines are the paths of one simulated run of the {} model{}, over {} {}.{}", scenario.model().name,
                    hasDogs ? " with the dogs' strategy " + scenario.strategy().name : "",
                    rounded(frames.back().time - frames.front().time), tracks.units.time, drawn.thinningSentence());
    plot.source = run.provenance();
    if (const std::filesystem::path file = settings.site.ground; settings.showsGround && !file.empty()) {
        Raster picture = readGroundOfField(file, tracks.units, {area.centre, 1.3 * area.size});
        if (!picture.pixels.empty())
            layGround(plot, {std::make_shared<const Raster>(std::move(picture)),
                             fmt::format("The picture of the ground is from {}.", file.filename().string())});
    }
    return plot;
}

} // namespace

Figure farmFigure(const Scenario& scenario, std::function<std::shared_ptr<const Recording>()> run,
                  const FigureSettings& settings) {
    Figure figure =
        slowFigure("farm", "The field and the paths of a run", [=] { return farmPlot(scenario, *run(), settings); });
    figure.numbers = [run = std::move(run), clip = settings.clip] {
        const std::shared_ptr<const Recording> made = run();
        return DrawnPaths(made->tracks, firstClipNamed(made->tracks, clip), 60).numbers();
    };
    return figure;
}

} // namespace drover
