#include "analysis/groups/grouping_of_frames.h"

#include "core/base/parallel.h"

#include <map>
#include <utility>

namespace drover {
namespace {

struct UnitSums {
    AngleSums angles;
    std::vector<Vec2> measures = std::vector<Vec2>(measureEntries().size()); ///< each a sum and a count
};
using SumsByUnit = std::map<std::uint32_t, UnitSums>;

/// `of(sum)`, for the sum of `partOf` over the units in which that is not empty.
template <class PartOf, class Of>
Replicated pooledOver(const SumsByUnit& units, const PartOf& partOf, const Of& of) {
    decltype(partOf(units.begin()->second)) whole{};
    for (const auto& [unit, sums] : units) whole += partOf(sums);
    Replicated pooled{of(whole)};
    for (const auto& [unit, sums] : units) {
        if (std::isnan(of(partOf(sums)))) continue;
        pooled.units.push_back(unit);
        pooled.without.push_back(of(whole - partOf(sums)));
    }
    return pooled;
}

/// The bins were chosen for the whole recording, so a group that cannot fill them takes fewer.
std::optional<Fit> lawOfGroup(std::span<const PickedSample> samples, const Analysis& analysis) {
    constexpr int fewBins = 5;
    const MapAndFitSettings& options = analysis.options;
    const bool fillsThem = std::cmp_greater_equal(samples.size(), std::int64_t{options.bins} * options.fewestSamples);
    return fitPart(analysis.rows, samples, fillsThem ? options.bins : std::min(options.bins, fewBins),
                   options.fewestSamples);
}

Group pooledGroup(const AnalysedRecording& data, std::span<const std::uint32_t> frames,
                  std::span<const std::uint32_t> unitOfFrame, bool isEverything) {
    const Analysis& analysis = *data.analysis;
    SumsByUnit units;
    std::vector<PickedSample> samples;
    Group group;
    for (const std::uint32_t f : frames) {
        UnitSums& sums = units[unitOfFrame[f]];
        for (std::size_t m = 0; m < sums.measures.size(); ++m) sums.measures[m] += analysis.group.sums[m][f];
        sums.angles += analysis.rows.angles[f];
        group.samples += static_cast<std::size_t>(analysis.rows.angles[f].count);
        if (isEverything) continue;
        for (const Sample& sample : std::ranges::equal_range(analysis.rows.samples, f, {}, &Sample::frame))
            samples.push_back({static_cast<std::uint32_t>(&sample - analysis.rows.samples.data()),
                               unitOfFrame[f] - unitOfFrame[frames[0]]});
    }
    group.units = units.size();
    if (isEverything)
        group.law = analysis.law;
    else
        group.law = lawOfGroup(samples, analysis);
    const Replicated spread = pooledOver(
        units, [](const UnitSums& sums) { return sums.angles; },
        [&](const AngleSums& sums) { return sums.spread(analysis.rows.estimator.isAxial()); });
    for (double Line::* const term : {&Line::intercept, &Line::slope})
        group.values.push_back(
            group.law ? Replicated{group.law->line.*term, spread.units, valuesOf(group.law->withoutEachUnit, term)}
                      : Replicated());
    group.values.push_back(spread);
    for (std::size_t m = 0; m < measureEntries().size(); ++m)
        group.values.push_back(pooledOver(
            units, [m](const UnitSums& sums) { return sums.measures[m]; },
            [](Vec2 sums) { return sums.y > 0 ? sums.x / sums.y : missing; }));
    return group;
}

} // namespace

std::vector<Quantity> quantitiesIn(const Units& units) {
    std::vector<Quantity> all{{"intercept", "Intercept", "°"},
                              {"slope", "Slope", "°·" + units.lengthLabel() + "²"},
                              {"spread", "Spread", "°"}};
    for (const MeasureEntry& measure : measureEntries())
        all.push_back({measure.name, measure.label, measure.unit(units)});
    return all;
}

Grouping Grouping::of(const AnalysedRecording& data, const std::vector<std::string>& names,
                      std::vector<std::uint32_t> groupOfFrame, std::span<const std::uint32_t> unitOfFrame,
                      Progress& progress) {
    std::vector<std::vector<std::uint32_t>> frames(names.size());
    std::size_t selected = 0;
    for (std::uint32_t f = 0; f < groupOfFrame.size(); ++f) {
        if (!data.analysis->rows.selection.hasFrame(f)) continue;
        ++selected;
        if (groupOfFrame[f] != none) frames[groupOfFrame[f]].push_back(f);
    }
    Grouping made{std::move(groupOfFrame), {}, std::vector<Group>(names.size())};
    parallelFor(names.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t g = begin; g < end; ++g) {
            progress.check();
            made.groups[g] = pooledGroup(data, frames[g], unitOfFrame, frames[g].size() == selected);
            made.groups[g].name = names[g];
        }
    });
    return made;
}

