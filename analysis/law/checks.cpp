#include "analysis/law/checks.h"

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
    return fit ? Estimate{fit->line.slope, fit->slopeInterval ? fit->slopeInterval->size() / 2 : missing} : Estimate();
}

std::vector<Sensitivity> sensitivitiesOf(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    std::vector<Sensitivity> all{{"slow_share", {0, 0.2, 0.5, 1, 1.5}}};
    if (const double dt = cadenceOf(tracks).interval; tracks.hasIdentities && !tracks.units.timeInFrames())
        all.push_back({"window", {2 * dt, 4 * dt, 8 * dt, 16 * dt}});
    if (analysis.rows.ofBodies()) all.clear(); // a body needs no speed
    if (analysis.rows.estimator.density == DensityKind::nearest && tracks.density.empty()) {
        all.push_back({"neighbours", {2, 3, 5, 8, 12}});
        std::erase_if(all.back().values, [&](double k) { return k >= static_cast<double>(tracks.herdAnimals()); });
    }
    for (Sensitivity& one : all) {
        progress.begin("Checking the law against analysis." + one.key);
        one.slopes.resize(one.values.size());
        parallelFor(one.values.size(), tracks.position.size() > mostCheckedByDefault ? SIZE_MAX : 1,
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t i = begin; i < end; ++i) {
                            Estimator estimator = analysis.rows.estimator;
                            if (one.key == "slow_share") estimator.slowShare = one.values[i];
                            if (one.key == "neighbours") estimator.neighbours = static_cast<int>(one.values[i]);
                            if (one.key == "window") {
                                estimator.velocity = VelocitySource::positions;
                                estimator.window = one.values[i];
                            }
                            one.slopes[i] = slopeWith(tracks, analysis, estimator, progress);
                        }
                    });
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

int sideOfZero(const Estimate& slope) {
    return (slope.interval().low > 0 ? 1 : 0) - (slope.interval().high < 0 ? 1 : 0);
}

} // namespace

bool checksAreWanted(const Tracks& tracks, const Analysis& analysis) {
    return analysis.law && analysis.options.checks != Checks::never &&
           (analysis.options.checks == Checks::always || tracks.herdObservations() <= mostCheckedByDefault);
}

LawChecks checkLaw(const Tracks& tracks, const Analysis& analysis, Progress& progress) {
    progress.begin("Checking the law");
    return {nullBandOf(tracks, analysis, progress), slopesHeldFixed(tracks, analysis, progress),
            sensitivitiesOf(tracks, analysis, progress), spreadBySpeedOf(analysis.rows)};
}

std::string LawChecks::sentence(const Analysis& analysis) const {
    const Fit& law = *analysis.law;
    std::string text = "Without ids there is no null band.";
    if (null) {
        const bool within = null->slopes.contains(law.line.slope);
        text = fmt::format(
            "The slope of {} lies {} the {} to {} that each animal's angles give when shifted in time (p = {}).",
            rounded(law.line.slope), within ? "within" : "outside", rounded(null->slopes.low),
            rounded(null->slopes.high), rounded(null->p, 2));
        if (within && !null->slopes.contains(0))
            text += " So it comes from differences between animals or clips, not from change within them.";
        if (within && null->slopes.contains(0) && law.verdict.value_or(Verdict::none) != Verdict::none)
            text += " So chance could explain it, despite the verdict.";
        if (!within && law.verdict == Verdict::none)
            text +=
                " That band is narrower than the verdict's interval, which also allows for differences between trials.";
    }
    std::vector<std::string> names;
    for (const HeldSlope& one : held) {
        if (one.held == "speed") names.push_back(one.held);
        if (one.held == "edge") names.emplace_back("distance to the herd's edge");
        if (one.held == "dog") names.emplace_back("distance to the dog");
    }
    const std::string fixed = joined(names, " and ");
    text += std::isnan(held.back().slope.value)
                ? fmt::format(" There are too few samples to hold {} fixed.", fixed)
                : fmt::format(" With {} held fixed it is {}.", fixed, held.back().slope.text());
    const int side = sideOfZero({law.line.slope, law.slopeInterval ? law.slopeInterval->size() / 2 : missing});
    std::vector<std::string> fragile;
    for (const Sensitivity& one : sensitivities)
        if (std::ranges::any_of(one.slopes, [&](const Estimate& slope) {
                return !std::isnan(slope.margin) && sideOfZero(slope) != side;
            }))
            fragile.push_back("analysis." + one.key);
    text += fragile.empty() ? " The verdict holds at every setting that was tried."
                            : fmt::format(" The verdict changes with {}.", joined(fragile));
    if (spreadBySpeed.empty()) return text;
    return text + fmt::format(" The slowest samples spread by {}° and the fastest by {}°.",
                              rounded(spreadBySpeed.front().y, 2), rounded(spreadBySpeed.back().y, 2));
}

} // namespace drover
