#include "analysis/compare/distance.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <map>
#include <set>
#include <utility>

namespace drover {

double wasserstein(std::span<const double> a, std::span<const double> b) {
    // Both quantile functions are steps, so walk along the shares in units of 1 / (a.size × b.size).
    double area = 0;
    std::size_t done = 0;
    for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
        const std::size_t endOfA = (i + 1) * b.size();
        const std::size_t endOfB = (j + 1) * a.size();
        const std::size_t end = std::min(endOfA, endOfB);
        area += static_cast<double>(end - std::exchange(done, end)) * std::abs(a[i] - b[j]);
        i += endOfA == end ? 1 : 0;
        j += endOfB == end ? 1 : 0;
    }
    return area / static_cast<double>(a.size() * b.size());
}

Pool Pool::of(std::vector<double> values) {
    sortValues(values);
    const double sd = momentsOf(values).sd;
    return {std::move(values), sd};
}

double Pool::distanceTo(const Pool& other) const {
    if (values.empty() || other.values.empty()) return missing;
    const double area = wasserstein(values, other.values);
    if (area == 0) return 0;
    return sd > 1e-6 * std::abs(values.back()) ? area / sd : missing;
}

Parts Parts::of(const Tracks& tracks) {
    Parts parts{tracks.trials.size() >= 4, std::vector<std::uint32_t>(tracks.frames.size())};
    for (std::size_t f = 0; f < tracks.frames.size(); ++f)
        parts.ofFrame[f] = parts.areTrials ? tracks.clips[tracks.frames[f].clip].trial
                                           : static_cast<std::uint32_t>(8 * f / tracks.frames.size());
    return parts;
}

double permutationCriticalValue(const std::array<Framed, 2>& measured, const std::array<Parts, 2>& parts) {
    constexpr std::size_t mostValues = 50'000;
    constexpr std::size_t permutations = 400;
    const std::size_t every = (measured[0].values.size() + measured[1].values.size()) / mostValues + 1;
    std::array<std::map<std::uint32_t, std::vector<double>>, 2> bySide;
    std::vector<std::vector<double>> blocks;
    for (const std::size_t side : {0, 1}) {
        for (std::size_t i = 0; i < measured[side].values.size(); i += every)
            bySide[side][parts[side].ofFrame[measured[side].frames[i]]].push_back(measured[side].values[i]);
        for (auto& [part, values] : bySide[side]) blocks.push_back(std::move(values));
    }
    if (bySide[0].empty() || bySide[1].empty()) return missing;
    std::ranges::sort(blocks); // so that it does not matter which set came first
    std::vector<std::pair<double, std::uint32_t>> sorted;
    for (std::uint32_t block = 0; block < blocks.size(); ++block)
        for (const double value : blocks[block]) sorted.emplace_back(value, block);
    std::ranges::sort(sorted);
    std::vector<double> distances(permutations);
    parallelFor(permutations, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t permutation = begin; permutation < end; ++permutation) {
            Random random(1, permutation, 0, Purpose::analysis);
            std::vector<std::uint8_t> sideOf(blocks.size());
            std::fill_n(sideOf.begin(), std::min(bySide[0].size(), bySide[1].size()), 1);
            for (std::size_t i = sideOf.size(); i > 1; --i) std::swap(sideOf[i - 1], sideOf[random.below(i)]);
            std::array<std::vector<double>, 2> sets;
            for (const auto& [value, block] : sorted) sets[sideOf[block]].push_back(value);
            distances[permutation] = wasserstein(sets[0], sets[1]);
        }
    });
    return quantile(distances, 0.95);
}

Yardstick yardstickOf(const Framed& measured, const Parts& parts) {
    constexpr std::size_t mostValues = 200'000;
    constexpr std::size_t mostPairs = 60;
    std::vector<std::pair<double, std::uint32_t>> sorted;
    std::set<std::uint32_t> present;
    for (std::size_t i = 0; i < measured.values.size(); i += measured.values.size() / mostValues + 1)
        present.insert(sorted.emplace_back(measured.values[i], parts.ofFrame[measured.frames[i]]).second);
    std::ranges::sort(sorted);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    const std::size_t every = present.size() * present.size() / (2 * mostPairs) + 1;
    std::size_t met = 0;
    for (auto a = present.begin(); a != present.end(); ++a)
        for (auto b = std::next(a); b != present.end(); ++b)
            if (met++ % every == 0) pairs.emplace_back(*a, *b);
    std::vector<double> distances(pairs.size());
    parallelFor(pairs.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t p = begin; p < end; ++p) {
            Pool two;
            Pool rest;
            for (const auto& [value, part] : sorted)
                (part == pairs[p].first || part == pairs[p].second ? two : rest).values.push_back(value);
            two.sd = momentsOf(two.values).sd;
            distances[p] = two.distanceTo(rest);
        }
    });
    return {median(distances), quantile(distances, 0.9)};
}

} // namespace drover
