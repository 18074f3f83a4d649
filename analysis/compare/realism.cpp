#include "analysis/compare/realism.h"

#include "analysis/clean/unbroken.h"
#include "analysis/compare/distance.h"
#include "analysis/run/pieces.h"
#include "core/base/text.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr std::size_t mostClipsDrawn = 48;

/// The herd's centre, or else the first dog; NaN where there is none.
std::vector<Vec2> pathOf(const Tracks& tracks, std::span<const Frame> frames, bool ofDog, std::size_t every = 1) {
    std::vector<Vec2> path;
    for (std::size_t f = 0; f < frames.size(); f += every) {
        const Frame& frame = frames[f];
        Vec2& point = path.emplace_back(Vec2{missing, missing});
        if (!ofDog && frame.herdSize() > 0) point = centroidOf(tracks.herdOf(frame), tracks.period);
        if (ofDog && frame.herdEnd < frame.end && tracks.roleOf(frame.herdEnd) == Role::dog)
            point = tracks.position[frame.herdEnd];
    }
    return path;
}

/// The delay, within six intervals, at which the herd's velocity is most like the dog's; each less its mean in the
/// clip.
double lagBehindDog(const Tracks& tracks) {
    const std::int64_t half = framesInHalfASecond(tracks);
    const std::int64_t every = half / 5 + (half < 5 ? 1 : 0);
    const std::int64_t span = std::max<std::int64_t>(1, half / every);
    std::vector<double> sums(12 * span + 1);
    std::vector<double> counts(sums.size());
    for (const Clip& clip : tracks.clips) {
        std::array<std::vector<Vec2>, 2> steps;
        for (const int dog : {0, 1}) {
            const std::vector<Vec2> path = pathOf(tracks, tracks.framesOf(clip), dog == 1, every);
            for (std::size_t i = span; i < path.size(); ++i)
                steps[dog].push_back(shortest(path[i] - path[i - span], tracks.period));
            const Vec2 mean{momentsOf(valuesOf(steps[dog], &Vec2::x)).mean,
                            momentsOf(valuesOf(steps[dog], &Vec2::y)).mean};
            for (Vec2& step : steps[dog]) step -= mean;
        }
        for (std::int64_t i = 6 * span; i + 6 * span < std::ssize(steps[1]); ++i) {
            for (std::int64_t lag = 0; lag < std::ssize(sums); ++lag) {
                const double product = dot(steps[1][i], steps[0][i + lag - 6 * span]);
                sums[lag] += std::isnan(product) ? 0 : product;
                counts[lag] += std::isnan(product) ? 0 : 1;
            }
        }
    }
    if (std::ranges::min(counts) == 0) return missing;
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return static_cast<double>((std::ranges::max_element(sums) - sums.begin() - 6 * span) * every) *
           cadenceOf(tracks).interval;
}

std::vector<ClipPaths> pathsOfClips(const Tracks& real, const Tracks& simulated) {
    std::vector<ClipPaths> all;
    for (const Clip& clip : real.clips) {
        const Clip* own = sameClipIn(simulated, real, clip);
        if (own == nullptr || all.size() == mostClipsDrawn) continue;
        ClipPaths& paths = all.emplace_back(ClipPaths{real.clips.size() > real.trials.size()
                                                          ? real.trials[clip.trial] + "/" + clip.name
                                                          : real.trials[clip.trial]});
        for (const int side : {0, 1}) {
            const Tracks& tracks = side == 0 ? real : simulated;
            const std::span<const Frame> frames = tracks.framesOf(side == 0 ? clip : *own);
            paths.herd[side] = pathOf(tracks, frames, false, frames.size() / 120 + 1);
            paths.dog[side] = pathOf(tracks, frames, true, frames.size() / 120 + 1);
        }
    }
    return all;
}

std::string withItsUnit(double value, const std::string& unit, int digits = 2) {
    return rounded(value, digits) + (unit.empty() || unit == "°" ? "" : " ") + unit;
}

} // namespace

Realism realismOf(const RealismInput& input, Progress& progress) {
    progress.begin("Trying to tell them apart");
    const Tracks& real = input.real;
    Realism made{.units = real.units,
                 .sides = {"first", "second"},
                 .shape = WindowShape::suiting(input.otherReal != nullptr ? *input.otherReal : real)};
    if (!real.simulated && input.simulated.simulated) made.sides = {"real", "simulated"};
    made.shape.interval = std::max(made.shape.interval, cadenceOf(input.simulated).interval);

    const auto windowsFor = [&](const Tracks& tracks, double jitter, bool inParts) {
        const std::optional<Tracks> mended = unbroken(tracks);
        return windowsOf(mended ? *mended : tracks, made.shape, jitter, inParts);
    };
    WindowSets others;
    if (input.otherReal != nullptr)
        others = {windowsFor(*input.otherReal, 0, false), windowsFor(*input.otherSimulated, input.jitter, false)};
    const bool byParts = others[0].empty();
    const WindowSets sets{windowsFor(real, 0, byParts), windowsFor(input.simulated, input.jitter, byParts)};
    for (const std::size_t side : {0, 1}) made.followed[side] = momentsOf(valuesOf(sets[side], &Window::followed)).mean;
    made.windows = std::min(sets[0].size(), sets[1].size());
    made.auc = aucOf(sets, others, progress);
    made.unseenIs = !byParts || (Parts::of(real).areTrials && Parts::of(input.simulated).areTrials)
                        ? "trials"
                        : "stretches of time";

    for (std::size_t f = 0; f < featureCount; ++f) {
        const WindowFeature& feature = windowFeatures()[f];
        const auto valuesIn = [f](const std::vector<Window>& set) {
            return valuesOf(
                set, [f](const Window& one) { return std::isfinite(one.features[f]) ? one.features[f] : missing; });
        };
        const std::array values{valuesIn(sets[0]), valuesIn(sets[1])};
        made.motion.push_back({feature.name,
                               feature.label,
                               feature.unitIn(real.units),
                               {momentsOf(values[0]).mean, momentsOf(values[1]).mean},
                               shareHigher(values[0], values[1]),
                               feature.reported});
    }
    made.motion.push_back({"lag_behind_dog",
                           "the herd's lag behind the dog (negative if the dog follows the herd)",
                           real.units.time,
                           {lagBehindDog(real), lagBehindDog(input.simulated)},
                           missing,
                           true});
    made.paths = pathsOfClips(real, input.simulated);
    return made;
}

