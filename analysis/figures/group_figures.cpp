#include "analysis/figures/group_figures.h"

#include "analysis/figures/map_figure.h"
#include "analysis/figures/plot.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t mostGroupsDrawn = 6;

void addTrialsInRows(Plot& plot, const Breakdown& breakdown, std::size_t quantity) {
    constexpr std::size_t mostNamed = 20;
    const bool named = breakdown.trials.groups.size() <= mostNamed;
    plot.caption += "Each trial has its 95 % interval, from ten blocks of its time.";
    plot.x = {named ? plot.y.label : "Trial, in order"};
    if (named) plot.y = {"Trial"};
    Series& dots = plot.series.emplace_back();
    for (const Group& trial : breakdown.trials.groups) {
        if (trial.units == 0) continue;
        const Estimate estimate = trial.values[quantity].estimate();
        const auto place = static_cast<double>(dots.points.size());
        dots.points.push_back(named ? Vec2{estimate.value, place} : Vec2{place + 1, estimate.value});
        dots.intervals.push_back(estimate.interval());
        if (named) plot.y.names.push_back(trial.name);
    }
}

void addTrialsByCondition(Plot& plot, const Breakdown& breakdown, std::size_t quantity) {
    plot.caption += "The pooled value of a condition has a 95 % interval, with its trials as the units.";
    plot.x = {"Condition"};
    Series dots{"trial", Series::Style::hollow};
    Series pooled{"pooled", Series::Style::points, ink::vermilion};
    for (const Group& condition : breakdown.conditions.groups) {
        const auto column = static_cast<double>(plot.x.names.size());
        plot.x.names.push_back(condition.name);
        pooled.points.push_back({column + 0.15, condition.values[quantity].value});
        pooled.intervals.push_back(condition.values[quantity].estimate().interval());
        for (const Group& trial : breakdown.trials.groups)
            if (trial.units > 0 && breakdown.conditionOfTrial.of(trial.name) == condition.name)
                dots.points.push_back(
                    {column - 0.04 * static_cast<double>(dots.points.size() % 5), trial.values[quantity].value});
    }
    plot.series = {dots, pooled};
}

Figure lawsOfGroups(const Breakdown& breakdown, const Grouping& grouping, const std::string& kind) {
    Plot plot{"law_by_" + kind, "The law by " + kind,
              fmt::format("The points are bins of equal count, and each line is fitted to those of its colour. The "
                          "intervals are 95 % ones, with {} as the units.",
                          grouping.unitsInWords()),
              densityAxis(breakdown.data.units()), spreadAxis};
    plot.showsZero = false;
    plot.whyEmpty = "There are too few samples to fit a line.";
    plot.source = breakdown.data.recording->provenance();
    for (std::size_t g = 0; g < std::min(grouping.groups.size(), mostGroupsDrawn); ++g) {
        const std::optional<Fit>& law = grouping.groups[g].law;
        if (!law) continue;
        const Group& group = grouping.groups[g];
        const Estimate slope = law->slope();
        plot.caption +=
            fmt::format(" For {}, the slope is {}, from {} in {} and {}.", inQuotes(group.name),
                        slope.text(2) + (std::isnan(slope.margin) ? " with no interval" : ""),
                        counted(law->samples, "sample"), counted(law->points.size(), "bin"),
                        grouping.hasTrialsAsUnits() ? counted(group.units, "trial") : counted(group.units, "unit"));
        plot.series.emplace_back(curveOf({law->line}, law->densityRange(), group.name + " line", ink::cycle(g)))
            .inLegend = false;
        Series& bins = plot.series.emplace_back(binsOf(*law, grouping.groups[g].name, ink::cycle(g),
                                                       g % 2 == 0 ? Series::Style::points : Series::Style::hollow));
        for (const FitPoint& point : law->points)
            bins.intervals.push_back(std::isnan(point.margin) ? Range{missing, missing} : point.interval());
    }
    if (const auto& whole = breakdown.data.analysis->law; whole && whole->provisional())
        plot.caption += " The law of the whole recording is provisional: " + joined(whole->doubts, "; ") + '.';
    return figureOf(std::move(plot));
}

