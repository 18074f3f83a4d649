#include "analysis/calibrate/model_fit.h"

#include "analysis/calibrate/free_parameters.h"
#include "analysis/calibrate/optimiser.h"
#include "analysis/run/law_input.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double animalStepsToSpend = 1.7e8;
constexpr double distanceOfNoValue = 20;
constexpr std::size_t probingSeeds = 3;

/// Turns points into scenarios, and those into costs. The last two freeParameters are σ at the target's anchors.
class Objective {
public:
    Objective(const Scenario& scenario, const Target& target, const CalibrateSettings& settings)
        : base_(target.like().adapt(scenario)), target_(target), measures_(namesIn(settings.measures)),
          free_(freeParametersOf(base_, settings.parameters)) {
        for (const std::string& name : measures_)
            if (name != "law") entryNamed(measureEntries(), name, "measure");
        std::erase_if(measures_, [&](const std::string& name) {
            return name != "law" && !(target.measured().analysis->group.summaryOf(name).sd > 0);
        });
        if (measures_.empty()) throw UsageError("calibrate.measures names no measure that varies in this recording.");
        const Analysis& analysis = *target.measured().analysis;
        base_.setLaw(lawSettings(lawFrom(*analysis.law, analysis, *target.measured().recording)));
        base_.assign({{"herd.calibrated", true}, {"law.mode", "matched"}});
        base_.write(sensingOf(base_, analysis.rows.estimator));
        for (std::size_t end = 0; end < 2; ++end) {
            FreeParameter& varied =
                free_.emplace_back(FreeParameter{end == 0 ? "σ at low density" : "σ at high density", {0, 120}});
            const double spread = std::clamp(analysis.law->line.at(target.anchors()[end]), 5.0, 100.0);
            varied.range.high = 1.2 * spread;
            varied.start = varied.placeOf(0.4 * spread);
        }
    }

    std::vector<FreeParameter>& freeParameters() { return free_; }
    Point start() const { return valuesOf(free_, &FreeParameter::start); }

    Scenario scenarioAt(const Point& point) const {
        std::vector<Assignment> assignments;
        assignments.reserve(free_.size() + 1);
        const std::size_t own = free_.size() - 2;
        for (std::size_t d = 0; d < own; ++d)
            assignments.push_back({free_[d].key, free_[d].range.clamp(valueAt(d, point))});
        const auto [sparse, dense] = target_.anchors();
        const double slope = dense > sparse ? (valueAt(own + 1, point) - valueAt(own, point)) / (dense - sparse) : 0;
        const Range measured = target_.measured().analysis->law->densityRange();
        assignments.insert(assignments.end(), {{"law.input_intercept", valueAt(own, point) - slope * sparse},
                                               {"law.input_slope", slope},
                                               {"law.input_range", Pair{measured.low, measured.high}}});
        Scenario scenario = base_;
        scenario.assign(assignments);
        return scenario;
    }

    /// To three digits, which is more than any fit knows.
    double valueAt(std::size_t varied, const Point& point) const {
        return *parseNumber(fmt::format("{:.3g}", free_[varied].valueAt(point[varied])));
    }

    /// The mean of ln(1 + distance), so that one hopeless measure does not decide the fit.
    double costOf(const Point& point, std::uint64_t seed) const {
        const Distances distances = target_.distancesOf(scenarioAt(point), seed, true);
        return momentsOf(valuesOf(measures_,
                                  [&](const std::string& name) {
                                      return std::log1p(std::isnan(distances.at(name)) ? distanceOfNoValue
                                                                                       : distances.at(name));
                                  }))
            .mean;
    }

    /// For each point, its cost with each of `seeds` seeds.
    std::vector<std::vector<double>> costsOf(std::span<const Point> points, std::size_t seeds,
                                             Progress& progress) const {
        std::vector costs(points.size(), std::vector<double>(seeds));
        parallelFor(points.size() * seeds, 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end && !progress.cancelled(); ++i)
                costs[i / seeds][i % seeds] = costOf(points[i / seeds], i % seeds);
        });
        return costs;
    }

