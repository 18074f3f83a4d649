#include "analysis/compare/forecast.h"

#include "analysis/measure/motion.h"
#include "analysis/run/pieces.h"
#include "core/space/centroid.h"

#include <map>

namespace drover {

namespace {

constexpr std::uint64_t forecastSeeds = 8;
constexpr std::size_t mostForecastRows = 50'000;

/// Tracks of simulations, with their animals under the indices that the real ones have.
class Forecasters {
public:
    Forecasters(std::span<const Tracks> runs, const Tracks& real) : runs_(runs) {
        std::map<std::string, std::uint32_t> byId;
        for (std::uint32_t a = 0; a < runs[0].animals.size(); ++a) byId.try_emplace(runs[0].animals[a].id, a);
        for (const Animal& animal : real.animals)
            own_.push_back(byId.contains(animal.id) ? byId[animal.id] : UINT32_MAX);
    }

    /// The mean step of an animal from `origin`; NaN if it is not there. All runs have the same rows.
    Vec2 offsetOf(std::uint32_t animal, const Frame& frame, Vec2 origin) const {
        const auto row = own_[animal] == UINT32_MAX ? std::nullopt : runs_[0].findRow(frame, own_[animal]);
        if (!row) return {missing, missing};
        Vec2 sum;
        for (const Tracks& run : runs_) sum += shortest(run.position[*row] - origin, run.period);
        return sum / static_cast<double>(runs_.size());
    }

private:
    std::span<const Tracks> runs_;
    std::vector<std::uint32_t> own_;
};

/// `apart` is in frame numbers, and `time` is how long that is.
Forecast forecastBy(std::span<const Tracks> runs, const Tracks& real, std::span<const Vec2> velocity,
                    std::int64_t apart, double time) {
    Forecast forecast;
    const Forecasters forecasters(runs, real);
    for (const Clip& clip : real.clips) {
        const Clip* own = sameClipIn(runs[0], real, clip);
        const Frame* start = own != nullptr ? real.findFrame(clip, runs[0].frames[own->firstFrame].number) : nullptr;
        if (start == nullptr || start->herdSize() == 0) continue;
        const Vec2 first = real.position[start->begin];
        if (!(length(forecasters.offsetOf(real.animal[start->begin], runs[0].frames[own->firstFrame], first)) <=
              1e-2 * length(real.position[start->herdEnd - 1] - first)))
            continue;
        for (std::int64_t h = 1; h <= std::ssize(forecast.horizons); ++h) {
            const Frame* later = real.findFrame(clip, start->number + h * apart);
            const Frame* foreseen = runs[0].findFrame(*own, start->number + h * apart);
            if (later == nullptr || foreseen == nullptr) continue;
            auto [missed, straightOn] = std::array<Vec2, 2>();
            double animals = 0;
            for (std::size_t row = start->begin; row < start->herdEnd; ++row) {
                const auto then = real.followRow(*start, row, *later);
                const Vec2 step = forecasters.offsetOf(real.animal[row], *foreseen, real.position[row]);
                if (!then || !isFinite(step + velocity[row])) continue;
                const Vec2 truth = shortest(real.position[*then] - real.position[row], real.period);
                missed += step - truth;
                straightOn += (later->time - start->time) * velocity[row] - truth;
                ++animals;
            }
            Forecast::Horizon& sum = forecast.horizons[h - 1];
            if (animals > 0)
                sum = {std::round(1e6 * static_cast<double>(h) * time) / 1e6, sum.starts + 1,
                       sum.missed + length(missed) / animals, sum.missedStraightOn + length(straightOn) / animals};
        }
    }
    return forecast;
}

} // namespace

void Forecast::add(const Forecast& more) {
    fromManyStarts = fromManyStarts || more.fromManyStarts;
    for (std::size_t h = 0; h < horizons.size(); ++h) {
        const Horizon& other = more.horizons[h];
        Horizon& own = horizons[h];
        own = {std::max(own.time, other.time), own.starts + other.starts, own.missed + other.missed,
               own.missedStraightOn + other.missedStraightOn};
    }
}

Forecast Forecast::of(const Tracks& simulated, const Tracks& real, const Estimator& estimator, Progress& progress) {
    const Cadence cadence = cadenceOf(real);
    const std::int64_t frames = 2 * framesInHalfASecond(real);
    return forecastBy({&simulated, 1}, real, velocitiesOf(real, estimator, progress), frames * cadence.stride,
                      static_cast<double>(frames) * cadence.interval);
}

Forecast Forecast::of(const Scenario& scenario, const Tracks& real, const Estimator& estimator, Progress& progress) {
    if (!real.hasIdentities) return {};
    const Cadence cadence = cadenceOf(real);
    const std::int64_t half = framesInHalfASecond(real);
    const std::vector<Vec2> velocity = velocitiesOf(real, estimator, progress);
    const std::size_t every =
        std::max(4 * static_cast<std::size_t>(half), 11 * real.position.size() / mostForecastRows);
    std::vector<Piece> pieces;
    for (const Clip& clip : real.clips) {
        for (std::size_t f = clip.firstFrame + half; f < clip.endFrame; f += every) {
            Piece piece = pieceFrom(real, f, half * cadence.stride, 11);
            if (piece.size() > 2 &&
                std::ranges::any_of(std::span(velocity).subspan(real.frames[f].begin, real.frames[f].herdSize()),
                                    [](Vec2 one) { return length(one) > 0; }))
                pieces.push_back(std::move(piece));
        }
    }
    if (pieces.empty()) return {};

    progress.begin("Forecasting");
    const Tracks starts = tracksOfPieces(real, velocity, pieces);
    const LikeData like(starts, {}, progress);
    Scenario replaying = scenario;
    replaying.assign({{"dogs.recorded", "replay"}, {"herd.calibrated", true}});
    replaying = like.adapt(replaying);
    std::vector<Tracks> runs;
    runs.reserve(forecastSeeds);
    for (std::uint64_t seed = 0; seed < forecastSeeds; ++seed)
        runs.push_back(
            like.run(replaying, progress,
                     {.seed = derivedSeed(static_cast<std::uint64_t>(scenario.read<RunSettings>().seed), seed)})
                .tracks);
    Forecast forecast = forecastBy(runs, starts, starts.velocity, 2 * half * cadence.stride,
                                   2 * static_cast<double>(half) * cadence.interval);
    forecast.fromManyStarts = true;
    return forecast;
}

} // namespace drover
