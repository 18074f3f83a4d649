#include "analysis/learn/learning.h"

#include "analysis/clean/unbroken.h"
#include "analysis/learn/corrections.h"
#include "analysis/learn/examples.h"
#include "analysis/learn/scales.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"

#include <fmt/format.h>

namespace drover {

namespace {

constexpr std::size_t herdLayerWidth = 64;
constexpr std::size_t dogLayerWidth = 32; ///< it has far fewer examples
constexpr std::size_t plausibleHerds = 20;
constexpr double fewestDogDecisions = 20;

/// Gives `scenario` the recording's dog, if that is seen often enough to be learned.
bool addDog(Scenario& scenario, const Examples& examples, const Tracks& tracks, const IntervalTrial& interval,
            std::uint64_t seed, Progress& progress) {
    const TrainingSet set = examples.ofDogs();
    if (set.distinct < fewestDogDecisions) return false;
    progress.begin("Learning the dog");
    const Scales& scales = examples.scales(Role::dog);
    const Perceptron dog = train(set, dogNetworkShape(dogLayerWidth), seed, progress);
    const double dogs = quantile(
        tracks.frames,
        [&](const Frame& frame) {
            return static_cast<double>(
                std::ranges::count_if(std::span(tracks.animal).subspan(frame.herdEnd, frame.end - frame.herdEnd),
                                      [&](std::uint32_t one) { return tracks.animals[one].role == Role::dog; }));
        },
        1);
    scenario.assign({{"dogs.strategy", "network"},
                     {"dogs.count", std::min(dogs, 50.0)},
                     {"goal.kind", "point"},
                     {"goal.radius", std::clamp(toDigits(0.6 * scales.spacing, 2), 0.1, 1000.0)}});
    scenario.assign(
        NetworkSettings::of(dog, scales, interval.time, examples.longestStep(Role::dog)).assignments("dogs"));
    scenario.write(examples.dogSettings());
    scenario.write(limitsOfDogs(tracks, interval.frames, examples.longestStep(Role::dog) / interval.time));
    return true;
}

/// A body and a goal that suit the animals. Bodies that were not measured are to the spacing as a sheep's, and in
/// metres no larger.
void giveSizes(Scenario& scenario, const Tracks& tracks, double spacing, double herdRadius) {
    const HerdSettings sheep;
    const double factor = std::min(spacing / (1.25 * sheep.bodyWidth), tracks.units.inMetres() ? 1 : infinity);
    const double measured = quantile(tracks.body, &BodyShape::length, 0.5);
    const double length = measured > 0 ? measured : factor * sheep.bodyLength;
    const double width =
        std::fmin(quantile(
                      tracks.body, [](const BodyShape& body) { return body.width > 0 ? body.width : missing; }, 0.5),
                  length);
    const Range sizes{0.001, 1e4};
    scenario.assign({{"herd.body_length", sizes.clamp(toDigits(length, 3))},
                     {"herd.body_width",
                      sizes.clamp(toDigits(width < length ? width : sheep.bodyWidth / sheep.bodyLength * length, 3))},
                     {"goal.radius", std::clamp(toDigits(2 * herdRadius, 2), 0.1, 1000.0)}});
}

Scenario bareScenario(const Tracks& tracks, std::uint64_t seed) {
    Scenario made;
    made.name = "learned";
    made.assign({{"run.seed", static_cast<std::int64_t>(seed)},
                 {"run.length_unit", tracks.units.length},
                 {"run.time_unit", tracks.units.time},
                 {"dogs.count", 0.0},
                 {"dogs.recorded", "start"},
                 {"goal.kind", "none"}});
    return made;
}

} // namespace

Learning learnHerd(const Tracks& recorded, const RecordingFaults& faults, const Arena& arena,
                   const LearnSettings& settings, bool regresses, std::uint64_t seed, Progress& progress) {
    const std::optional<Tracks> mended = unbroken(recorded);
    const Tracks& tracks = mended ? *mended : recorded;
    Learning made{bareScenario(tracks, seed), intervalOfRules(tracks, faults.jitter, settings.interval), {}, arena};
    if (regresses) made.found = regressRules(tracks, made.interval, arena, progress);
    const IntervalTrial& interval = made.interval.chosen;
    const FieldSettings field = arena.field(tracks.period);
    const Examples examples(tracks, interval.frames, Decisions(tracks, interval.frames).commonPhase(), faults, field);

    progress.begin("Learning the herd");
    const TrainingSet set = examples.ofHerd();
    const Scales& scales = examples.scales(Role::sheep);
    const Perceptron herd = train(set, herdNetworkShape(scales, herdLayerWidth), seed, progress);
    made.weights = herd.weights().size();
    made.examples = set.distinct;
    for (std::size_t row = 0; row < tracks.position.size() && arena.exists();
         row += tracks.position.size() / 5000 * 2 + 1)
        made.visited.push_back(tracks.position[row]);
    NetworkHerdSettings own = examples.herdSettings();
    own.offsets = {std::vector<double>(herd.shape().width)};
    made.scenario.assign({{"herd.model", "network"}, {"herd.count", own.seenCount}, {"herd.calibrated", true}});
    made.scenario.assign(
        NetworkSettings::of(herd, scales, interval.time, examples.longestStep(Role::sheep)).assignments("herd"));
    made.scenario.write(own);
    made.scenario.write(field);
    made.scenario.fieldGiven = arena.exists();
    giveSizes(made.scenario, tracks, scales.spacing, own.seenRadius);
    addDog(made.scenario, examples, tracks, interval, seed, progress);
    if (settings.adjust)
        made.adjustingRuns =
            correctSpacing(made.scenario, examples.tracks(), interval.frames * cadenceOf(tracks).stride, progress);

    std::vector<Scenario> others;
    for (const std::vector<double>& offsets : plausibleOffsets(set, herd, plausibleHerds, seed))
        others.emplace_back(made.scenario).set("herd.offsets", Rows{offsets});
    made.scenario = withPlausibleHerds(made.scenario, others);
    if (!interval.isResolved())
        made.warnings.push_back({"interval_unresolved",
                                 "Over this interval much of a change of velocity is jitter, interpolation or "
                                 "smoothing, so the rules may describe the tracking more than the animals.",
                                 "learn.interval"});
    if (settings.adjust && made.adjustingRuns == 0)
        made.warnings.push_back({"not_adjusted", "The tracks are too short to check the herd by simulating, so it may "
                                                 "be much faster, slower or looser than the real one. Trust the "
                                                 "curves, but not the scenario."});
    return made;
}

std::optional<Scenario> learnDog(const Tracks& recorded, const RecordingFaults& faults, std::uint64_t seed,
                                 Progress& progress) {
    const std::optional<Tracks> mended = unbroken(recorded);
    const Tracks& tracks = mended ? *mended : recorded;
    const IntervalTrial interval = chooseInterval(tracks, faults.jitter, {}).chosen;
    const Examples examples(tracks, interval.frames, Decisions(tracks, interval.frames).commonPhase(), faults, {});
    Scenario made = bareScenario(tracks, seed);
    return addDog(made, examples, tracks, interval, seed, progress) ? std::optional(made) : std::nullopt;
}

} // namespace drover
