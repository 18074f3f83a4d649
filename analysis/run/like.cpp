#include "analysis/run/like.h"

#include "analysis/run/beyond_seen.h"
#include "analysis/run/pieces.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/sim/mapped_field.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

#include <set>

namespace drover {
namespace {

constexpr double mostAnimalSteps = 2e10;
constexpr double quickestResponse = 0.1; // s; a model's time step shrinks with its spacing, so that needs a floor
constexpr double stillsStride = 0.1;     // of the spacing in a frame, about as grazing sheep go

/// The first of `frames` that shows the herd, as a tracker may find some animals late. It has the clip's usual number
/// of them, or as many as any frame in the first tenth if that is most of them.
const Frame* firstWithTheHerd(std::span<const Frame> frames) {
    const auto sizeOf = [](const Frame& frame) { return static_cast<double>(frame.herdSize()); };
    const double usual = std::floor(quantile(frames, sizeOf, 0.5));
    const double early = quantile(frames.first(frames.size() / 10 + 1), sizeOf, 1);
    return &*std::ranges::find_if(
        frames, [&](const Frame& frame) { return sizeOf(frame) >= std::clamp(early, 0.75 * usual, usual); });
}

/// A picture does not tell the head from the tail, so then a body is taken to face as the herd goes.
std::vector<Vec2> axesIn(const Tracks& data, const Frame& frame, std::span<const Vec2> velocities) {
    if (data.body.empty()) return {};
    std::vector<Vec2> axes;
    Vec2 doubled;
    Vec2 course;
    for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
        const Vec2 axis = axes.emplace_back(direction(toRadians(data.body[row].bearing)));
        if (isFinite(axis)) doubled += axis.x * axis + axis.y * leftOf(axis);
        if (isFinite(velocities[row])) course += velocities[row];
    }
    Vec2 forward = direction(angleBetween({1, 0}, doubled) / 2);
    if (dot(forward, course) < 0) forward = -forward;
    for (std::size_t i = 0; i < axes.size(); ++i)
        if (!data.body[frame.begin + i].faces && dot(axes[i], forward) < 0) axes[i] = -axes[i];
    return axes;
}

void addDogs(const Tracks& data, const Frame& first, const std::vector<Vec2>& velocities, std::vector<std::string>& ids,
             Start& start) {
    const Clip& clip = data.clips[first.clip];
    const double startTime = first.time;
    std::map<std::uint32_t, DogPath> paths;
    for (const Frame& frame : data.framesOf(clip)) {
        for (std::size_t row = frame.herdEnd; row < frame.end; ++row) {
            if (data.roleOf(row) != Role::dog) continue;
            DogPath& path = paths[data.animal[row]];
            if (!path.times.empty() && path.times.back() == frame.time - startTime) continue;
            // Unwrapped, so that a path across a periodic edge is interpolated the short way.
            const Vec2 last = path.positions.empty() ? data.position[row] : path.positions.back();
            path.times.push_back(frame.time - startTime);
            path.positions.push_back(last + shortest(data.position[row] - last, data.period));
        }
    }
    for (auto& [animal, path] : paths) {
        ids.push_back(data.animals[animal].id.empty() ? "dog" : data.animals[animal].id);
        start.dogs.push_back(path.at(0));
        const auto row = data.findRow(first, animal);
        start.dogVelocities.push_back(row && isFinite(velocities[*row]) ? velocities[*row] : Vec2{});
        start.recordedDogs.push_back(std::move(path));
    }
}

Start relativeTo(Vec2 centre, Start start) {
    start.origin = centre;
    if (start.goal) *start.goal -= centre;
    for (Vec2& position : start.positions) position -= centre;
    for (Vec2& position : start.dogs) position -= centre;
    for (DogPath& path : start.recordedDogs)
        for (Vec2& position : path.positions) position -= centre;
    return start;
}

/// Throws Error if the field has no room for an animal.
void bringInto(const Field& field, bool isMapped, Start& start) {
    // A tracker puts an animal just beyond the wall of an arena now and then, and a collar far beyond a fence.
    const Outline& arena = field.layout().arena;
    for (std::vector<Vec2>* points : {&start.positions, &start.dogs})
        for (Vec2& point : arena.empty() ? std::span<Vec2>() : *points) {
            const auto distanceTo = [&](Vec2 other) { return length(other - point); };
            if (const auto free = field.nearestFree(point); free && distanceTo(*free) < length(field.bounds().size) / 4)
                point = *free;
            else if (isMapped)
                point = field.nearestFree(std::ranges::min(arena, {}, distanceTo)).value_or(point);
        }
    const auto outside = std::ranges::find_if_not(start.positions, [&](Vec2 point) { return field.isFree(point); });
    if (outside != start.positions.end())
        throw Error(fmt::format("The recording has an animal at [{}, {}], where the scenario's field has no room for "
                                "one. {}, or make the field fit the recording.",
                                start.origin.x + outside->x, start.origin.y + outside->y,
                                field.layout().arena.empty() ? "Set field.boundary to open" : "Set field.arena to []"));
}

/// 0 unless the tracks and the field's arena both have a place on Earth.
double shareBeyondTheFence(const Tracks& data, const Scenario& adapted) {
    const auto field = adapted.read<FieldSettings>();
    if (!field.place || !data.units.inFile.place() || field.arena.empty()) return 0;
    const Outline arena = outlineOf(field.arena[0]);
    std::vector<double> beyond;
    for (std::size_t row = 0; row < data.position.size(); row += data.position.size() / 2003 + 1)
        beyond.push_back(encloses(arena, data.position[row]) ? 0 : 1);
    return momentsOf(beyond).mean;
}

} // namespace

