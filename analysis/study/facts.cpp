#include "analysis/study/facts.h"

#include "analysis/law/sentences.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

std::string companyOf(const Tracks& tracks) {
    std::string text =
        counted(tracks.herdAnimals(), "herd animal") + (tracks.hasIdentities ? "" : " at most, without ids");
    if (const std::size_t atOnce = mostAtOnce(tracks); atOnce < tracks.herdAnimals())
        text += fmt::format(" by id, and at most {} at once", withCommas(atOnce));
    for (const Role role : {Role::dog, Role::shepherd, Role::other})
        if (const auto count = std::ranges::count(tracks.animals, role, &Animal::role); count > 0)
            text += ", " + counted(static_cast<std::size_t>(count), roleNames[static_cast<std::size_t>(role)]);
    return text;
}

std::string herdCheckOf(const Units& units, const Measurements& rows, const GroupMeasures& group) {
    std::vector<double> cohesions(group.frames.size());
    std::ranges::transform(group.frames, cohesions.begin(), &FrameMeasures::cohesion);
    // An evenly filled disc is three times as wide as its mean distance to the centre.
    const std::string size = fmt::format("about {} {} across", rounded(3 * median(cohesions), 2), units.lengthLabel());
    if (std::isnan(rows.medianSpeed)) return size + ", with no speed";
    return fmt::format("{}, at a median speed of {} {}", size, rounded(rows.medianSpeed), units.speedLabel());
}

} // namespace

std::vector<Fact> factsOf(const Recording& recording, const Measurements& rows, const GroupMeasures& group) {
    const Tracks& tracks = recording.tracks;
    std::vector<Fact> facts{
        {"Data", fmt::format("{} ({}{})", recording.name, recording.format,
                             tracks.simulated && !recording.format.starts_with("simulat") ? ", simulated" : "")},
        {"Animals", companyOf(tracks)},
        {"Extent", fmt::format("{} in {}, {}, {}", counted(tracks.herdObservations(), "observation"),
                               counted(tracks.frames.size(), "frame"), counted(tracks.clips.size(), "clip"),
                               counted(tracks.trials.size(), "trial"))},
        {"Frame rate",
         tracks.units.timeInFrames()
             ? "unknown, so time is counted in frames"
             : fmt::format("{} a second, from {}", rounded(1 / cadenceOf(tracks).interval, 4), recording.timeSource)},
        {"Velocities",
         rows.estimator.velocity == VelocitySource::file ? "the recording's own" : "from differences of positions"},
        {"Herd", herdCheckOf(tracks.units, rows, group)},
    };
    if (!recording.understood.empty()) facts.push_back({"Read as", joined(recording.understood, "; ")});
    if (!recording.cleaning.empty()) facts.push_back({"Cleaning", joined(recording.cleaning, "; ")});
    if (const auto [gaps, jumps] = countFlags(recording); gaps + jumps > 0)
        facts.push_back({"Flagged", counted(gaps, "gap") + " and " + counted(jumps, "suspect jump") + ", all kept"});
    for (const auto& [cause, count] : recording.leftOut.counts)
        facts.push_back({"Left out", fmt::format("{} with {}", counted(count, "row"), cause)});
    return facts;
}

std::vector<Fact> factsOf(const Analysis& analysis, const Units& units) {
    const NotSampled& without = analysis.rows.notSampled;
    std::vector<std::string> causes;
    for (const auto& [count, cause] : {std::pair{without.noVelocity, "without a velocity"},
                                       {without.filled, "interpolated"},
                                       {without.noReference, "without a mean heading to compare with"},
                                       {without.noDensity, "without a density"},
                                       {without.tooSlow, "too slow"},
                                       {without.notSelected, "outside the chosen part"}})
        if (count > 0) causes.push_back(withCommas(count) + " " + cause);
    std::vector<Fact> facts{{"Samples", withCommas(analysis.rows.samples.size())},
                            {"Not sampled", causes.empty() ? "none" : joined(causes)}};
    if (analysis.law)
        facts.push_back(
            {"Intervals", fmt::format("a jackknife over {}; correlation time {} {}",
                                      counted(analysis.units.count, analysis.units.areTrials ? "trial" : "block"),
                                      rounded(analysis.correlationTime, 2), units.time)});
    return facts;
}

