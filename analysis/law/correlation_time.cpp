#include "analysis/law/correlation_time.h"

namespace drover {
namespace {

constexpr std::size_t mostSamplesUsed = 500'000;
constexpr std::int64_t lagsTriedOneByOne = 100;
constexpr double fewestPairs = 30; ///< with so many independent pairs, the standard error is about 0.2, or half of 1/e

struct Moment {
    std::int64_t frame;
    double angle;
};
using Series = std::vector<Moment>;

/// One series for each animal in each clip; in a very large recording, for every n-th.
std::vector<Series> seriesOf(const Tracks& tracks, std::span<const Sample> samples) {
    const std::size_t every = samples.size() / mostSamplesUsed + 1;
    struct Seen {
        std::uint32_t clip = UINT32_MAX;
        std::uint32_t series = 0; ///< counted from 1; 0 if it is passed over
    };
    std::vector<Seen> latest(tracks.animals.size());
    std::size_t met = 0;
    std::vector<Series> series;
    for (const Sample& sample : samples) {
        const Frame& frame = tracks.frames[sample.frame];
        const std::uint32_t animal = tracks.animal[sample.row];
        Seen& seen = latest[animal];
        if (seen.clip != frame.clip) {
            const bool used = !tracks.animals[animal].id.empty() && met++ % every == 0;
            if (used) series.emplace_back();
            seen = {frame.clip, used ? static_cast<std::uint32_t>(series.size()) : 0};
        }
        if (seen.series > 0) series[seen.series - 1].push_back({frame.number, sample.angle});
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