LikeData::LikeData(const Tracks& data, const Estimator& estimator, Progress& progress)
    : data_(data), interval_(cadenceOf(data).interval) {
    progress.begin("Measuring the recording");
    const Measurements rows = measureRows(data, estimator, progress);
    estimator_ = rows.estimator;
    // Animals on one spot are a tracker's lost ones, and tell nothing of the spacing.
    spacing_ = quantile(rows.crowding.nearestNeighbour, [](double gap) { return gap > 0 ? gap : missing; }, 0.5);
    speed_ = rows.medianSpeed;
    if (std::ranges::none_of(rows.velocity, isFinite) && data.hasBearings() && spacing_ > 0) {
        speed_ = stillsStride * spacing_ / interval_;
        warnings_.push_back({"speed_assumed", "The recording has no velocities, so the simulated speeds are assumed."});
    }
    if (std::isnan(speed_))
        throw Error("Nothing can be simulated like this recording: its herd never moves, or has none of ids, "
                    "velocities and the bodies' axes.");
    if (const double least = speed_ * std::min(interval_, quickestResponse);
        !data.units.timeInFrames() && spacing_ < least / 2) {
        warnings_.push_back(
            {"herd_too_tight",
             fmt::format("The animals are a median of only {} from their nearest neighbours, which is under half of "
                         "the way that they go in {} s. A model that is not calibrated is given a spacing of {}. Check "
                         "the scale, and whether x and y are the right columns.",
                         data.units.lengthInWords(spacing_, 2), rounded(least / speed_, 2),
                         data.units.lengthInWords(least, 2))});
        spacing_ = least;
    }
    const bool moves = !std::isnan(rows.medianSpeed);
    for (const Clip& clip : data.clips) addClip(clip, rows.velocity, moves);
    if (const std::size_t skipped = data.clips.size() - clips_.size(); skipped > 0)
        warnings_.push_back(
            {"clips_not_simulated", fmt::format("Not simulated: {} with no velocities.", counted(skipped, "clip"))});

    for (const ClipStart& clip : clips_) {
        std::set<std::uint32_t> seen;
        for (const Frame& frame : clip.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) seen.insert(data.animal[row]);
        if (seen.size() <= clip.herdIds.size()) continue;
        warnings_.push_back(
            {"herd_turns_over",
             fmt::format("The real herd turns over: a clip has {} ids, but starts with {}. The simulation "
                         "keeps the population that it starts with.",
                         withCommas(seen.size()), counted(clip.herdIds.size(), "animal"))});
        break;
    }
}