std::vector<Fact> factsOf(const GroupMeasures& group, const Units& units) {
    std::vector<Fact> facts;
    for (std::size_t m = 0; m < measureEntries().size(); ++m) {
        const Summary& summary = group.summaries[m];
        if (summary.count == 0) continue;
        const std::string spread = summary.sd > 1e-9 * std::abs(summary.mean) ? " ± " + rounded(summary.sd, 2) : "";
        const std::string text = fmt::format("{}{} {}", rounded(summary.mean), spread, measureEntries()[m].unit(units));
        facts.push_back({measureEntries()[m].label, std::string(trimmed(text))});
    }
    return facts;
}

std::vector<Fact> factsOf(const AnalysedRecording& subject, const LawChecks* checks) {
    const Analysis& analysis = *subject.analysis;
    std::vector<Fact> facts = factsOf(*subject.recording, analysis.rows, analysis.group);
    for (const std::vector<Fact>& more : {factsOf(analysis.group, subject.units()), factsOf(analysis, subject.units())})
        facts.insert(facts.end(), more.begin(), more.end());
    for (const LawFit kind : {LawFit::local, LawFit::cells}) {
        const std::optional<Fit>& fit = analysis.fit(kind);
        facts.push_back({kind == LawFit::local ? "Law" : "Classic fit",
                         fit ? fmt::format("{}: {}. {}", verdictTitle(*fit), formulaOf(fit->line),
                                           verdictSentence(*fit, subject.units()))
                             : "none"});
    }
    facts.push_back({"Note", disagreementSentence(analysis.law, analysis.cellLaw)});
    if (checks != nullptr)
        facts.push_back({"Checks", checks->sentence(analysis) + " " + formsSentence(analysis.forms)});
    return facts;
}

std::vector<Fact> factsOf(const Comparison& comparison) {
    std::vector<Fact> facts{
        {"Compared", comparison.sides[0].recording->title() + " with " + comparison.sides[1].recording->title()},
        {"Yardstick", "the distance between " + comparison.yardstickIs}};
    const auto beside = [](double distance, double yardstick) {
        return fmt::format("{} (yardstick {})", rounded(distance, 2), rounded(yardstick, 2));
    };
    for (const MeasureComparison& measure : comparison.measures)
        if (!std::isnan(measure.distance))
            facts.push_back({measure.label, beside(measure.distance, measure.yardstick.median) +
                                                (measure.matches() ? ", a match: up to " : ", no match: over ") +
                                                rounded(measure.yardstick.high, 2)});
    facts.push_back({"Five measures", beside(comparison.fiveMeasure, comparison.fiveMeasureYardstick)});
    facts.push_back(
        {"Leadership", fmt::format("r of the number led with the mean place in front: {} and {}",
                                   rounded(comparison.leadership[0].r, 2), rounded(comparison.leadership[1].r, 2))});
    facts.push_back({"In short", comparison.sentence()});
    return facts;
}

std::vector<Fact> factsOf(const Calibration& calibration) {
    return {{"Fit", calibration.fitSentence()},
            {"Parameters", calibration.pinnedSentence()},
            {"Does the law help?", calibration.lawSentence()},
            {"Models", calibration.rankingSentence()}};
}

std::vector<Fact> factsOf(const SweepResults& results) {
    std::vector<std::size_t> all(results.rows.size());
    std::iota(all.begin(), all.end(), 0);
    const Bounded success = summariseRuns(results, all, "success");
    return {{"Runs", fmt::format("{} of {}", withCommas(results.done()), withCommas(all.size()))},
            {"Success", std::isnan(success.value) ? "" : rounded(100 * success.value) + " % of the runs"},
            {"Ranking", rankingSentence(results)}};
}

std::vector<Fact> factsOf(const Simulated& simulated) {
    const Outcome& outcome = simulated.outcome;
    std::string ending = "no goal";
    if (outcome.success) ending = *outcome.success ? "goal reached" : "goal not reached";
    const std::string run = fmt::format("{}: {}, {} {}, {}", simulated.scenario.name,
                                        counted(static_cast<std::size_t>(outcome.steps), "step"), rounded(outcome.time),
                                        simulated.recording.tracks.units.time, ending);
    return {{"Simulated", simulated.stateHash.empty() ? simulated.scenario.name : run},
            {"Law", simulated.feedback ? simulated.feedback->sentence() : ""},
            {"State hash", simulated.stateHash}};
}

std::size_t mostAtOnce(const Tracks& tracks) {
    std::size_t most = 0;
    for (const Frame& frame : tracks.frames) most = std::max<std::size_t>(most, frame.herdSize());
    return most;
}

} // namespace drover