std::vector<std::string> Realism::giveaways() const {
    std::vector<MotionMeasure> telling;
    std::ranges::copy_if(motion, std::back_inserter(telling),
                         [](const MotionMeasure& one) { return std::abs(one.auc - 0.5) > 0.06; });
    std::ranges::stable_sort(telling, std::greater(), [](const MotionMeasure& one) { return std::abs(one.auc - 0.5); });
    std::vector<std::string> clauses;
    for (const MotionMeasure& one : std::span(telling).first(std::min<std::size_t>(3, telling.size())))
        clauses.push_back(fmt::format("{} is mostly {} (a mean of {} against {})", one.label,
                                      one.auc > 0.5 ? "higher" : "lower", withItsUnit(one.means[1], one.unit, 3),
                                      withItsUnit(one.means[0], one.unit, 3)));
    return clauses;
}

std::string Realism::classifierSentence() const {
    if (std::isnan(auc.value))
        return "Whether they move alike could not be tested: each set needs a dozen stretches of some seconds, through "
               "which three or more animals keep their ids.";
    std::string finding = "could not be told";
    if (tellsApart()) finding = auc.value > 0.85 ? "is easily told" : "can often be told";
    const char* doubt = tellsApart() || movesAlike() ? "" : ", but there is too little data to say that they are alike";
    std::string text = fmt::format(
        "The {1} herd {0} from the {2} one by how it moves{9}. A classifier tried that on windows of {3} {4} "
        "from {5} that it had not seen. Its "
        "score (AUC) is {6:.2f} ({7:.2f} to {8:.2f}), where 0.5 is chance and 1 is never wrong.",
        finding, sides[1], sides[0], rounded(shape.interval * static_cast<double>(shape.steps), 2), units.time,
        unseenIs, auc.value, aucInterval().low, aucInterval().high, doubt);
    if (!tellsApart()) return text;
    std::string why = giveaways().empty() ? " No single measure gives it away."
                                          : fmt::format(" In the {} herd, {}.", sides[1], joined(giveaways(), "; "));
    if (std::abs(followed[0] - followed[1]) > 0.05)
        why += fmt::format(" Broken tracks may be the cause: {:.0f} % of the {} herd can be followed through a window, "
                           "and {:.0f} % of the {} one.",
                           100 * followed[0], sides[0], 100 * followed[1], sides[1]);
    return text + why;
}

std::string Realism::forecastSentence() const {
    const auto shown = std::find_if(forecast.horizons.rbegin() + 2, forecast.horizons.rend(),
                                    [](const Forecast::Horizon& one) { return one.starts > 0; });
    if (shown == forecast.horizons.rend())
        return "There is no forecast, as that needs animals that keep their ids for some seconds, and a simulation "
               "that starts as the recording does.";
    const char* finding = shown->ratio() < 1 ? "better than" : "worse than";
    if (std::abs(shown->ratio() - 1) < 0.03) finding = "about as good as";
    return fmt::format("The forecast of the herd's centre after {} {} is {} going straight on: it misses by {}, "
                       "against {}, a ratio of {:.2f}. That is from {}{}.",
                       rounded(shown->time, 2), units.time, finding,
                       units.lengthInWords(shown->missed / shown->starts, 2),
                       units.lengthInWords(shown->missedStraightOn / shown->starts, 2), shown->ratio(),
                       forecast.fromManyStarts
                           ? counted(static_cast<std::size_t>(shown->starts), "real frame")
                           : "one run from the start of " + counted(static_cast<std::size_t>(shown->starts), "clip"),
                       shown->starts < 10 ? ", which is too few to rely on" : "");
}

std::string Realism::motionSentence() const {
    std::vector<std::string> clauses;
    for (const MotionMeasure& one : motion)
        if (one.reported && !std::isnan(one.means[0] + one.means[1]))
            clauses.push_back(fmt::format("{} is {} against {}", one.label, rounded(one.means[1], 2),
                                          withItsUnit(one.means[0], one.unit)));
    if (clauses.empty()) return {};
    return fmt::format("In the {} herd against the {} one, with an interval of {} {}, {}.", sides[1], sides[0],
                       rounded(shape.interval, 2), units.time, joined(clauses, "; "));
}

} // namespace drover
