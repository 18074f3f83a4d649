#include "analysis/states/even_jitter.h"

#include "analysis/states/steps.h"
#include "core/base/random.h"
#include "core/base/statistics.h"

namespace drover {
namespace {

using Wearer = std::pair<std::uint32_t, std::uint32_t>; ///< a trial and an animal

/// The variance of the jitter that some `steps` show; NaN with too few. The longest are left out, as they may be jumps.
Estimate varianceOfJitter(std::span<const WalkStep> steps) {
    constexpr std::size_t fewest = 200;
    if (steps.size() < fewest) return {};
    const double largest = quantile(steps, [](const WalkStep& step) { return std::abs(double{step.jitter}); }, 0.99);
    return estimateOf(valuesOf(
        steps, [&](const WalkStep& step) { return std::abs(step.jitter) <= largest ? step.jitter : missing; }));
}

} // namespace

std::optional<EvenJitter> EvenJitter::of(const Tracks& recorded) {
    constexpr std::size_t mostSteps = 500'000;
    const auto wearerOf = [&](const Frame& frame, std::size_t row) {
        return Wearer{recorded.clips[frame.clip].trial, recorded.animal[row]};
    };
    std::map<Wearer, std::vector<WalkStep>> steps;
    for (const Walk& walk : walksOf(recorded, {}, cadenceOf(recorded).stride, mostSteps))
        std::ranges::copy(walk, std::back_inserter(steps[wearerOf(recorded.frames[walk[0].frame], walk[0].row)]));
    std::map<Wearer, Estimate> variances;
    std::vector<Estimate> all;
    for (const auto& [wearer, own] : steps)
        if (const Estimate variance = varianceOfJitter(own); !std::isnan(variance.margin))
            all.push_back(variances[wearer] = variance);
    const double low = quantile(all, [](const Estimate& one) { return one.interval().high; }, 0.25);
    const double high = quantile(all, [](const Estimate& one) { return one.interval().low; }, 0.95);
    if (!(high > 4 * std::max(low, 0.0))) return std::nullopt;

    const double level = quantile(all, &Estimate::value, 0.95);
    const double usual = quantile(all, &Estimate::value, 0.5);
    EvenJitter even{recorded, std::sqrt(level)};
    for (const Frame& frame : recorded.frames) {
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            const auto own = variances.find(wearerOf(frame, row));
            const double lacking = level - std::clamp(own == variances.end() ? usual : own->second.value, 0.0, level);
            even.tracks.position[row] += std::sqrt(lacking) * Random(1, row, 0, Purpose::analysis).normalPair();
        }
    }
    return even;
}

} // namespace drover
