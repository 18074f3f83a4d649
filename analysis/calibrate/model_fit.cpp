#include "analysis/calibrate/model_fit.h"

#include "analysis/calibrate/descent.h"
#include "analysis/calibrate/posterior.h"
#include "analysis/calibrate/simulator.h"
#include "analysis/run/law_input.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace drover {
namespace {

constexpr double animalStepsToSearch = 1.7e8;
constexpr double evaluationsInASearch = 2; // that a fit with intervals may spend
constexpr std::size_t fewestFramesToFit = 30;
constexpr std::size_t probingSeeds = 3;
constexpr double boundShare = 0.03; // of a range, at each end
constexpr std::size_t drawsKept = 200;
constexpr std::size_t herdsKept = 40;

Range middleNinety(std::span<const double> values) {
    std::vector<double> sorted(values.begin(), values.end());
    sortValues(sorted);
    return {sorted[sorted.size() / 20], sorted[sorted.size() - 1 - sorted.size() / 20]};
}

double correlationOf(std::span<const Point> points, std::size_t a, std::size_t b) {
    const Summary first = momentsOf(valuesOf(points, [a](const Point& point) { return point[a]; }));
    const Summary second = momentsOf(valuesOf(points, [b](const Point& point) { return point[b]; }));
    const auto product = [&](const Point& point) { return (point[a] - first.mean) * (point[b] - second.mean); };
    return momentsOf(valuesOf(points, product)).mean / (first.sd * second.sd);
}

class Fitting {
public:
    Fitting(const Scenario& scenario, const Target& target, Objective objective, const CalibrateSettings& settings,
            Progress& progress)
        : simulator_(scenario, target, std::move(objective), settings), target_(target), progress_(progress),
          seed_(static_cast<std::uint64_t>(scenario.read<RunSettings>().seed)),

          fit_{.idle = simulator_.dropIdleParameters(progress)} {
        if (simulator_.parameters().empty())
            throw UsageError("There is nothing to fit: calibrate.parameters names no number that has an effect here, "
                             "and there is no density law.");
        const double affordable =
            animalStepsToSearch / target.like().animalStepsOf(simulator_.scenarioAt(simulator_.start()));
        const double wanted = std::clamp(
            affordable, 320.0, std::clamp(160.0 * static_cast<double>(simulator_.parameters().size()), 320.0, 2000.0));
        evaluations_ =
            static_cast<std::size_t>(settings.evaluations.value_or(static_cast<int>(wanted * evaluationsInASearch)));
    }

    ModelFit fit(Effort effort) && {
        const bool samples = 5 * evaluations_ / 6 >= fewestSimulationsFor(simulator_.parameters().size());
        const bool descends = !simulator_.objective().cost;
        const std::size_t first = samples ? evaluations_ / (descends ? 8 : 6) : evaluations_;
        if (effort == Effort::search) evaluations_ = first;
        Point best = descends ? descendFrom(simulator_.start(), first, Descent().firstWidth) : search(first);
        const auto goesOn = [&] { return effort == Effort::full && !fit_.interrupted; };
        if (descends && samples && goesOn()) best = descendFrom(best, 3 * evaluations_ / 8, Descent().firstWidth / 2);
        if (samples && simulator_.fitsLaw() && simulator_.objective().leadsWithLaw && goesOn())
            best = meetingTheLaw(best, evaluations_ / 6);
        const std::optional<Posterior> posterior = samples && goesOn() ? sampleAround(best) : std::nullopt;
        // A descent has averaged the seeds out already, and near its point the posterior's surrogate is the rougher.
        if (posterior && !descends) best = posterior->typical;
        fit_.values = valuesAt(best);
        fit_.scenario = simulator_.scenarioAt(best);
        if (goesOn()) addRises(best);
        if (posterior) addPlausible(posterior->sample);
        if (simulator_.fitsLaw()) fit_.scenario = keepingInput(std::move(fit_.scenario));
        fit_.interrupted = progress_.takeInterruption() || fit_.interrupted;
        return std::move(fit_);
    }

private:
    std::vector<FittedValue> valuesAt(const Point& point) const {
        std::vector<FittedValue> values;
        const Catalog known = simulator_.scenarioAt(point).model().parameters;
        for (const FreeParameter& varied : simulator_.parameters()) {
            const Dimension dimension = varied.unit.dimension;
            values.push_back({.key = varied.key,
                              .value = simulator_.valueAt(values.size(), point),
                              .searched = varied.range,
                              .atBound = std::abs(point[values.size()] - 0.5) > 0.5 - boundShare,
                              .realValue = simulator_.realValueAt(values.size(), point),
                              .unit = dimension == dimensions::none
                                          ? varied.unit.symbol
                                          : target_.measured().tracks().units.labelOf(dimension),
                              .label = boost::replace_first_copy(labelOf(known, varied.key), "σ", "Noise")});
        }
        return values;
    }

    /// Notes the sorted costs of a generation or a round, and returns whether to go on.
    bool note(std::vector<Generation>& history, std::span<const double> costs) {
        done_ += costs.size();
        if (!costs.empty()) history.push_back({static_cast<double>(done_), costs[0], costs[costs.size() / 2]});
        progress_.report(static_cast<double>(done_) / static_cast<double>(evaluations_));
        fit_.interrupted = progress_.takeInterruption();
        return !fit_.interrupted;
    }

