#include "analysis/calibrate/likeness.h"

#include "analysis/compare/pictures.h"
#include "analysis/compare/windows.h"
#include "analysis/run/pieces.h"
#include "core/base/parallel.h"
#include "core/base/registry.h"

namespace drover {
namespace {

/// A misfit of this size is one that a user would notice. The posterior takes 0.1 for such a one.
constexpr double noticeable = 0.1;

struct ClipView {
    const Target& target;
    const MeasuredRun& run;
    std::optional<Fit> law;
    std::vector<Window> pictures;
    std::vector<Window> windows;

    double spreadAt(std::size_t anchor) const { return law ? law->line.at(target.anchors()[anchor]) : missing; }
    double densityAt(double share) const { return quantile(run.rows.crowding.density, share); }
    double quantileOf(const char* measure, double share) const {
        return quantile(run.valuesOf(entryNamed(measureEntries(), measure, "measure")), share);
    }
};

double meanOf(std::span<const Window> windows, const char* feature) {
    return momentsOf(valuesOf(windows, [&](const Window& one) { return one[feature]; })).mean;
}

struct ClipSummary {
    const char* name;
    const char* label;
    Unit unit;
    double tolerance; ///< a difference that is noticeable; of the logarithm, unless it is an angle or an order
    bool isRatio;
    double (*of)(const ClipView&);

    double gapBetween(double real, double simulated) const {
        return (isRatio ? std::log(simulated / real) : simulated - real) / tolerance;
    }
};

/// The medians and the law matter most. The tails of a distribution are known less well, and so are given more room.
const std::vector<ClipSummary>& clipSummaries() {
    const Unit density{"", {.length = -2}};
    static const std::vector<ClipSummary> all{
        {"loose_spread", "Spread in loose places", units::degree, 1.5, false,
         [](const ClipView& s) { return s.spreadAt(0); }},
        {"dense_spread", "Spread in dense places", units::degree, 1.5, false,
         [](const ClipView& s) { return s.spreadAt(1); }},
        {"spacing", "Median spacing", units::metre, 0.05, true,
         [](const ClipView& s) { return s.quantileOf("nearest_neighbour", 0.5); }},
        {"loose_spacing", "Spacing of the loosest tenth", units::metre, 0.3, true,
         [](const ClipView& s) { return s.quantileOf("nearest_neighbour", 0.9); }},
        {"low_density", "Density of the loosest tenth", density, 0.6, true,
         [](const ClipView& s) { return s.densityAt(0.1); }},
        {"density", "Median density", density, 0.1, true, [](const ClipView& s) { return s.densityAt(0.5); }},
        {"high_density", "Density of the densest tenth", density, 0.15, true,
         [](const ClipView& s) { return s.densityAt(0.9); }},
        {"cohesion", "Median cohesion", units::metre, 0.1, true,
         [](const ClipView& s) { return s.quantileOf("cohesion", 0.5); }},
        {"speed", "Median speed", units::metrePerSecond, 0.1, true,
         [](const ClipView& s) { return s.quantileOf("speed", 0.5); }},
        {"high_speed", "Speed of the fastest tenth", units::metrePerSecond, 0.25, true,
         [](const ClipView& s) { return s.quantileOf("speed", 0.9); }},
        {"polarization",
         "Median polarization",
         {},
         0.1,
         false,
         [](const ClipView& s) { return s.quantileOf("polarization", 0.5); }},
        {"neighbour_order",
         "Order with the nearest body",
         {},
         0.07,
         false,
         [](const ClipView& s) { return meanOf(s.pictures, "neighbour_order"); }},
        {"in_file",
         "Standing in file",
         {},
         0.15,
         false,
         [](const ClipView& s) { return meanOf(s.pictures, "in_file"); }},
        {"axis_turning", "Turn of an axis", units::degree, 0.25, true,
         [](const ClipView& s) { return meanOf(s.windows, "axis_turning"); }},
        {"walks_along", "Walking along the axis", {}, 0.15, false, [](const ClipView& s) {
             return meanOf(s.windows, "walks_along");
         }}};
    return all;
}

std::vector<double> summariesOf(const Target& target, const MeasuredRun& run) {
    constexpr std::size_t thinnedSamples = 12; // enough for a mean, and quick beside the simulation
    const double interval = static_cast<double>(framesInHalfASecond(run.tracks)) * cadenceOf(run.tracks).interval;
    ClipView shown{target, run, run.law(target.measured().analysis->options)};
    if (run.tracks.hasBearings() && target.measured().tracks().hasBearings()) {
        const auto stride = static_cast<std::size_t>(playingStarts(run.tracks).back() / interval) / thinnedSamples + 2;
        shown.pictures = picturesOf(run.tracks, thinnedSamples);
        shown.windows = windowsOf(run.tracks, {interval, 2, stride});
    }
    return valuesOf(clipSummaries(), [&](const ClipSummary& one) { return one.of(shown); });
}

std::vector<double> summariesOf(const Target& target, Tracks tracks) {
    Progress unwatched;
    MeasuredRun run{std::move(tracks)};
    run.rows = measureRows(run.tracks, target.like().estimator(), unwatched);
    run.frames = measureFrames(run.tracks, run.rows, unwatched);
    return summariesOf(target, run);
}

/// Of the summaries that the recording has. A large one is compressed, so that it does not decide the fit.
Misfits misfitsBetween(std::span<const double> real, std::span<const double> simulated) {
    constexpr double ofNoValue = 30;
    Misfits misfits;
    for (std::size_t s = 0; s < real.size(); ++s) {
        const ClipSummary& about = clipSummaries()[s];
        if (!std::isfinite(about.isRatio ? std::log(real[s]) : real[s])) continue;
        const double gap = about.gapBetween(real[s], simulated[s]);
        const double compressedFrom = about.isRatio ? 5 : 20; // an angle or an order is bounded anyway
        misfits.push_back(noticeable * compressedFrom *
                          std::asinh((std::isfinite(gap) ? gap : ofNoValue) / compressedFrom));
    }
    return misfits;
}

} // namespace

Objective likenessObjective(const Target& target) {
    const std::vector<double> real = summariesOf(target, target.measured().tracks());
    const auto misfits = [&target, real](const Scenario& scenario, std::uint64_t seed) {
        return misfitsBetween(real, summariesOf(target, target.runOf(scenario, seed, false)));
    };
    // The seeds differ as another clip of this herd would, so there is no jackknife.
    return {{}, misfits, [] { return std::vector<Misfits>(); }, std::isfinite(real[0] + real[1])};
}

std::vector<Likeness> likenessOf(const Target& target, const Scenario& scenario, std::uint64_t seed,
                                 std::size_t seeds) {
    std::vector<std::vector<double>> runs(seeds);
    forEachTask(seeds, [&](std::size_t r) {
        runs[r] = summariesOf(target, target.runOf(scenario, derivedSeed(seed, r), false));
    });
    const std::vector<double> real = summariesOf(target, target.measured().tracks());
    std::vector<Likeness> all;
    for (std::size_t s = 0; s < real.size(); ++s) {
        const ClipSummary& about = clipSummaries()[s];
        if (std::isnan(real[s])) continue;
        const double mean = momentsOf(valuesOf(runs, [s](const std::vector<double>& run) { return run[s]; })).mean;
        all.push_back({about.name, about.label, WindowFeature{.unit = about.unit}.unitIn(target.measured().units()),
                       real[s], mean, std::fmax(0, std::abs(about.gapBetween(real[s], mean)))});
    }
    return all;
}

} // namespace drover
