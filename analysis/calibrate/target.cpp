#include "analysis/calibrate/target.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t fewestFramesToFit = 30;
constexpr std::size_t mostQuickValues = 4000;

AnalysedRecording measuredWithLaw(Tracks tracks, const Settings& settings, const std::string& what,
                                  Progress& progress) {
    AnalysedRecording result = analyseRecording(
        std::make_shared<const Recording>(Recording{.tracks = std::move(tracks), .name = what}), settings, progress);
    if (!result.analysis->law)
        throw Error(
            fmt::format("There is too little data in {} to calibrate with. {}", what, result.analysis->whyNoLaw));
    if (const std::size_t frames = result.tracks().frames.size(); frames < fewestFramesToFit)
        throw Error(fmt::format("There is too little data in {} to calibrate with: {}, where {} are needed.", what,
                                counted(frames, "frame"), fewestFramesToFit));
    return result;
}

} // namespace

std::vector<double> Score::valuesOf(std::string_view name) const {
    return drover::valuesOf(replicates, [&](const Distances& distances) { return distances.find(name)->second; });
}

Estimate Score::over(const Score& other, std::string_view name) const {
    return pairedDifference(valuesOf(name), other.valuesOf(name));
}

Target::Target(Tracks tracks, const Settings& settings, const std::string& what, Progress& progress)
    : measured_(measuredWithLaw(std::move(tracks), settings, what, progress)),
      like_(measured_.tracks(), measured_.analysis->rows.estimator, progress),
      anchors_{densityQuantile(measured_.analysis->rows.samples, 0.1),
               densityQuantile(measured_.analysis->rows.samples, 0.9)} {
    for (const MeasureEntry& measure : measureEntries())
        pools_.push_back(Pool::of(
            pooledValues(measure, measured_.tracks(), measured_.analysis->rows, measured_.analysis->group.frames)
                .values));
}

Distances Target::distancesOf(const Scenario& scenario, std::uint64_t seed, bool quick) const {
    Progress unwatched;
    const Tracks tracks = like_.run(scenario, unwatched, {.seed = seed, .thinned = quick}).tracks;
    const Measurements rows = measureRows(tracks, like_.estimator(), unwatched);
    const std::vector<FrameMeasures> frames = measureFrames(tracks, rows, unwatched);
    Distances distances{{"five_measure", 0}, {"law", missing}};
    for (std::size_t m = 0; m < pools_.size(); ++m) {
        const MeasureEntry& measure = measureEntries()[m];
        const Pool& whole = pools_[m];
        Pool quantiles{{}, whole.sd};
        for (std::size_t i = 0; quick && whole.values.size() > mostQuickValues && i < mostQuickValues; ++i)
            quantiles.values.push_back(whole.values[(2 * i + 1) * whole.values.size() / (2 * mostQuickValues)]);
        distances[measure.name] = (quantiles.values.empty() ? whole : quantiles)
                                      .distanceTo(Pool::of(pooledValues(measure, tracks, rows, frames).values));
    }
    for (const std::string& name : fiveMeasures) distances["five_measure"] += distances[name] / 5;

    const JackknifeUnits units{.count = 1, .ofFrame = std::vector<std::uint32_t>(tracks.frames.size())};
    if (const std::optional<Fit> fit = fitLocalLaw({.rows = rows, .units = units})) {
        const Fit& real = *measured_.analysis->law;
        const auto gapAt = [&](double density) { return std::abs(fit->line.at(density) - real.line.at(density)); };
        distances["law"] =
            (gapAt(anchors_[0]) + gapAt(anchors_[1])) / 2 / std::max(1.0, real.line.at(real.medianDensity));
    }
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