    Point search(std::size_t evaluations) {
        return minimise({simulator_.start(), evaluations / pointsInAGeneration, seed_,
                         [&](const Point& point, std::size_t generation) {
                             return simulator_.costAt(point, derivedSeed(seed_, 1'000'000 + generation));
                         },
                         [&](std::span<const double> costs) { return note(fit_.history, costs); }});
    }

    Point descendFrom(const Point& start, std::size_t evaluations, double width) {
        const std::uint64_t seed = derivedSeed(seed_, 3'000'000 + done_);
        return descend({start, evaluations, width, seed,
                        [&](const Point& point, std::size_t index) {
                            return simulator_.misfitsAt(point, derivedSeed(seed, index));
                        },
                        [&](std::span<const double> sizes) { return note(fit_.history, sizes); }});
    }

    /// `point` with the law's input at which the mean law of many seeds is the recording's.
    Point meetingTheLaw(Point point, std::size_t evaluations) {
        const auto withInput = [&](const Point& input) {
            Point whole = point;
            std::ranges::copy(input, whole.end() - 2);
            return whole;
        };
        const std::uint64_t seed = derivedSeed(seed_, 3'000'000 + done_);
        const auto lawMisfits = [&](const Point& input, std::size_t index) {
            const Misfits all = simulator_.misfitsAt(withInput(input), derivedSeed(seed, index));
            return Misfits{all[0], all[1]};
        };
        std::vector<Generation> ofTheLawAlone;
        return withInput(descend({{point.end() - 2, point.end()},
                                  evaluations,
                                  Descent().firstWidth / 2,
                                  seed,
                                  lawMisfits,
                                  [&](std::span<const double> sizes) { return note(ofTheLawAlone, sizes); }}));
    }

    std::optional<Posterior> sampleAround(const Point& best) {
        return posteriorOf({best, evaluations_ - done_, seed_,
                            [&](const Point& point, std::size_t index) {
                                return progress_.cancelled()
                                           ? Misfits()
                                           : simulator_.misfitsAt(point, derivedSeed(seed_, 2'000'000 + index));
                            },
                            simulator_.objective().jackknifeDeviations(),
                            [&](std::span<const double> sizes) { return note(fit_.rounds, sizes); }});
    }

    void addRises(const Point& best) {
        const auto costs = simulator_.costsAround(best, probingSeeds, progress_);
        if (progress_.cancelled()) return;
        for (std::size_t d = 0; d < best.size(); ++d) {
            FittedValue& value = fit_.values[d];
            for (const std::size_t up : {0, 1})
                if ((up == 1 ? 1 - best[d] : best[d]) > 0.6 * Simulator::probeStride)
                    value.rise =
                        std::fmin(value.rise, momentsOf(costs[2 * d + 1 + up]).mean - momentsOf(costs[0]).mean);
        }
    }

    void addPlausible(std::span<const Point> points) {
        fit_.draws.resize(drawsKept);
        for (std::size_t d = 0; d < fit_.values.size(); ++d) {
            FittedValue& value = fit_.values[d];
            const auto drawn = valuesOf(points, [&](const Point& point) { return simulator_.valueAt(d, point); });
            value.interval = middleNinety(drawn);
            value.realInterval =
                middleNinety(valuesOf(points, [&](const Point& point) { return simulator_.realValueAt(d, point); }));
            value.interval.include(value.value); // a descent may end at the very edge, where no draw lies
            value.realInterval.include(value.realValue);
            const double stretch = value.value != 0 ? value.realValue / value.value : 1;
            const Range places = middleNinety(valuesOf(points, [d](const Point& point) { return point[d]; }));
            value.atBound = value.atBound || places.low < boundShare || places.high > 1 - boundShare;
            value.pinned =
                !value.atBound && places.size() < 0.5 &&
                std::min(value.interval.size(), value.realInterval.size() / stretch) < value.searched.size() / 2;
            for (std::size_t draw = 0; draw < drawsKept; ++draw) fit_.draws[draw].push_back(drawn[draw]);
            for (std::size_t other = 0; other < d; ++other)
                fit_.tradeOffs.push_back({other, d, correlationOf(points, other, d)});
        }
        std::ranges::stable_sort(fit_.tradeOffs, std::greater(),
                                 [](const TradeOff& one) { return std::abs(one.correlation); });
        std::vector<Scenario> herds;
        for (const Point& point : points.first(herdsKept)) herds.push_back(simulator_.scenarioAt(point));
        fit_.scenario = withPlausibleHerds(std::move(fit_.scenario), herds);
    }

    Simulator simulator_;
    const Target& target_;
    Progress& progress_;
    std::uint64_t seed_;

    ModelFit fit_;
    std::size_t evaluations_ = 0;
    std::size_t done_ = 0;
};

} // namespace

ModelFit fitModel(const Scenario& scenario, const Target& target, Objective objective,
                  const CalibrateSettings& settings, Effort effort, Progress& progress) {
    if (const std::size_t frames = target.measured().tracks().frames.size(); frames < fewestFramesToFit)
        throw Error(fmt::format("There is too little data to fit a model by simulation: {}, where {} are needed.",
                                counted(frames, "frame"), fewestFramesToFit));
    progress.begin("Fitting " + scenario.model().name);
    return Fitting(scenario, target, std::move(objective), settings, progress).fit(effort);
}

} // namespace drover
