#include "analysis/law/correlation_time.h"

#include <unordered_map>

namespace drover {
namespace {

constexpr std::size_t mostSamplesUsed = 1'000'000;
constexpr std::int64_t lagsTriedOneByOne = 100;
constexpr double fewestPairs = 30;

struct Moment {
    std::int64_t frame;
    double angle;
};
using Series = std::vector<Moment>;

/// One series for each animal in each clip; in a very large recording, for every n-th.
std::vector<Series> seriesOf(const Tracks& tracks, std::span<const Sample> samples) {
    const std::size_t every = samples.size() / mostSamplesUsed + 1;
    std::unordered_map<std::uint64_t, std::size_t> numbers;
    std::vector<Series> series;
    for (const Sample& sample : samples) {
        const Frame& frame = tracks.frames[sample.frame];
        const std::uint32_t animal = tracks.animal[sample.row];
        if (tracks.animals[animal].id.empty()) continue;
        const std::size_t number =
            numbers.try_emplace(std::uint64_t{frame.clip} << 32U | animal, numbers.size()).first->second;
        if (number % every != 0) continue;
        series.resize(std::max(series.size(), number / every + 1));
        series[number / every].push_back({frame.number, sample.angle});
    }
    return series;
}

/// NaN if there are too few pairs, or the angles do not vary.
double correlationAt(std::span<const Series> all, std::int64_t lag) {
    double pairs = 0;
    Vec2 sums;
    Vec2 squares;
    double products = 0;
    for (const Series& series : all) {
        auto later = series.begin();
        for (const Moment& moment : series) {
            while (later != series.end() && later->frame < moment.frame + lag) ++later;
            if (later == series.end()) break;
            if (later->frame != moment.frame + lag) continue;
            ++pairs;
            sums += {moment.angle, later->angle};
            squares += {square(moment.angle), square(later->angle)};
            products += moment.angle * later->angle;
        }
    }
    const double variances = (squares.x - square(sums.x) / pairs) * (squares.y - square(sums.y) / pairs);
    return pairs >= fewestPairs && variances > 0 ? (products - sums.x * sums.y / pairs) / std::sqrt(variances)
                                                 : missing;
}

} // namespace

std::optional<double> correlationTimeOf(const Tracks& tracks, std::span<const Sample> samples, Progress& progress) {
    const std::vector<Series> series = seriesOf(tracks, samples);
    const Cadence cadence = cadenceOf(tracks);
    std::optional<double> time;
    // Long lags grow by 2 % at a time, so that an hour of slow change does not cost an hour of lags.
    for (std::int64_t lag = 1;; lag += lag < lagsTriedOneByOne ? 1 : lag / 50) {
        progress.check();
        const double correlation = correlationAt(series, lag * cadence.stride);
        if (std::isnan(correlation)) return time;
        time = static_cast<double>(lag) * cadence.interval;
        if (correlation < 1 / std::numbers::e) return time;
    }
}

} // namespace drover
