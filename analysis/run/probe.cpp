#include "analysis/run/probe.h"

#include "analysis/law/forms.h"

namespace drover {
namespace {

constexpr double mostProbeRows = 400'000;
constexpr double enoughProbeRows = 100'000;
constexpr double fewestProbeSteps = 200;
constexpr std::uint64_t mostProbeRuns = 12;

} // namespace

std::array<double, 2> Reading::excessOver(const SpreadCurve& target) const {

    const SpreadCurve own = curveLike(target);
    return {own.asked(anchors[0]) - target.at(anchors[0]), own.asked(anchors[1]) - target.at(anchors[1])};
}

SpreadCurve Reading::curveLike(const SpreadCurve& target) const {
    return {curveThrough(fit.points, target.bend).line, {}, target.bend};
}

double Reading::largestGapTo(const SpreadCurve& target) const {
    const auto [sparse, dense] = excessOver(target);
    return std::max(std::abs(sparse), std::abs(dense));
}

Probe::Probe(const Scenario& scenario, const LikeData* like, const Estimator& estimator)
    : like_(like),
      estimator_(readLaw(scenario.given()).measuredWith.value_or(like != nullptr ? like->estimator() : estimator)) {
    // A radius means nothing in another unit.
    const std::string unit = scenario.read<RunSettings>().lengthUnit;
    if (readLaw(scenario.given()).lengthUnit.value_or(unit) != unit) estimator_.radius.reset();
}

std::optional<Reading> Probe::read(const Tracks& tracks, Progress& progress) const {
    const Measurements rows = measureRows(tracks, estimator_, progress);
    const JackknifeUnits units = jackknifeUnits(tracks, rows.samples);
    std::optional<Fit> fit = fitLocalLaw({.rows = rows, .units = units});
    if (!fit) return std::nullopt;
    return Reading{std::move(*fit), {densityQuantile(rows.samples, 0.1), densityQuantile(rows.samples, 0.9)}};
}

std::optional<Reading> Probe::runAndRead(const Scenario& scenario, Progress& progress) const {
    return read(like_ != nullptr ? like_->run(scenario, progress, {.mostRows = mostProbeRows}).tracks
                                 : shortRuns(scenario, progress),
                progress);
}

/// The scenario's own seed, and further ones while the runs are too small to show a law.
Tracks Probe::shortRuns(Scenario scenario, Progress& progress) const {
    const double count = std::max(1, scenario.read<HerdSettings>().count);
    auto run = scenario.read<RunSettings>();
    const auto seed = static_cast<std::uint64_t>(run.seed);
    const double steps =
        std::min(static_cast<double>(scenario.mostSteps()), std::max(fewestProbeSteps, mostProbeRows / count));
    run.steps = static_cast<std::int64_t>(steps);
    const bool needsEveryStep = estimator_.velocity == VelocitySource::positions;
    run.recordEvery = needsEveryStep ? 1 : static_cast<std::int64_t>(std::max(1.0, steps * count / mostProbeRows));

    Recorder recorder = recorderFor(scenario);
    double rows = 0;
    for (std::uint64_t index = 0; index < mostProbeRuns && rows < enoughProbeRows; ++index) {
        run.seed = static_cast<std::int64_t>(index == 0 ? seed : derivedSeed(seed, index));
        scenario.write(run);
        rows += count *
                static_cast<double>(runScenario(scenario, recorder, std::to_string(index + 1), progress).outcome.steps);
    }
    return std::move(recorder).finish();
}

} // namespace drover