Grouping Grouping::of(const AnalysedRecording& data, const States& states) {
    const Analysis& analysis = *data.analysis;
    Grouping made{.groupOfRow = states.ofRow,
                  .groups = std::vector<Group>(states.all.size()),
                  .timeUnits = analysis.units.areTrials ? "" : "blocks of time"};
    forEachTask(made.groups.size(), [&](std::size_t g) {
        const std::vector<Sample>& all = analysis.rows.samples;
        const auto isOwn = [&](const Sample& sample) { return states.ofRow[sample.row] == g; };
        Group& group = made.groups[g] = {states.all[g].name, all.size()};
        if (analysis.law && std::ranges::all_of(all, isOwn)) {
            group.law = analysis.law;
        } else {
            std::vector<PickedSample> samples;
            samples.reserve(static_cast<std::size_t>(std::ranges::count(states.ofRow, g)));
            for (std::uint32_t i = 0; i < all.size(); ++i)
                if (isOwn(all[i])) samples.push_back({i, analysis.units.ofFrame[all[i].frame]});
            group.samples = samples.size();
            group.law = lawOfGroup(samples, analysis);
        }
        group.units = group.law ? group.law->withoutEachUnit.size() : 0;
    });
    return made;
}

std::vector<Difference> Grouping::differences() const {
    constexpr std::size_t mostCompared = 20;
    std::vector<Difference> all;
    for (std::size_t first = 0; first < groups.size(); ++first)
        for (std::size_t second = first + 1; second < std::min(groups.size(), mostCompared); ++second)
            for (std::size_t q = 0; q < groups[first].values.size(); ++q)
                if (const auto [difference, p] = differenceBetween(groups[first].values[q], groups[second].values[q]);
                    !std::isnan(difference.value))
                    all.push_back({q, first, second, difference, p});
    std::vector<Difference*> tested;
    for (Difference& one : all)
        if (!std::isnan(one.p)) tested.push_back(&one);
    std::ranges::stable_sort(tested, {}, &Difference::p);
    double least = 0;
    for (std::size_t i = 0; i < tested.size(); ++i)
        least = tested[i]->p = std::clamp(tested[i]->p * static_cast<double>(tested.size() - i), least, 1.0);
    return all;
}

std::vector<std::uint32_t> blocksOfEach(std::span<const std::uint32_t> groupOfFrame, std::uint32_t blocks) {
    std::map<std::uint32_t, std::pair<std::size_t, std::size_t>> counts; // the frames of a group, and those met so far
    for (const std::uint32_t group : groupOfFrame) ++counts[group].first;
    std::vector<std::uint32_t> units;
    for (const std::uint32_t group : groupOfFrame) {
        auto& [all, met] = counts[group];
        units.push_back(group == Grouping::none ? group
                                                : group * blocks + static_cast<std::uint32_t>(met++ * blocks / all));
    }
    return units;
}

} // namespace drover
