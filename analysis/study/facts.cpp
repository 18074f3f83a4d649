#include "analysis/study/facts.h"

#include "analysis/recording/scale_check.h"
#include "analysis/study/recordings_table.h"
#include "core/base/text.h"

#include <fmt/format.h>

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

std::string velocitySourceOf(const Measurements& rows) {
    if (std::ranges::none_of(rows.velocity, isFinite)) return "none";
    return rows.estimator.velocity == VelocitySource::file ? "the recording's own" : "from differences of positions";
}

std::string herdCheckOf(const Units& units, const Measurements& rows, const GroupMeasures& group) {
    std::vector<double> cohesions(group.frames.size());
    std::ranges::transform(group.frames, cohesions.begin(), &FrameMeasures::cohesion);
    // An evenly filled disc is three times as wide as its mean distance to the centre.
    const std::string size = std::isnan(median(cohesions))
                                 ? "one animal at a time"
                                 : fmt::format("about {} across", units.lengthInWords(3 * median(cohesions), 2));
    if (std::isnan(rows.medianSpeed)) return size + ", with no speed";
    return fmt::format("{}, at a median speed of {} {} when moving", size, rounded(rows.medianSpeed),
                       units.speedLabel());
}

} // namespace

std::vector<Fact> scaleFactsOf(const Recording& recording) {
    const auto checkOf = [](const Recording& one) { return ScaleCheck::of(one.tracks).sentence(one.tracks.units); };
    std::vector<Fact> facts;
    facts.reserve(recording.pool.members.size());
    for (const auto& [name, one, shift] : recording.pool.members)
        facts.push_back(
            {"Recording", std::string(trimmed(fmt::format("{}: {} {}", name, checkOf(*one), flightSentence(*one))))});
    if (facts.empty()) facts = {{"At this scale", checkOf(recording)}, {"Flight", flightSentence(recording)}};
    std::erase_if(facts, [](const Fact& fact) { return fact.text.empty(); });
    return facts;
}

std::vector<Fact> factsOf(const Recording& recording, const Measurements& rows, const GroupMeasures& group) {
    const Tracks& tracks = recording.tracks;
    std::vector<Fact> facts{
        {"Data", fmt::format("{}, read as {}", recording.title(), recording.format)},
        {"Animals", companyOf(tracks)},
        {"Extent", fmt::format("{} in {}, {}, {}", counted(tracks.herdObservations(), "observation"),
                               counted(tracks.frames.size(), "frame"), counted(tracks.clips.size(), "clip"),
                               counted(tracks.trials.size(), "trial"))},
        {"Frame rate",
         tracks.units.timeInFrames()
             ? "unknown, so time is counted in frames"
             : fmt::format("{} a second, from {}", rounded(1 / cadenceOf(tracks).interval, 4), recording.timeSource)},
        {"Velocities", velocitySourceOf(rows)},
        {"Herd", herdCheckOf(tracks.units, rows, group)},
    };
    if (const Warning* doubt = recording.doubt()) facts.insert(facts.begin(), {"In doubt", doubt->text});
    if (!tracks.body.empty() || recording.footage || !recording.pool.members.empty())
        std::ranges::move(scaleFactsOf(recording), std::back_inserter(facts));
    if (rows.ofBodies())
        facts.push_back({"Orientation", rows.estimator.isAxial() ? "the body's long axis, either way"
                                                                 : "the way that the body faces"});
    else if (tracks.hasBearings())
        facts.push_back({"Orientation", "the direction of travel"});
    if (!recording.understood.empty()) facts.push_back({"Read as", joined(recording.understood, "; ")});
    std::vector<std::string> unused;
    std::vector<std::string> used;
    for (const auto& [name, use] : recording.conventions.report.columns)
        (use.empty() ? unused : used).push_back(inQuotes(name) + (use.empty() ? "" : " as " + use));
    if (!used.empty()) facts.push_back({"Columns used", joined(used)});
    if (!unused.empty()) facts.push_back({"Columns not used", joined(unused)});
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
    for (const auto& [count, cause] :
         {std::pair{without.noVelocity, analysis.rows.ofBodies() ? "without a body axis" : "without a velocity"},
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
            {"Intervals", fmt::format("from leaving out each of {} in turn; an angle is remembered for about {} {}",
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
        // A few extreme values can carry a mean far from what is usual.
        const bool isSkewed = summary.sd > 2 * std::abs(summary.mean);
        facts.push_back(
            {measureEntries()[m].label,
             std::string(trimmed(text)) + (isSkewed ? ", but its median is " + rounded(summary.median) : "")});
    }
    return facts;
}

std::vector<std::string> alignedRows(const Table& table) {
    std::vector<std::string> lines(table.rows.empty() ? 0 : table.rows.size() + 1);
    for (std::size_t c = 0; c < table.columns.size() && !lines.empty(); ++c) {
        std::vector cells{table.columns[c]};
        for (const auto& row : table.rows) cells.push_back(shortText(row[c]));
        std::size_t width = 0;
        for (const std::string& cell : cells)
            width = std::max<std::size_t>(width,
                                          std::ranges::count_if(cell, [](char byte) { return (byte & 0xC0) != 0x80; }));
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] +=
                c == 0 ? fmt::format("{:<{}}", cells[line], width) : fmt::format("{:>{}}", cells[line], width + 2);
    }
    return lines;
}

std::size_t mostAtOnce(const Tracks& tracks) {
    std::size_t most = 0;
    for (const Frame& frame : tracks.frames) most = std::max<std::size_t>(most, frame.herdSize());
    return most;
}

} // namespace drover
