#include "analysis/law/fit.h"

#include "analysis/law/bin_finder.h"
#include "analysis/law/least_squares.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

/// Samples sorted into bins or cells, whose densities stay fixed while units are left out.
struct Groups {
    LawFit kind;
    std::vector<double> densities;
};

/// The angle sums of each group, in all and for each unit. A unit's sums are sparse, as it visits few cells.
struct Tally {
    std::vector<AngleSums> whole;
    std::vector<std::vector<std::pair<std::uint32_t, AngleSums>>> byUnit;
};

struct Tallies {
    Tally all;
    Tally faster; ///< of the samples that are at least as fast as the median
};

/// Of `count` samples, the i-th of which is `pick(i)`. `groupOf` takes the index of a sample.
template <class Pick, class GroupOf>
Tallies tally(const FitInput& input, const Groups& groups, std::size_t count, const Pick& pick,
              const GroupOf& groupOf) {
    struct Entry {
        std::uint32_t group = 0;
        std::array<AngleSums, 2> fastAndSlow{};
    };
    std::vector<std::vector<Entry>> byUnit(input.units.count);
    // Samples come unit by unit, so one entry a group says where the current unit keeps its sums.
    std::vector<std::size_t> entryOf(groups.densities.size(), 0);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [index, unit] = pick(i);
        const Sample& sample = input.rows.samples[index];
        const std::uint32_t group = groupOf(index);
        std::vector<Entry>& entries = byUnit[unit];
        if (entryOf[group] >= entries.size() || entries[entryOf[group]].group != group) {
            entryOf[group] = entries.size();
            entries.push_back({group});
        }
        entries[entryOf[group]].fastAndSlow[sample.speed < input.medianSpeed ? 1 : 0] += sample.sums();
    }
    const auto tallyOf = [&](bool withSlow) {
        Tally result{std::vector<AngleSums>(groups.densities.size()), {}};
        for (const std::vector<Entry>& entries : byUnit) {
            auto& unit = result.byUnit.emplace_back();
            for (const Entry& entry : entries) {
                AngleSums sums = entry.fastAndSlow[0];
                if (withSlow) sums += entry.fastAndSlow[1];
                unit.emplace_back(entry.group, sums);
                result.whole[entry.group] += sums;
            }
        }
        return result;
    };
    return {tallyOf(true), input.doubts ? tallyOf(false) : Tally()};
}

double spreadOf(const AngleSums& sums, const FitInput& input, const Groups& groups) {
    return groups.kind == LawFit::local ? sums.spread(input.rows.estimator.isAxial()) : sums.standardDeviation();
}

std::vector<FitPoint> pointsOf(const FitInput& input, const Groups& groups, std::span<const AngleSums> sums) {
    std::vector<FitPoint> points;
    for (std::size_t g = 0; g < sums.size(); ++g) {
        if (sums[g].count < static_cast<double>(input.fewestSamples)) continue;
        points.push_back(
            {groups.densities[g], spreadOf(sums[g], input, groups), sums[g].count, static_cast<std::uint32_t>(g)});
    }
    return points;
}

std::optional<LineFit> lineThrough(std::span<const FitPoint> points) {
    std::vector<Vec2> pairs(points.size());
    std::ranges::transform(points, pairs.begin(),
                           [](const FitPoint& point) { return Vec2{point.density, point.spread}; });
    return fitLine(pairs);
}

void addInterval(Fit& fit, const FitInput& input, const Groups& groups, const Tally& sums) {
    std::vector<double> slopes;
    std::vector<Line> lines;
    std::vector<std::vector<double>> spreads(groups.kind == LawFit::local ? fit.points.size() : 0);
    for (const auto& unit : sums.byUnit) {
        std::vector<AngleSums> rest = sums.whole;
        for (const auto& [group, part] : unit) rest[group] = rest[group] - part;
        const std::optional<LineFit> refit = lineThrough(pointsOf(input, groups, rest));
        if (!refit) return;
        lines.push_back(refit->line);
        for (std::size_t p = 0; p < spreads.size(); ++p)
            spreads[p].push_back(spreadOf(rest[fit.points[p].group], input, groups));
        if (groups.kind == LawFit::local) {
            std::vector<AngleSums> own(rest.size());
            for (const auto& [group, part] : unit) own[group] = part;
            fit.folds.push_back({pointsOf(input, groups, rest), pointsOf(input, groups, own)});
        }
        slopes.push_back(refit->line.slope);
    }
    for (std::size_t p = 0; p < spreads.size(); ++p) fit.points[p].margin = jackknifeMargin(spreads[p]);
    const double margin = jackknifeMargin(slopes);
    const Range interval{fit.line.slope - margin, fit.line.slope + margin};
    fit.withoutEachUnit = std::move(lines);
    fit.slopeInterval = interval;
    if (interval.high < 0)
        fit.verdict = Verdict::inverse;
    else
        fit.verdict = interval.low > 0 ? Verdict::direct : Verdict::none;
}

FitPoint pooledEnd(const Fit& fit, bool densest, const FitInput& input, const Groups& groups, const Tally& sums) {
    // Just under a tenth, so that two of 20 bins suffice when their counts are rounded.
    constexpr double endShare = 0.095;
    AngleSums pooled;
    double densities = 0;
    for (std::size_t p = 0; pooled.count < endShare * static_cast<double>(fit.samples); ++p) {
        const FitPoint& point = fit.points[densest ? fit.points.size() - 1 - p : p];
        pooled += sums.whole[point.group];
        densities += point.samples * point.density;
    }
    return {densities / pooled.count, spreadOf(pooled, input, groups), pooled.count};
}