void LikeData::addClip(const Clip& clip, const std::vector<Vec2>& velocities, bool moves) {
    const std::span<const Frame> all = data_.framesOf(clip);
    const auto moving = std::ranges::find_if(all, [&](const Frame& frame) {
        return !moves || std::ranges::any_of(std::span(velocities).subspan(frame.begin, frame.herdSize()), isFinite);
    });
    if (moving == all.end()) return;
    const Frame* first = firstWithTheHerd({moving, all.end()});
    ClipStart& added =
        clips_.emplace_back(ClipStart{.clip = &clip, .frames = {first, all.data() + all.size()}, .time = first->time});
    added.start.axes = axesIn(data_, *first, velocities);
    for (std::size_t row = first->begin; row < first->herdEnd; ++row) {
        // Some trackers write a zero for the first velocity, which would leave the animal without a heading.
        const auto next = added.frames.size() > 1 ? data_.findRow(added.frames[1], data_.animal[row]) : std::nullopt;
        const Vec2 velocity = length(velocities[row]) > 0 || !next ? velocities[row] : velocities[*next];
        added.start.positions.push_back(data_.position[row]);
        added.start.velocities.push_back(isFinite(velocity) ? velocity : Vec2{});
        added.herdIds.push_back(data_.animals[data_.animal[row]].id);
    }
    const std::vector<std::string> numbers = numberedIds(added.herdIds.size(), data_.hasIdentities ? "unnamed " : "");
    for (std::size_t i = 0; i < numbers.size(); ++i)
        if (added.herdIds[i].empty()) added.herdIds[i] = numbers[i];
    addDogs(data_, *first, velocities, added.dogIds, added.start);
    const auto last =
        std::ranges::find_if(all.rbegin(), all.rend(), [](const Frame& frame) { return frame.herdSize() > 0; });
    if (!added.dogIds.empty()) added.start.goal = centroidOf(data_.herdOf(*last), data_.period);
}

std::optional<LikeData> LikeData::onlyAt(const Tracks& part) const {
    LikeData narrowed = *this;
    for (ClipStart& clip : narrowed.clips_) {
        const Clip* own = sameClipIn(part, data_, *clip.clip);
        const auto wanted = own != nullptr ? part.framesOf(*own) : std::span<const Frame>();
        clip.frames = wanted.empty()
                          ? wanted
                          : std::span(std::ranges::lower_bound(clip.frames, wanted.front().number, {}, &Frame::number),
                                      std::ranges::upper_bound(clip.frames, wanted.back().number, {}, &Frame::number));
    }
    std::erase_if(narrowed.clips_, [](const ClipStart& clip) { return clip.frames.empty(); });
    return narrowed.clips_.empty() ? std::nullopt : std::optional(narrowed);
}

bool LikeData::wasFittedInOtherUnits(const Scenario& scenario) const {
    const Units own = scenario.read<RunSettings>().units();
    return scenario.read<HerdSettings>().calibrated &&
           (own.time != data_.units.time ||
            (own.length != data_.units.length && data_.units.length != unknownLengthUnit));
}

Scenario LikeData::adapt(Scenario scenario) const {
    if (wasFittedInOtherUnits(scenario)) {
        scenario.set("herd.calibrated", false);
        scenario.fieldGiven = scenario.fieldGiven && scenario.read<RunSettings>().lengthUnit == data_.units.length;
    }
    std::size_t dogs = 0;
    for (const ClipStart& clip : clips_) dogs = std::max(dogs, clip.dogIds.size());
    if (!scenario.fieldGiven) {
        scenario.unset("field.");
        const bool periodic = data_.period.x > 0 && data_.period.y > 0;
        if (periodic)
            scenario.write(
                FieldSettings{.boundary = Boundary::periodic, .width = data_.period.x, .height = data_.period.y});
        else
            scenario.write(FieldSettings{.boundary = Boundary::open});
    }
    scenario = onTheGroundOf(data_.units, std::move(scenario));
    if (const double share = shareBeyondTheFence(data_, scenario); share > 0.5)
        throw Error(fmt::format("{} % of the recorded positions lie outside the field's boundary, so it is not theirs. "
                                "Open the outline of the right field.",
                                rounded(100 * share, 2)));
    for (const char* key : {"herd.positions", "dogs.positions"}) scenario.unset(key);
    // Nobody plays in such a run, and a dog that only replays needs its path.
    if (scenario.strategy().playedByHand || scenario.strategy().followsRecording)
        scenario.set("dogs.recorded", "replay");
    if (scenario.read<DogSettings>().recorded == RecordedDogs::replay) scenario.set("dogs.strategy", "replay");
    scenario.assign(
        {{"dogs.count", static_cast<std::int64_t>(dogs)},
         {"herd.count", lowerMedian(valuesOf(
                            clips_, [](const ClipStart& clip) { return static_cast<double>(clip.herdIds.size()); }))},
         {"goal.kind", "none"},
         {"run.length_unit", data_.units.length},
         {"run.time_unit", data_.units.time}});
    if (scenario.read<HerdSettings>().calibrated) return scenario;

    scenario.assign({{"herd.length_scale", 1.0}, {"herd.speed_scale", 1.0}});
    const HerdTraits own = scenario.traits();
    scenario.assign({{"herd.length_scale", spacing_ > 0 ? spacing_ / own.spacing : 1.0},
                     {"herd.speed_scale", speed_ / (dogs > 0 ? own.drivenSpeed : own.calmSpeed)}});
    return scenario;
}

