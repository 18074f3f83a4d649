#include "analysis/measure/persistence.h"

#include <algorithm>

namespace drover {

double persistenceOver(const Tracks& tracks, std::size_t frames) {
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
            if (!middle || !last) continue;
            const Vec2 before = shortest(tracks.position[*middle] - tracks.position[row], tracks.period);
            const Vec2 after = shortest(tracks.position[*last] - tracks.position[*middle], tracks.period);
            if (before == Vec2{} || after == Vec2{}) continue;
            sum += dot(unit(before), unit(after));
            ++count;
        }
    }
    return count >= fewest ? sum / count : missing;
}

} // namespace drover
