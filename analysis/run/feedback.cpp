#include "analysis/run/feedback.h"

#include "analysis/law/forms.h"
#include "analysis/law/sentences.h"
#include "analysis/run/law_input.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::uint64_t pairsOfRuns = 5;

/// The law of one run of a small herd varies by more than is tolerated. A noise that was fitted over many seeds is
/// therefore judged over many.
void averageOverSeeds(Feedback& feedback, const Scenario& scenario, const Probe& probe, Progress& progress) {
    constexpr std::size_t runs = 30;
    progress.begin("Running with other seeds");
    std::vector<std::array<double, 2>> excesses(runs, {missing, missing});
    forEachTask(runs, [&](std::size_t index) {
        Scenario other = scenario;
        auto run = other.read<RunSettings>();
        run.seed = static_cast<std::int64_t>(derivedSeed(static_cast<std::uint64_t>(run.seed), 2000 + index));
        other.write(run);
        progress.check();
        Progress unwatched;
        if (const auto reading = probe.runAndRead(other, unwatched))
            excesses[index] = reading->excessOver(feedback.target);
    });
    const auto meanAt = [&](std::size_t end) {
        return std::abs(momentsOf(valuesOf(excesses, [end](const auto& excess) { return excess[end]; })).mean);
    };
    feedback.otherRuns = runs;
    feedback.meanGap = std::max(meanAt(0), meanAt(1));
}

void compareWithConstantNoise(Feedback& feedback, Scenario scenario, const Probe& probe, Progress& progress) {
    feedback.constantInput = feedback.inputAt(feedback.achieved->fit.medianDensity);
    feedback.constantNoise = probe.runAndRead(withConstantNoise(scenario, feedback.constantInput), progress);
    if (!feedback.constantNoise || feedback.input.line.slope == 0) return;
    // The input was matched on the scenario's own seed, so the pairs have others.
    auto run = scenario.read<RunSettings>();
    const auto seed = static_cast<std::uint64_t>(run.seed);
    std::vector<double> differences;
    for (std::uint64_t pair = 1; pair <= pairsOfRuns; ++pair) {
        progress.begin(fmt::format("Running with and without the law, pair {} of {}", pair, pairsOfRuns));
        run.seed = static_cast<std::int64_t>(derivedSeed(seed, 1000 + pair));
        scenario.write(run);
        std::optional<Reading> with;
        std::optional<Reading> without;
        parallelDo(
            {[&] { with = probe.runAndRead(scenario, progress); },
             [&] { without = probe.runAndRead(withConstantNoise(scenario, feedback.constantInput), progress); }});
        if (with && without) differences.push_back(with->fit.line.slope - without->fit.line.slope);
    }
    feedback.addedSlope = estimateOf(differences);
    const double span = feedback.achieved->anchors[1] - feedback.achieved->anchors[0];
    feedback.addedChange = {span * feedback.addedSlope.value, span * feedback.addedSlope.margin};
}

std::string whyRelative(const DensityLaw& law, const Units& units) {
    if (law.fit == LawFit::cells) return "no animal can sense a cell's occupancy";
    if (law.lengthUnit.value_or(units.length) != units.length) return "its unit of length is not the simulation's";
    return "its median density and the simulation's differ by more than a factor of 3";
}

std::string whyMissed(const Feedback& feedback, const Reading& achieved) {
    const auto excess = achieved.excessOver(feedback.target);
    const std::size_t worst = std::abs(excess[0]) > std::abs(excess[1]) ? 0 : 1;
    const std::string where =
        fmt::format("{}° at {} density", rounded(std::abs(excess[worst]), 2), worst == 0 ? "low" : "high");
    return fmt::format("The simulation misses the target by {}. This is the nearest result that was found.", where);
}

} // namespace

