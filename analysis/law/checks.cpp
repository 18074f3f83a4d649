#include "analysis/law/checks.h"

#include "analysis/law/checked_part.h"
#include "analysis/law/density_bins.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

Estimate slopeWith(const Tracks& tracks, const Analysis& analysis, const Estimator& estimator, Progress& progress) {
    Measurements rows{.estimator = estimator, .selection = analysis.rows.selection, .bearing = analysis.rows.bearing};
    const Estimator& usual = analysis.rows.estimator;
    const bool sameVelocity = estimator.velocity == usual.velocity && estimator.window == usual.window;
    rows.velocity = sameVelocity ? analysis.rows.velocity : velocitiesOf(tracks, estimator, progress);
    const bool sameCrowd =
        estimator.neighbours == usual.neighbours && (sameVelocity || usual.reference != Reference::neighbours);
    rows.crowding = sameCrowd ? analysis.rows.crowding : crowdingOf(tracks, estimator, rows.pointing(), progress);
    takeSamples(tracks, rows, progress);
    const JackknifeUnits units = jackknifeUnits(tracks, rows.samples);
    const std::optional<Fit> fit =
        fitLocalLaw({.rows = rows,
                     .units = units,
                     .bins = static_cast<std::size_t>(analysis.options.bins),
                     .fewestSamples = static_cast<std::size_t>(analysis.options.fewestSamples)});
    return fit ? fit->slope() : Estimate();
}

std::vector<Sensitivity> sensitivitiesOf(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    std::vector<Sensitivity> all;
    const auto vary = [&](const char* key, std::vector<double> values, void (*set)(Estimator&, double)) {
        progress.begin("Checking the law at other settings");
        std::vector<Estimate> slopes(values.size());
        parallelFor(values.size(), tracks.position.size() > mostCheckedWhole ? SIZE_MAX : 1,
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t i = begin; i < end; ++i) {
                            Estimator estimator = analysis.rows.estimator;
                            set(estimator, values[i]);
                            slopes[i] = slopeWith(tracks, analysis, estimator, progress);
                        }
                    });
        all.push_back({key, std::move(values), std::move(slopes)});
    };
    if (!analysis.rows.ofBodies()) { // a body needs no speed
        vary("slow_share", {0, 0.2, 0.5, 1, 1.5}, [](Estimator& one, double share) { one.slowShare = share; });
        if (const double dt = cadenceOf(tracks).interval; tracks.hasIdentities && !tracks.units.timeInFrames())
            vary("window", {2 * dt, 4 * dt, 8 * dt, 16 * dt}, [](Estimator& one, double window) {
                one.velocity = VelocitySource::positions;
                one.window = window;
            });
    }
    if (analysis.rows.estimator.density == DensityKind::nearest && tracks.density.empty()) {
        std::vector<double> counts{2, 3, 5, 8, 12};
        std::erase_if(counts, [&](double k) { return k >= static_cast<double>(tracks.herdAnimals()); });
        vary("neighbours", counts, [](Estimator& one, double k) { one.neighbours = static_cast<int>(k); });
    }
    return all;
}

std::vector<Vec2> spreadBySpeedOf(const Measurements& rows) {
    std::vector<Sample> moving;
    if (rows.ofBodies())
        std::ranges::copy_if(rows.samples, std::back_inserter(moving),
                             [](const Sample& one) { return one.speed >= 0; });
    const std::vector<Sample>& samples = rows.ofBodies() ? moving : rows.samples;
    const EqualBins bins =
        EqualBins::of(valuesOf(samples, &Sample::speed), std::clamp<std::size_t>(samples.size() / 100, 2, 20));
    std::vector<AngleSums> sums(bins.tops.size());
    for (const Sample& sample : samples) sums[bins.binOf(sample.speed)] += sample.sums();
    std::vector<Vec2> points(sums.size());
    for (std::size_t bin = 0; bin < sums.size(); ++bin)
        points[bin] = {bins.medians[bin], sums[bin].spread(rows.estimator.isAxial())};
    return points;
}

