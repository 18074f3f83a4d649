#include "analysis/states/steps.h"

#include "core/base/random.h"

namespace drover {

void StepMeans::add(const WalkStep& step, double weight) {
    length += weight * Vec2{step.length, 1};
    if (!std::isnan(step.turn)) turn += weight * Vec2{step.turn, 1};
    if (!std::isnan(step.jitter)) jitter += weight * Vec2{step.jitter, 1};
}

double StepMeans::pace(const StepMeans& slowest) const {
    constexpr double turnOfJitter =
        -0.25; // the mean cosine is −0.41 for an animal that stands while its position shakes
    const double squared = square(length.x / length.y);
    // Where even the slowest steps go mostly onward, the jitter is small, and its estimate is mostly that of jumps.
    const double ofJitter = slowest.meanTurn() < 0.2 ? std::fmin(pi * std::fmax(0, slowest.jitter.x / slowest.jitter.y),
                                                                 square(slowest.length.x / slowest.length.y))
                                                     : 0;
    if (meanTurn() < turnOfJitter && ofJitter > squared / 2) return 0;
    constexpr double none = 1e-18; // what the chances of other states leave in one of exact stands
    return ofJitter + none > squared ? 0 : std::sqrt(squared - ofJitter);
}

bool startsAStep(const Tracks& tracks, const Frame& frame, std::int64_t frames) {
    return (frame.number - tracks.frames[tracks.clips[frame.clip].firstFrame].number) % frames == 0;
}

std::vector<Walk> walksOf(const Tracks& tracks, const Selection& selection, std::int64_t frames, std::size_t most) {
    constexpr std::size_t stretch = 100; // steps
    std::vector<std::uint32_t> starts;
    std::size_t rows = 0;
    for (std::uint32_t f = 0; f < tracks.frames.size(); ++f)
        if (selection.hasFrame(f) && startsAStep(tracks, tracks.frames[f], frames))
            rows += tracks.frames[starts.emplace_back(f)].herdSize();
    const double share = static_cast<double>(most) / static_cast<double>(rows);

    struct Latest {
        const Frame* end = nullptr;
        std::size_t walk = 0;
        Vec2 way{missing, missing};
        Vec2 earlierWay{missing, missing};
        bool isDrawn = true;
    };
    std::vector<Latest> latest(tracks.animals.size());
    std::vector<Walk> walks;
    for (std::size_t s = 0; s < starts.size(); ++s) {
        if (most != SIZE_MAX && s % stretch == 0) {
            Random random(1, s, 0, Purpose::analysis);
            for (Latest& one : latest) one = {.isDrawn = random.chance(share)};
        }
        const Frame& frame = tracks.frames[starts[s]];
        const Frame* next = tracks.findFrame(tracks.clips[frame.clip], frame.number + frames);
        for (std::size_t row = frame.begin; next != nullptr && row < frame.herdEnd; ++row) {
            Latest& own = latest[tracks.animal[row]];
            const auto later = own.isDrawn ? tracks.followRow(frame, row, *next) : std::nullopt;
            if (!later || tracks.isFilled(row) || tracks.isFilled(*later) ||
                !selection.has(starts[s], tracks.position[row]))
                continue;
            if (own.end != &frame) {
                own = {.walk = walks.size()};
                walks.emplace_back();
            }
            const Vec2 way = shortest(tracks.position[*later] - tracks.position[row], tracks.period);
            // An error in one position turns the two steps about it against each other, and no others.
            walks[own.walk].push_back({starts[s], static_cast<std::uint32_t>(row), static_cast<float>(length(way)),
                                       static_cast<float>(dot(way, own.way) / (length(way) * length(own.way))),
                                       static_cast<float>(dot(way, own.earlierWay - own.way) / 2)});
            own = {next, own.walk, way, own.way};
        }
    }
    return walks;
}

} // namespace drover
