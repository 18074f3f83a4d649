#include "analysis/measure/persistence.h"

#include <cmath>

namespace drover {
namespace {

/// The mean of `valueOf(row, middle, last)` over a sample of the animals that are seen again after `frames` frames and
/// after twice as many. It leaves out NaN.
template <class ValueOf>
double meanOverTriples(const Tracks& tracks, std::size_t frames, const ValueOf& valueOf) {
    constexpr std::size_t enough = 50'000;
    constexpr double fewest = 200;
    double sum = 0;
    double count = 0;
    for (std::size_t f = 0; f + 2 * frames < tracks.frames.size(); f += tracks.position.size() / enough + 1) {
        const Frame& first = tracks.frames[f];
        for (std::size_t row = first.begin; row < first.herdEnd && first.clip == tracks.frames[f + 2 * frames].clip;
             ++row) {
            const auto middle = tracks.followRow(first, row, tracks.frames[f + frames]);
            const auto last = tracks.followRow(first, row, tracks.frames[f + 2 * frames]);
            const double value = middle && last ? valueOf(row, *middle, *last) : missing;
            if (std::isnan(value)) continue;
            sum += value;
            ++count;
        }
    }
    return count >= fewest ? sum / count : missing;
}

} // namespace

double persistenceOver(const Tracks& tracks, std::size_t frames) {
    return meanOverTriples(tracks, frames, [&](std::size_t row, std::size_t middle, std::size_t last) {
        const Vec2 before = shortest(tracks.position[middle] - tracks.position[row], tracks.period);
        const Vec2 after = shortest(tracks.position[last] - tracks.position[middle], tracks.period);
        return before == Vec2{} || after == Vec2{} ? missing : dot(unit(before), unit(after));
    });
}

double axisPersistenceOver(const Tracks& tracks, std::size_t frames) {
    if (tracks.body.empty()) return missing;
    return meanOverTriples(tracks, frames, [&](std::size_t row, std::size_t middle, std::size_t /*last*/) {
        return std::cos(2 * toRadians(tracks.body[middle].bearing - tracks.body[row].bearing));
    });
}

} // namespace drover