std::string Feedback::sentence() const {
    std::string text = fmt::format("The target is {}, and the input noise is {}.", formulaOf(target), formulaOf(input));
    if (achieved && std::min(inputAt(achieved->anchors[0]), inputAt(achieved->anchors[1])) < 0)
        text += " Where that is below zero, it turns the animals towards the herd's heading.";
    if (achieved) {
        const double gap = achieved->largestGapTo(target);
        const char* finding =
            gap <= toleratedLawGap ? "follows the law" : "follows the law on average, though its runs differ";
        text.insert(0, fmt::format("The simulated herd {}. ", misses() ? "misses the law" : finding));
        text +=
            fmt::format(fmt::runtime(gap <= toleratedLawGap ? " The simulation achieved {}, which is within {}° of "
                                                              "the target at its 10th and 90th percentiles of density."
                                                            : " The simulation gave {}, which misses the target by up "
                                                              "to {}° at its 10th and 90th percentiles of density."),
                        formulaOf(achieved->curveLike(target)), rounded(gap, 2));
        if (!std::isnan(meanGap))
            text += fmt::format(" The mean of {} other runs lies {}° from the target.", otherRuns, rounded(meanGap, 2));
    }
    if (constantNoise && input.line.slope != 0)
        text += fmt::format(" With a constant {}° of noise it gives {}.", rounded(constantInput, 2),
                            formulaOf(constantNoise->fit.line));
    if (!std::isnan(addedChange.margin))
        text += fmt::format(" Over {} pairs of runs with and without it, the law {} the slope by {}, which is {}° from "
                            "the loose to the dense animals.",
                            pairsOfRuns,
                            addedSlope.interval().contains(0) ? "made no clear difference: it changed" : "changed",
                            addedSlope.text(2), rounded(addedChange.value, 2));
    return text;
}

Feedback assessLaw(const Scenario& scenario, const Tracks& tracks, const Probe& probe, Progress& progress) {
    const auto use = scenario.read<LawUse>();
    const DensityLaw law = readLaw(scenario.given());
    progress.begin("Measuring the simulation");
    Feedback feedback{.mode = use.mode,
                      .units = scenario.read<RunSettings>().units(),
                      .densityRatio = use.densityRatio,
                      .target = targetOf(scenario),
                      .input = use.input().value_or(SpreadCurve()),
                      .orders = use.inputOrders.value_or(false),
                      .achieved =
                          tracks.frames.empty() ? probe.runAndRead(scenario, progress) : probe.read(tracks, progress)};
    Warnings& warnings = feedback.warnings;
    if (use.densityRatio)
        warnings.push_back(
            {"relative_density",
             fmt::format("The law is applied by relative density, each side's over its own median, because {}.",
                         whyRelative(law, feedback.units))});
    if (law.correlationTime && law.timeUnit.value_or(feedback.units.time) != feedback.units.time)
        warnings.push_back(
            {"correlation_time_replaced",
             fmt::format("The law's correlation time is in another unit than the simulation's, so {} {} is used.",
                         usualCorrelationTime(feedback.units), feedback.units.time),
             "law.correlation_time"});
    if (!feedback.achieved) {
        warnings.push_back(
            {"law_not_measured", "The simulation gives too few samples to measure what the law achieved."});
        return feedback;
    }
    for (const double density : feedback.achieved->anchors) {
        const double asked = feedback.target.asked(density);
        if (asked == feedback.target.at(density)) continue;
        warnings.push_back(
            {"law_out_of_range",
             fmt::format("At a density of {} the law asks for {}°, but a spread lies between 0° and 180°. "
                         "The nearer end is used.",
                         rounded(density, 2), rounded(asked))});
        break;
    }
    if (feedback.misses() && keepsInput(scenario)) averageOverSeeds(feedback, scenario, probe, progress);
    if (use.mode == LawMode::matched && feedback.misses())
        warnings.push_back(
            {"law_missed",
             keepsInput(scenario)
                 ? fmt::format("This herd misses the law by {}° on average. It was fitted to show the law as in its "
                               "recording, and other dogs or another field can change that.",
                               rounded(feedback.meanGap, 2))
                 : whyMissed(feedback, *feedback.achieved)});
    progress.begin("Running with constant noise");
    compareWithConstantNoise(feedback, scenario, probe, progress);
    return feedback;
}

} // namespace drover
