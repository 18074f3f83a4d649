#include "analysis/evidence/target.h"

#include "core/base/parallel.h"
#include "core/base/registry.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t mostQuickValues = 4000;

} // namespace

std::vector<double> Score::valuesOf(std::string_view name) const {
    return drover::valuesOf(replicates, [&](const Distances& distances) { return distances.find(name)->second; });
}

Estimate Score::over(const Score& other, std::string_view name) const {
    return pairedDifference(valuesOf(name), other.valuesOf(name));
}

std::optional<Fit> MeasuredRun::law(const MapAndFitSettings& options) const {
    const JackknifeUnits units{.count = 1, .ofFrame = std::vector<std::uint32_t>(tracks.frames.size())};
    return fitLocalLaw({.rows = rows,
                        .units = units,
                        .bins = static_cast<std::size_t>(options.bins),
                        .fewestSamples = static_cast<std::size_t>(options.fewestSamples)});
}

Target::Target(AnalysedRecording measured, const RecordingFaults& faults, std::optional<LikeData> like,
               Progress& progress)
    : measured_(std::move(measured)), faults_(faults),
      like_(like ? std::move(*like) : LikeData(measured_.tracks(), measured_.analysis->rows.estimator, progress)),
      anchors_{densityQuantile(measured_.analysis->rows.samples, 0.1),
               densityQuantile(measured_.analysis->rows.samples, 0.9)} {
    for (const MeasureEntry& measure : measureEntries())
        pools_.push_back(Pool::of(
            pooledValues(measure, measured_.tracks(), measured_.analysis->rows, measured_.analysis->group.frames)
                .values));
}

const Pool& Target::poolOf(std::string_view measure) const {
    return pools_[&entryNamed(measureEntries(), measure, "measure") - measureEntries().data()];
}

MeasuredRun Target::runOf(const Scenario& scenario, std::uint64_t seed, bool quick) const {
    Progress unwatched;
    MeasuredRun run{like_.run(scenario, unwatched, {.seed = seed, .thinned = quick}).tracks};
    if (like_.estimator().velocity == VelocitySource::positions) spoilPositions(run.tracks, faults_);
    run.rows = measureRows(run.tracks, like_.estimator(), unwatched);
    run.frames = measureFrames(run.tracks, run.rows, unwatched);
    return run;
}

std::array<double, 2> Target::lawGapsOf(const MeasuredRun& run) const {
    const std::optional<Fit> law = run.law(measured_.analysis->options);
    return lawGapsOf(law ? law->line : Line{missing, missing});
}

std::array<double, 2> Target::lawGapsOf(const Line& line) const {
    const std::optional<Fit>& real = measured_.analysis->law;
    if (!real) return {missing, missing};
    const double spread = std::max(1.0, real->line.at(real->medianDensity));
    const auto gapAt = [&](double density) { return (line.at(density) - real->line.at(density)) / spread; };
    return {gapAt(anchors_[0]), gapAt(anchors_[1])};
}

Distances Target::distancesOf(const Scenario& scenario, std::uint64_t seed, bool quick) const {
    const MeasuredRun run = runOf(scenario, seed, quick);
    Distances distances{{"five_measure", 0}};
    for (std::size_t m = 0; m < pools_.size(); ++m) {
        const MeasureEntry& measure = measureEntries()[m];
        const Pool& whole = pools_[m];
        Pool quantiles{{}, whole.sd};
        for (std::size_t i = 0; quick && whole.values.size() > mostQuickValues && i < mostQuickValues; ++i)
            quantiles.values.push_back(whole.values[(2 * i + 1) * whole.values.size() / (2 * mostQuickValues)]);
        distances[measure.name] =
            (quantiles.values.empty() ? whole : quantiles).distanceTo(Pool::of(run.valuesOf(measure)));
    }
    for (const std::string& name : fiveMeasures) distances["five_measure"] += distances[name] / 5;
    const auto [sparse, dense] = lawGapsOf(run);
    distances["law"] = (std::abs(sparse) + std::abs(dense)) / 2;
    return distances;
}

Score Target::scoreOf(const Scenario& scenario, std::uint64_t seed, int replicates, Progress& progress) const {
    Score score{std::vector<Distances>(replicates)};
    parallelFor(score.replicates.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t r = begin; r < end; ++r) {
            progress.check();
            score.replicates[r] = distancesOf(scenario, derivedSeed(seed, r), false);
        }
    });
    return score;
}

} // namespace drover