private:
    Scenario base_;
    const Target& target_;
    std::vector<std::string> measures_;
    std::vector<FreeParameter> free_;
};

/// `centre`, then each of its places moved down and up by a quarter.
std::vector<Point> starAround(const Point& centre) {
    std::vector<Point> points{centre};
    for (std::size_t d = 0; d < centre.size(); ++d)
        for (const double stride : {-0.25, 0.25})
            points.emplace_back(centre)[d] = std::clamp(centre[d] + stride, 0.0, 1.0);
    return points;
}

std::vector<std::string> dropIdleParameters(Objective& objective, Progress& progress) {
    const auto costs = objective.costsOf(starAround(objective.start()), 1, progress);
    std::vector<std::string> idle;
    for (std::size_t d = 0; d + 2 < objective.freeParameters().size() && !progress.cancelled(); ++d)
        if (costs[2 * d + 1] == costs[0] && costs[2 * d + 2] == costs[0])
            idle.push_back(objective.freeParameters()[d].key);
    std::erase_if(objective.freeParameters(),
                  [&](const FreeParameter& varied) { return std::ranges::count(idle, varied.key) > 0; });
    return idle;
}

void addRises(std::vector<FittedValue>& values, const Objective& objective, const Point& best, Progress& progress) {
    progress.begin("Seeing what the data pins down");
    const std::vector<Point> star = starAround(best);
    const auto costs = objective.costsOf(star, probingSeeds, progress);
    if (progress.cancelled()) return;
    const double noise = median(valuesOf(costs, [](const std::vector<double>& seeds) { return momentsOf(seeds).sd; }));
    for (std::size_t d = 0; d < values.size(); ++d) {
        for (const std::size_t moved : {2 * d + 1, 2 * d + 2})
            if (std::abs(star[moved][d] - best[d]) > 0.15)
                values[d].rise = std::fmin(values[d].rise, momentsOf(costs[moved]).mean - momentsOf(costs[0]).mean);
        values[d].pinned = values[d].rise > 2 * noise * std::sqrt(2.0 / probingSeeds);
    }
}

} // namespace

ModelFit fitModel(const Scenario& scenario, const Target& target, const CalibrateSettings& settings,
                  const SearchWatcher& watch, Progress& progress) {
    progress.begin("Calibrating " + scenario.model().name);
    Objective objective(scenario, target, settings);
    ModelFit fit{.idle = dropIdleParameters(objective, progress)};
    const double affordable = animalStepsToSpend / target.like().animalStepsOf(objective.scenarioAt(objective.start()));
    const double wanted =
        std::clamp(affordable, 320.0, std::min(2000.0, 160.0 * static_cast<double>(objective.freeParameters().size())));
    const auto generations =
        static_cast<std::size_t>(settings.evaluations.value_or(static_cast<int>(wanted))) / pointsInAGeneration;
    const auto seed = static_cast<std::uint64_t>(scenario.read<RunSettings>().seed);

    const Point best =
        minimise({objective.start(), generations, seed,
                  [&](const Point& point, std::size_t generation) {
                      return objective.costOf(point, derivedSeed(seed, 1'000'000 + generation));
                  },
                  [&](std::span<const double> costs) {
                      fit.history.push_back({static_cast<double>((fit.history.size() + 1) * costs.size()), costs[0],
                                             costs[costs.size() / 2]});
                      progress.report(static_cast<double>(fit.history.size()) / static_cast<double>(generations));
                      if (watch) watch(fit.history);
                      fit.interrupted = progress.takeInterruption();
                      return !fit.interrupted;
                  }});

    fit.scenario = keepingInput(objective.scenarioAt(best));
    for (std::size_t d = 0; d < best.size(); ++d)
        fit.values.push_back(
            {objective.freeParameters()[d].key, objective.valueAt(d, best), objective.freeParameters()[d].range});
    if (!fit.interrupted) addRises(fit.values, objective, best, progress);
    fit.interrupted = progress.takeInterruption() || fit.interrupted;
    return fit;
}

} // namespace drover