std::string nullBandSentence(const NullBand& null, double slope) {
    const char* dealt = null.ofPictures ? "the angles give when shuffled within each picture"
                                        : "each animal's angles give when shifted in time";
    if (null.lacksPower)
        return fmt::format("The slope comes from differences between {}, so what {} cannot test it.",
                           null.ofPictures ? "pictures" : "animals or clips", dealt);
    return fmt::format("The slope of {} lies {} the {} to {} that {} (p = {}).", rounded(slope),
                       null.slopes.contains(slope) ? "within" : "outside", rounded(null.slopes.low),
                       rounded(null.slopes.high), dealt, rounded(null.p, 2));
}

int sideOfZero(const Estimate& slope) {
    return (slope.interval().low > 0 ? 1 : 0) - (slope.interval().high < 0 ? 1 : 0);
}

/// Whether the `other` points the opposite way, and leaves no room for the `slope`.
bool reverses(const Estimate& other, const Estimate& slope) {
    return other.value * slope.value < 0 && std::abs(other.value - slope.value) > other.margin;
}

} // namespace

LawChecks checkLaw(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    progress.begin("Checking the law");
    const CheckedPart sample(tracks, analysis, progress);
    const Tracks& checked = sample.analysis().law ? sample.tracks() : tracks;
    const Analysis& own = sample.analysis().law ? sample.analysis() : analysis;
    LawChecks checks{.slope = own.law->slope(), .sampled = &checked == &tracks ? 0 : checked.herdObservations()};
    parallelDo({[&] { checks.held = slopesHeldFixed(checked, own, progress); },
                [&] { checks.spreadBySpeed = spreadBySpeedOf(own.rows); },
                [&] { checks.null = nullBandOf(checked, own, progress); }});
    checks.sensitivities = sensitivitiesOf(checked, own, progress);
    return checks;
}

std::vector<std::string> LawChecks::disagreements(const Analysis& analysis) const {
    const auto differs = [&](const Estimate& other) {
        return !std::isnan(other.margin) && sideOfZero(other) != sideOfZero(slope);
    };
    std::vector<std::string> all;
    if (sideOfZero(slope) != sideOfZero(analysis.law->slope()))
        all.push_back(fmt::format("In the sample that was checked, the slope is {}.", slope.text()));
    for (const HeldSlope& one : held)
        if (differs(one.slope) || reverses(one.slope, slope))
            all.push_back(fmt::format("With {} held fixed, the slope is {}.", one.inWords, one.slope.text()));
    for (const Sensitivity& one : sensitivities)
        if (const auto other = std::ranges::find_if(one.slopes, differs); other != one.slopes.end())
            all.push_back(fmt::format("The verdict changes with analysis.{}: at {}, the slope is {}.", one.key,
                                      rounded(one.values[other - one.slopes.begin()]), other->text()));
    if (!null.lacksPower && null.slopes.contains(slope.value) == (sideOfZero(slope) != 0))
        all.emplace_back(sideOfZero(slope) != 0 ? "Chance alone can give such a slope."
                                                : "The slope is steeper than chance gives, but that test does not "
                                                  "allow for differences between trials as the verdict does.");
    return all;
}

std::string LawChecks::sentence(const Analysis& analysis) const {
    const std::vector<std::string> against = disagreements(analysis);
    std::string text =
        against.empty()
            ? "The slope leads to the same finding at every setting that was tried."
            : fmt::format("{} with the verdict. {}",
                          against.size() == 1 ? "One check disagrees" : counted(against.size(), "check") + " disagree",
                          joined(against, " "));
    if (sampled > 0) text += fmt::format(" The checks ran on a sample of {}.", counted(sampled, "observation"));
    text += " " + nullBandSentence(null, slope.value);
    if (const HeldSlope& all = held.back();
        !std::isnan(all.slope.value) && sideOfZero(all.slope) == sideOfZero(slope) && !reverses(all.slope, slope))
        text += fmt::format(" With {} held fixed it is {}.", all.inWords, all.slope.text());
    if (spreadBySpeed.empty()) return text;
    return text + fmt::format(" The slowest samples spread by {}° and the fastest by {}°.",
                              rounded(spreadBySpeed.front().y, 2), rounded(spreadBySpeed.back().y, 2));
}

} // namespace drover
