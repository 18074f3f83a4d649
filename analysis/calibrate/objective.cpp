#include "analysis/calibrate/objective.h"

#include "core/base/registry.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::array quantilesMatched{0.1, 0.35, 0.65, 0.9};
constexpr double gapOfNoValue = 10;
constexpr double distanceOfNoValue = 20;
constexpr std::uint32_t mostParts = 20;

std::array<double, 4> quantileGapsOf(const Pool& real, std::vector<double> values) {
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

Misfits misfitsOf(const Target& target, const MeasuredRun& run, std::span<const std::string> measures) {
    std::vector<double> gaps;
    for (const std::string& name : measures) {
        if (name == "law")
            std::ranges::copy(target.lawGapsOf(run), std::back_inserter(gaps));
        else
            std::ranges::copy(
                quantileGapsOf(target.poolOf(name), run.valuesOf(entryNamed(measureEntries(), name, "measure"))),
                std::back_inserter(gaps));
    }
    return valuesOf(gaps, [](double gap) { return std::asinh(std::isfinite(gap) ? gap : gapOfNoValue); });
}

std::vector<Misfits> jackknifeDeviationsOf(const Target& target, std::span<const std::string> measures) {
    const Analysis& analysis = *target.measured().analysis;
    const Parts parts = Parts::of(target.measured().tracks());
    const std::size_t count = std::min(mostParts, std::ranges::max(parts.ofFrame) + 1);
    // The law has its own units to leave out, so its deviations are further rows.
    const std::span<const Line> lines = analysis.law ? analysis.law->withoutEachUnit : std::span<const Line>();
    std::vector<Misfits> deviations(count + lines.size());
    const auto add = [&](std::size_t first, std::size_t units, const auto& gapsWithout) {
        const double weight = std::sqrt(1 - 1 / static_cast<double>(std::max<std::size_t>(units, 1)));
        for (std::size_t row = 0; row < deviations.size(); ++row)
            for (const double gap : row - first < units ? gapsWithout(row - first) : decltype(gapsWithout(0))())
                deviations[row].push_back(std::isfinite(gap) ? weight * gap : 0);
    };
    for (const std::string& name : measures) {
        if (name == "law") {
            add(count, lines.size(), [&](std::size_t unit) { return target.lawGapsOf(lines[unit]); });
            continue;
        }
        const Framed all = pooledValues(entryNamed(measureEntries(), name, "measure"), target.measured().tracks(),
                                        analysis.rows, analysis.group.frames);
        add(0, count, [&](std::size_t part) {
            std::vector<double> rest;
            for (std::size_t i = 0; i < all.values.size(); ++i)
                if (parts.ofFrame[all.frames[i]] % mostParts != part) rest.push_back(all.values[i]);
            return quantileGapsOf(target.poolOf(name), std::move(rest));
        });
    }
    return deviations;
}

} // namespace

Objective distributionObjective(const Target& target, std::vector<std::string> measures) {
    std::erase_if(measures, [&](const std::string& name) {
        return name == "law" ? !target.measured().analysis->law : !(target.poolOf(name).sd > 0);
    });
    if (measures.empty()) throw UsageError("calibrate.measures names no measure that varies in this recording.");
    return {[&target, measures](const Scenario& scenario, std::uint64_t seed) {
                const Distances distances = target.distancesOf(scenario, seed, true);
                const auto costOf = [&](const std::string& name) {
                    return std::log1p(std::isnan(distances.at(name)) ? distanceOfNoValue : distances.at(name));
                };
                return momentsOf(valuesOf(measures, costOf)).mean;
            },
            [&target, measures](const Scenario& scenario, std::uint64_t seed) {
                return misfitsOf(target, target.runOf(scenario, seed, true), measures);
            },
            [&target, measures] { return jackknifeDeviationsOf(target, measures); }};
}

} // namespace drover