/// They share their colours.
std::vector<Figure> mapsOfGroups(const std::shared_ptr<const Grouping>& grouping, const AnalysedRecording& subject,
                                 const std::string& kind, MapFrame frame, const FigureSettings& settings) {
    const std::size_t drawn = std::min(grouping->groups.size(), mostGroupsDrawn);
    const auto plotOfGroup = [=, made = std::make_shared<Memo<SmoothMap>>()](std::size_t own) {
        std::vector<std::shared_ptr<const SmoothMap>> maps;
        std::vector<const KernelMap*> spreads;
        for (std::size_t g = 0; g < drawn; ++g) {
            const auto make = [&] {
                return smoothMap(subject, frame, [&](const Sample& sample) { return grouping->groupOf(sample) == g; });
            };
            spreads.push_back(&maps.emplace_back(made->get(std::to_string(g), make))->spread);
        }
        FigureSettings plain = settings;
        plain.classic = false;
        return smoothMapPlot(*spreads[own], spreads, *subject.recording, frame, MapQuantity::deviation, plain);
    };
    std::vector<Figure> figures;
    figures.reserve(drawn);
    for (std::size_t g = 0; g < drawn; ++g)
        figures.push_back(
            slowFigure(fmt::format("{}deviation_map_{}_{}", frame == MapFrame::herd ? "herd_" : "", kind, g + 1),
                       fmt::format("Deviation {}: {}", frame == MapFrame::herd ? "within the herd" : "on the ground",
                                   grouping->groups[g].name),
                       [=] { return plotOfGroup(g); }));
    return figures;
}

} // namespace

Figure trialsFigure(const Breakdown& breakdown, std::size_t quantity) {
    const Quantity about = quantitiesIn(breakdown.data.units())[quantity];
    Plot plot{"trial_" + about.name, about.label + " of each trial", {}, {}, {withUnit(about.label, about.unit)}};
    plot.showsZero = about.name == "slope";
    plot.whyEmpty = "No trial has this measure.";
    plot.source = breakdown.data.recording->provenance();
    if (breakdown.conditions.groups.size() > 1)
        addTrialsByCondition(plot, breakdown, quantity);
    else
        addTrialsInRows(plot, breakdown, quantity);
    return figureOf(std::move(plot));
}

std::vector<Figure> groupFigures(const std::shared_ptr<const Breakdown>& breakdown, const Grouping& grouping,
                                 const std::string& kind, MapFrame frame, const FigureSettings& settings) {
    if (grouping.groups.size() < 2) return {};
    std::vector<Figure> figures = mapsOfGroups({breakdown, &grouping}, breakdown->data, kind, frame, settings);
    figures.insert(figures.begin(), lawsOfGroups(*breakdown, grouping, kind));
    return figures;
}

Figure statesFigure(const Breakdown& breakdown) {
    const States& states = breakdown.states;
    Plot plot{"states",
              "Speed in each state",
              states.sentence(breakdown.data.units()) + " The recorded speeds are shown, with their jitter.",
              {withUnit("Speed", breakdown.data.units().speedLabel())},
              {"Share of all observations (%)"}};
    plot.whyEmpty = "No states were found.";
    plot.source = breakdown.data.recording->provenance();
    const std::vector<Vec2>& velocity = breakdown.data.analysis->rows.velocity;
    std::vector<std::vector<double>> speeds(states.all.size());
    std::vector<double> all;
    for (std::size_t row = 0; row < velocity.size(); row += velocity.size() / 400'000 * 2 + 1)
        if (states.at(row) != States::none && isFinite(velocity[row]))
            speeds[states.at(row)].push_back(all.emplace_back(length(velocity[row])));
    const double top = quantile(all, 0.995);
    for (std::size_t k = 0; k < speeds.size() && top > 0; ++k) {
        if (speeds[k].empty()) continue;
        Histogram histogram = histogramOf(speeds[k], top);
        for (double& share : histogram.shares)
            share *= static_cast<double>(speeds[k].size()) / static_cast<double>(all.size());
        plot.series.push_back(outlineOf(histogram, states.all[k].name, ink::cycle(k)));
    }
    return figureOf(std::move(plot));
}

Figure animalsFigure(const Breakdown& breakdown, const std::vector<std::string>& selected) {
    const bool hasFront = !breakdown.data.analysis->rows.estimator.isAxial();
    Plot plot{"animal_spreads",
              "Each animal's spread and place",
              "Each point is one id, which is taken as one animal in all trials.",
              {withUnit(hasFront ? "Mean distance ahead of the herd's centre" : "Mean distance from the herd's centre",
                        breakdown.data.units().lengthLabel())},
              spreadAxis,
              {{}},
              false,
              "This needs animals with ids."};
    plot.source = breakdown.data.recording->provenance();
    for (const AnimalProfile& animal : breakdown.animals.pooled) {
        plot.series[0].points.push_back(pointOfAnimal(animal));
        if (const std::string& id = breakdown.data.tracks().animals[animal.animal].id;
            std::ranges::count(selected, id) > 0)
            plot.series.push_back(
                {"id " + id, Series::Style::points, ink::cycle(plot.series.size()), {pointOfAnimal(animal)}});
    }
    return figureOf(std::move(plot));
}

} // namespace drover
