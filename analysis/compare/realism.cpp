#include "analysis/compare/realism.h"

#include "analysis/clean/unbroken.h"
#include "analysis/compare/pictures.h"
#include "analysis/compare/windows.h"
#include "analysis/run/pieces.h"
#include "core/base/parallel.h"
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

/// Of the clips that are held out, each under what was fitted without it.
std::vector<ClipPaths> pathsOfClips(const RealismInput& input) {
    const Tracks& real = input.real;
    std::vector<ClipPaths> all;
    for (const Clip& clip : real.clips) {
        const std::uint32_t fold = input.folds.ofFrame[clip.endFrame - 1];
        if (fold >= input.judged) continue;
        const Tracks& simulated = input.others[fold % input.others.size()];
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

Tracks mended(Tracks tracks) {
    std::optional<Tracks> whole = unbroken(tracks);
    return whole ? std::move(*whole) : std::move(tracks);
}

std::vector<MotionMeasure> measuresOf(const WindowSets& sets, const Units& units) {
    std::vector<MotionMeasure> measures;
    for (const WindowFeature& feature : windowFeatures()) {
        const std::array values{featureOf(sets[0], measures.size()), featureOf(sets[1], measures.size())};
        measures.push_back({feature.name,
                            feature.label,
                            feature.unitIn(units),
                            {momentsOf(values[0]).mean, momentsOf(values[1]).mean},
                            mannWhitneyAuc(values[0], values[1]),
                            feature.reported,
                            feature.unseen});
    }
    return measures;
}

double followedIn(std::span<const Window> windows) {
    return momentsOf(valuesOf(windows, &Window::followed)).mean;
}

/// What a user would find who held each fold out by hand, and averaged: each would be scored by its own best test.
double aucByHand(std::span<const ClassifierTest> tests, std::size_t folds) {
    std::vector<double> best(folds, missing);
    for (const ClassifierTest& one : tests)
        std::ranges::transform(one.auc.ofFold, best, best.begin(), [](double a, double b) { return std::fmax(a, b); });
    return momentsOf(best).mean;
}

/// Both sets as the judge sees them: with the same faults, and mended alike.
class Hearing {
public:
    explicit Hearing(const RealismInput& input)
        : real_(mended(input.real)), folds_(foldsOfMended(input)), judged_(input.judged), others_(input.others.size()) {
        forEachTask(others_.size(), [&](std::size_t i) {
            const Tracks& other = input.others[i];
            others_[i] = mended(input.faults ? withFaults(other, *input.faults).value_or(other) : other);
        });
    }

    std::array<WindowShape, 2> shapes() const {
        return WindowShape::suiting(real_, folds_, cadenceOf(others_[0]).interval);
    }
    bool holdsOutTrials() const { return folds_.areTrials && folds_.appliedTo(others_[0], real_).areTrials; }

    BoutGap bouts(Progress& progress) const { return BoutGap::of(real_, others_, progress); }

    /// Of a film, no more than it has short `windows`, as a herd hardly changes from one frame to the next.
    ClassifierData pictures(const WindowShape& windows) const {
        const double strides = 2 * playingStarts(real_).back() / windows.duration();
        const auto most = static_cast<std::size_t>(real_.hasIdentities ? std::clamp(strides, 1.0, 600.0) : 600);
        ClassifierData dataset{judged_, picturesOf(real_, most, folds_)};
        for (const Tracks& other : others_)
            dataset.seconds.push_back(picturesOf(other, most, folds_.appliedTo(other, real_)));
        return dataset;
    }

    ClassifierData windows(const WindowShape& shape) const {
        ClassifierData dataset{judged_, windowsOf(real_, shape, {&folds_})};
        for (const Tracks& other : others_) {
            const Folds folds = folds_.appliedTo(other, real_);
            std::vector<Window>& own = dataset.seconds.emplace_back(windowsOf(other, shape, {&folds}));
            // Tracks that break leave a thinner herd to follow, which is the tracker's doing.
            const double kept = followedIn(dataset.first) / followedIn(own);
            if (kept < 0.97) own = windowsOf(other, shape, {.folds = &folds, .kept = kept});
            if (1 / kept < 0.97 && others_.size() == 1)
                dataset.first = windowsOf(real_, shape, {.folds = &folds_, .kept = 1 / kept});
        }
        return dataset;
    }

private:
    /// Mending may add a frame that lay in a gap, which then goes with the frame before it.
    Folds foldsOfMended(const RealismInput& input) const {
        Folds folds{input.folds.count, input.folds.areTrials};
        for (const Frame& frame : real_.frames) {
            const Clip& clip = *sameClipIn(input.real, real_, real_.clips[frame.clip]);
            const Frame* same = input.real.findFrame(clip, frame.number);
            folds.ofFrame.push_back(same != nullptr ? input.folds.ofFrame[same - input.real.frames.data()]
                                                    : folds.ofFrame.back());
        }
        return folds;
    }

    Tracks real_;
    Folds folds_;
    std::uint32_t judged_;
    std::vector<Tracks> others_;
};

} // namespace

Realism realismOf(const RealismInput& input, Progress& progress) {
    progress.begin("Trying to tell them apart");
    const Tracks& real = input.real;
    const Hearing hearing(input);
    const auto [brief, lengthy] = hearing.shapes();
    Realism made{.units = real.units,
                 .sides = {"first", "second"},
                 .interval = brief.interval,
                 .unseenIs = hearing.holdsOutTrials() ? "trials" : "stretches of time"};
    if (!real.simulated && input.others[0].simulated) made.sides = {"real", "simulated"};
    if (const std::string faults = input.faults ? input.faults->description(real.units) : ""; !faults.empty())
        made.imitated = fmt::format("The {} herd was given the tracking faults of the {} one: {}.", made.sides[1],
                                    made.sides[0], faults);

    const auto test = [&](const char* name, double duration, const ClassifierData& dataset) {
        const WindowSets sets = dataset.heldOut();
        const ClassifierTest one{name, duration, std::min(sets[0].size(), sets[1].size()), aucOf(dataset, progress)};
        if (made.motion.empty() && (one.windows > 0 || duration == 0)) {
            made.motion = measuresOf(sets, real.units);
            made.followed = {followedIn(sets[0]), followedIn(sets[1])};
        }
        if (std::isnan(one.auc.value)) return;
        const bool isBest = made.tests.empty() || one.auc.value > made.auc.value;
        made.tests.insert(isBest ? made.tests.begin() : made.tests.end(), one);
        made.auc = {std::fmax(made.auc.value, one.auc.value),
                    {std::fmax(made.auc.interval.low, one.auc.interval.low),
                     std::fmax(made.auc.interval.high, one.auc.interval.high)},
                    made.tests[0].auc.independent};
        if (isBest) made.telling = measuresOf(sets, real.units);
    };
    test("short_windows", brief.duration(), hearing.windows(brief));
    test("long_windows", lengthy.duration(), hearing.windows(lengthy));
    test("pictures", 0, hearing.pictures(brief));
    if (input.others.size() > 1) made.auc.value = std::fmax(made.auc.value, aucByHand(made.tests, input.judged));
    made.auc.interval.high = std::fmax(made.auc.interval.high, made.auc.value);
    std::erase_if(made.telling, [](const MotionMeasure& one) { return std::isnan(one.auc); });
    std::ranges::stable_sort(made.telling, std::greater(),
                             [](const MotionMeasure& one) { return std::abs(one.auc - 0.5); });

    made.motion.push_back({"lag_behind_dog",
                           "the herd's lag behind the dog (negative if the dog follows the herd)",
                           real.units.time,
                           {lagBehindDog(real), median(valuesOf(input.others, lagBehindDog))},
                           missing,
                           true,
                           true});
    made.bouts = hearing.bouts(progress);
    for (const auto& [state, means] : made.bouts.ofStates)
        made.motion.push_back({"bout_" + state,
                               "the mean bout of the state " + state,
                               real.units.time,
                               {means[0].value, means[1].value},
                               missing,
                               false,
                               true});
    made.paths = pathsOfClips(input);
    return made;
}

} // namespace drover