std::optional<Fit> fitGroups(const FitInput& input, const Groups& groups, const Tally& sums) {
    Fit fit{.kind = groups.kind,
            .orientation = input.rows.estimator.orientation,
            .points = pointsOf(input, groups, sums.whole)};
    const std::optional<LineFit> line = lineThrough(fit.points);
    if (!line) return std::nullopt;
    fit.line = line->line;
    fit.r = line->r;
    std::ranges::stable_sort(fit.points, {}, &FitPoint::density);
    for (const FitPoint& point : fit.points) fit.samples += static_cast<std::size_t>(point.samples);
    fit.ends = {pooledEnd(fit, false, input, groups, sums), pooledEnd(fit, true, input, groups, sums)};
    addInterval(fit, input, groups, sums);
    return fit;
}

std::optional<Fit> fitAndDoubt(const FitInput& input, const Groups& groups, const Tallies& sums) {
    std::optional<Fit> fit = fitGroups(input, groups, sums.all);
    if (!fit || !input.doubts) return fit;
    if (!fit->verdict) {
        fit->doubts.emplace_back(
            "too little data is left to fit when one part of it is held out, so there is no interval");
        return fit;
    }
    if (const double least = JackknifeUnits::fewestCorrelationTimes * input.correlationTime;
        input.units.shortest < least)
        fit->doubts.push_back(
            fmt::format("the recording is too short for deviations that last {}; record {} or more{}",
                        durationInWords(input.correlationTime, input.timeUnit),
                        durationInWords(input.units.areTrials ? least : least * static_cast<double>(input.units.count),
                                        input.timeUnit),
                        input.units.areTrials ? " in every trial" : ""));
    if (input.rows.ofBodies()) return fit;
    const std::optional<Fit> faster = fitGroups(input, groups, sums.faster);
    if (!faster || !faster->verdict)
        fit->doubts.emplace_back("the faster half of the samples is too few to check it against");
    else if (faster->verdict != fit->verdict)
        fit->doubts.push_back(
            fmt::format("the faster half of the samples gives another verdict ({})", nameOf(*faster->verdict)));
    return fit;
}

/// Picks every sample, each in the unit of its frame.
auto pickingAll(const FitInput& input) {
    return [&input](std::size_t i) {
        return PickedSample{static_cast<std::uint32_t>(i), input.units.ofFrame[input.rows.samples[i].frame]};
    };
}

template <class Pick>
std::optional<Fit> fitInBins(const FitInput& input, std::size_t count, const Pick& pick) {
    const std::vector<Sample>& samples = input.rows.samples;
    std::vector<double> densities;
    densities.reserve(count);
    for (std::size_t i = 0; i < count; ++i) densities.push_back(samples[pick(i).index].density);
    const EqualBins bins = EqualBins::of(std::move(densities), input.bins);
    const Groups groups{LawFit::local, bins.medians};
    const auto binOf = [&, find = BinFinder(bins)](std::size_t i) { return find(samples[i].density); };
    std::optional<Fit> fit = fitAndDoubt(input, groups, tally(input, groups, count, pick, binOf));
    if (!fit) return fit;
    fit->medianDensity = bins.median;
    fit->bins = bins;
    return fit;
}

} // namespace

double Fit::marginAt(double density) const {
    if (withoutEachUnit.empty()) return missing;
    std::vector<double> estimates(withoutEachUnit.size());
    std::ranges::transform(withoutEachUnit, estimates.begin(),
                           [density](const Line& refit) { return refit.at(density); });
    return jackknifeMargin(estimates);
}

std::optional<Fit> fitLocalLaw(const FitInput& input) {
    return fitInBins(input, input.rows.samples.size(), pickingAll(input));
}

std::optional<Fit> fitPart(const Measurements& rows, std::span<const PickedSample> part, int bins, int fewestSamples) {
    if (part.empty()) return std::nullopt;
    // A unit without samples would count as one that agrees with the rest.
    std::vector<std::uint32_t> ranks(std::ranges::max(part, {}, &PickedSample::unit).unit + 1);
    for (const PickedSample& one : part) ranks[one.unit] = 1;
    const JackknifeUnits units{.count = static_cast<std::size_t>(std::ranges::count(ranks, 1))};
    std::exclusive_scan(ranks.begin(), ranks.end(), ranks.begin(), 0U);
    return fitInBins({.rows = rows,
                      .units = units,
                      .bins = static_cast<std::size_t>(bins),
                      .fewestSamples = static_cast<std::size_t>(fewestSamples)},
                     part.size(), [&](std::size_t i) { return PickedSample{part[i].index, ranks[part[i].unit]}; });
}

std::optional<Fit> fitCellLaw(const FitInput& input, const CellMap& ground) {
    Groups groups{LawFit::cells, std::vector<double>(ground.cells.size())};
    std::ranges::transform(ground.cells, groups.densities.begin(), &MapCell::occupancy);
    const auto cellOf = [&](std::size_t i) { return ground.cellOfSample[i]; };
    std::optional<Fit> fit =
        fitAndDoubt(input, groups, tally(input, groups, input.rows.samples.size(), pickingAll(input), cellOf));
    if (!fit) return fit;
    fit->medianDensity = quantile(ground.cellOfSample, [&](std::uint32_t cell) { return groups.densities[cell]; }, 0.5);
    return fit;
}

} // namespace drover