double LikeData::timeStepOf(const Scenario& scenario) const {
    const HerdTraits traits = scenario.traits();
    // A whole number of steps to a frame, each at most a quarter longer than the model's own.
    return traits.fixedTimeStep ? traits.timeStep : interval_ / std::ceil(interval_ / (1.25 * traits.timeStep));
}

double LikeData::animalStepsOf(const Scenario& scenario) const {
    return static_cast<double>(data_.herdObservations()) * std::max(1.0, interval_ / timeStepOf(scenario));
}

LikeData::ClipRun LikeData::runClip(const Plan& plan, const ClipStart& clip, std::uint64_t seed,
                                    Progress& progress) const {
    const Field& field = plan.field;
    const double dt = plan.dt;
    const auto frames = static_cast<std::size_t>(std::ceil(plan.share * static_cast<double>(clip.frames.size())));
    Start start = relativeTo(field.boundary() == Boundary::open && field.isBare() ? centroidOf(clip.start.positions)
                                                                                  : plan.origin,
                             clip.start);
    bringInto(field, plan.complete.contains("field.place") && data_.units.inFile.place(), start);
    if (plan.replays)
        start.goal.reset();
    else
        start.recordedDogs.clear();
    if (!plan.dogsStartMoving) start.dogVelocities.clear();
    start.seed = seed;
    start.timeStep = dt;
    const double duration = clip.frames[frames - 1].time - clip.time;
    if (duration / dt * static_cast<double>(start.positions.size()) > mostAnimalSteps)
        throw Error(
            fmt::format("Clip {} lasts {} {}, which is {} steps of this model: too many to simulate. Check its times.",
                        inQuotes(clip.clip->name), rounded(duration), data_.units.time, rounded(duration / dt)));

    Simulation simulation(plan.scenario, plan.complete, std::move(start));
    ClipRun run;
    Snapshot before = simulation.snapshot();
    Snapshot after = before;
    for (std::size_t f = plan.every / 2; f < frames; f += plan.every) {
        const Frame& frame = clip.frames[f];
        const double time = frame.time - clip.time;
        const auto steps = static_cast<std::int64_t>(std::ceil(time / dt - 1e-3));
        const bool onAStep = static_cast<double>(steps) - time / dt < 1e-3;
        for (; simulation.steps() < steps; simulation.step()) {
            progress.check();
            if (simulation.steps() == steps - 1 && !onAStep)
                before = after.step == steps - 1 ? after : simulation.snapshot();
        }
        if (after.step != steps) after = simulation.snapshot();
        run.frames.emplace_back(&frame, onAStep ? after : between(before, after, time, field.period()));
    }
    run.outcome = {.steps = simulation.steps(), .time = simulation.time()};
    run.stateHash = simulation.stateHash();
    return run;
}

