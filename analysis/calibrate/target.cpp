#include "analysis/calibrate/target.h"

#include "core/base/parallel.h"
#include "core/base/registry.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t fewestFramesToFit = 30;
constexpr std::size_t mostQuickValues = 4000;
constexpr std::array quantilesMatched{0.1, 0.35, 0.65, 0.9};
constexpr double gapOfNoValue = 10;
constexpr std::uint32_t mostParts = 20;

AnalysedRecording measuredToFit(Tracks tracks, const Settings& settings, const std::string& what, Progress& progress) {
    AnalysedRecording result = analyseRecording(
        std::make_shared<const Recording>(Recording{.tracks = std::move(tracks), .name = what}), settings, progress);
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
    : measured_(measuredToFit(std::move(tracks), settings, what, progress)),
      like_(measured_.tracks(), measured_.analysis->rows.estimator, progress),
      anchors_{densityQuantile(measured_.analysis->rows.samples, 0.1),
               densityQuantile(measured_.analysis->rows.samples, 0.9)} {
    for (const MeasureEntry& measure : measureEntries())
        pools_.push_back(Pool::of(
            pooledValues(measure, measured_.tracks(), measured_.analysis->rows, measured_.analysis->group.frames)
                .values));
}

struct Target::Run {
    Tracks tracks;
    Measurements rows;
    std::vector<FrameMeasures> frames;

    std::vector<double> valuesOf(const MeasureEntry& measure) const {
        return pooledValues(measure, tracks, rows, frames, false).values;
    }
    std::optional<Line> law() const {
        const JackknifeUnits units{.count = 1, .ofFrame = std::vector<std::uint32_t>(tracks.frames.size())};
        const std::optional<Fit> fit = fitLocalLaw({.rows = rows, .units = units});
        return fit ? std::optional(fit->line) : std::nullopt;
    }
};

Target::Run Target::runOf(const Scenario& scenario, std::uint64_t seed, bool quick) const {
    Progress unwatched;
    Run run{like_.run(scenario, unwatched, {.seed = seed, .thinned = quick}).tracks};
    run.rows = measureRows(run.tracks, like_.estimator(), unwatched);
    run.frames = measureFrames(run.tracks, run.rows, unwatched);
    return run;
}

std::array<double, 2> Target::lawGapsOf(const std::optional<Line>& line) const {
    const std::optional<Fit>& real = measured_.analysis->law;
    if (!line || !real) return {missing, missing};
    const double spread = std::max(1.0, real->line.at(real->medianDensity));
    const auto gapAt = [&](double density) { return (line->at(density) - real->line.at(density)) / spread; };
    return {gapAt(anchors_[0]), gapAt(anchors_[1])};
}

std::array<double, 4> Target::quantileGapsOf(const std::string& measure, std::vector<double> values) const {
    const Pool& real = pools_[&entryNamed(measureEntries(), measure, "measure") - measureEntries().data()];
    sortValues(values);
    std::array<double, 4> gaps{};
    std::ranges::transform(quantilesMatched, gaps.begin(), [&](double share) {
        const auto of = [share](std::span<const double> sorted) {
            return sorted.empty() ? missing
                                  : sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
        };
        return (of(values) - of(real.values)) / real.sd;
    });
    return gaps;
}

std::vector<double> Target::misfitsOf(const Scenario& scenario, std::uint64_t seed,
                                      std::span<const std::string> measures) const {
    const Run run = runOf(scenario, seed, true);
    std::vector<double> gaps;
    for (const std::string& name : measures) {
        if (name == "law")
            std::ranges::copy(lawGapsOf(run.law()), std::back_inserter(gaps));
        else
            std::ranges::copy(quantileGapsOf(name, run.valuesOf(entryNamed(measureEntries(), name, "measure"))),
                              std::back_inserter(gaps));
    }
    return valuesOf(gaps, [](double gap) { return std::asinh(std::isfinite(gap) ? gap : gapOfNoValue); });
}

std::vector<std::vector<double>> Target::wobblesOf(std::span<const std::string> measures) const {
    const Analysis& analysis = *measured_.analysis;
    const Parts parts = Parts::of(measured_.tracks());
    const std::size_t count = std::min(mostParts, std::ranges::max(parts.ofFrame) + 1);
    // The law has its own units to leave out, so its wobbles are further rows.
    const std::span<const Line> lines = analysis.law ? analysis.law->withoutEachUnit : std::span<const Line>();
    std::vector<std::vector<double>> wobbles(count + lines.size());
    const auto add = [&](std::size_t first, std::size_t units, const auto& gapsWithout) {
        const double weight = std::sqrt(1 - 1 / static_cast<double>(std::max<std::size_t>(units, 1)));
        for (std::size_t row = 0; row < wobbles.size(); ++row)
            for (const double gap : row - first < units ? gapsWithout(row - first) : decltype(gapsWithout(0))())
                wobbles[row].push_back(std::isfinite(gap) ? weight * gap : 0);
    };
    for (const std::string& name : measures) {
        if (name == "law") {
            add(count, lines.size(), [&](std::size_t unit) { return lawGapsOf(lines[unit]); });
            continue;
        }
        const Framed all = pooledValues(entryNamed(measureEntries(), name, "measure"), measured_.tracks(),
                                        analysis.rows, analysis.group.frames);
        add(0, count, [&](std::size_t part) {
            std::vector<double> rest;
            for (std::size_t i = 0; i < all.values.size(); ++i)
                if (parts.ofFrame[all.frames[i]] % mostParts != part) rest.push_back(all.values[i]);
            return quantileGapsOf(name, std::move(rest));
        });
    }
    return wobbles;
}

Distances Target::distancesOf(const Scenario& scenario, std::uint64_t seed, bool quick) const {
    const Run run = runOf(scenario, seed, quick);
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
    const auto [sparse, dense] = lawGapsOf(run.law());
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