RunResult LikeData::run(const Scenario& scenario, Progress& progress, const LikeOptions& options) const {
    const Settings complete = scenario.complete();
    const bool thins = options.thinned && estimator_.velocity == VelocitySource::file;
    const bool replays = scenario.read<DogSettings>().recorded == RecordedDogs::replay;
    const Plan plan{scenario,
                    complete,
                    Field(readSettings<FieldSettings>(complete)),
                    scenario.read<FieldSettings>().origin,
                    options.timeStep.value_or(timeStepOf(scenario)),
                    std::min(1.0, options.mostRows / static_cast<double>(data_.herdObservations())),
                    thins ? std::clamp<std::size_t>(data_.frames.size() / (20 * clips_.size()), 1, 7) : 1,
                    replays,
                    !replays || scenario.traits().needsDogVelocity};
    const std::uint64_t seed = options.seed.value_or(scenario.read<RunSettings>().seed);
    std::vector<ClipRun> runs(clips_.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(clips_.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t c = begin; c < end; ++c) {
            runs[c] = runClip(plan, clips_[c], derivedSeed(seed, c), progress);
            progress.advance(++done, clips_.size());
        }
    });

    RunResult result;
    Recorder recorder = recorderFor(scenario);
    Hash hash;
    for (std::size_t c = 0; c < clips_.size(); ++c) {
        const ClipStart& clip = clips_[c];
        const ClipRun run = std::move(runs[c]);
        recorder.beginClip(data_.trials[clip.clip->trial], clip.clip->name, clip.herdIds, clip.dogIds);
        for (const auto& [frame, snapshot] : run.frames) recorder.add(snapshot, frame->number, frame->time);
        result.outcome.steps += run.outcome.steps;
        result.outcome.time += run.outcome.time;
        hash.add<char>(run.stateHash);
    }
    result.tracks = std::move(recorder).finish();
    result.tracks.units.inFile = data_.units.inFile;
    // Without the columns, whoever reads the two tables measures both with one estimator.
    if (data_.velocity.empty()) result.tracks.velocity.clear();
    result.stateHash = hash.hex();
    return result;
}

Warnings LikeData::warningsAbout(const Scenario& given, const Tracks& simulated) const {
    Warnings warnings = warnings_;
    if (wasFittedInOtherUnits(given))
        warnings.push_back(
            {"fitted_in_other_units",
             fmt::format(
                 "The herd was fitted with speeds in {}, and this recording has them in {}. So it is only scaled to "
                 "the "
                 "recording's spacing and speed, like a herd that was never fitted. Fit it again in these units.",
                 given.read<RunSettings>().units().speedLabel(), data_.units.speedLabel())});
    if (const double share = given.given().contains("field.place") ? shareBeyondTheFence(data_, adapt(given)) : 0;
        share > 0.01)
        warnings.push_back(
            {"beyond_the_fence",
             fmt::format("{} % of the recorded positions lie outside the field's boundary. The simulated animals keep "
                         "within it, and start at it if they were recorded outside.",
                         rounded(100 * share, 2))});
    const double real = median(dogDistancesOf(data_));
    if (std::isnan(real)) return warnings;
    const bool replays = adapt(given).read<DogSettings>().recorded == RecordedDogs::replay;
    if (given.read<DogSettings>().recorded == RecordedDogs::replay && given.given().contains("dogs.strategy") &&
        !given.strategy().followsRecording)
        warnings.push_back({"strategy_ignored",
                            fmt::format("The strategy {} is ignored, as the recorded dogs are replayed. Set "
                                        "dogs.recorded to start to have it drive the herd.",
                                        given.strategy().name),
                            "dogs.recorded"});
    if (const double own = median(dogDistancesOf(simulated)); own > 2 * real)
        warnings.push_back(
            {"herd_left_dog",
             fmt::format(
                 "The simulated herd drifts from {}: they are a median of {} apart, against {} in the recording.",
                 replays ? "the replayed dog, which cannot follow it" : "its dog", data_.units.lengthInWords(own, 2),
                 rounded(real, 2)),
             "dogs.recorded"});
    return warnings;
}

std::string LikeData::fingerprint() const {
    Hash hash;
    for (const ClipStart& clip : clips_) {
        hash.add<Vec2>(clip.start.positions);
        hash.add<double>(std::array{clip.frames.front().time, clip.frames.back().time});
    }
    return hash.hex();
}

} // namespace drover
