#include "analysis/import/tables/collector.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

/// A slip in typing a condition would quietly make a group of its own.
void warnOfAlikeConditions(Recording& recording) {
    if (std::ranges::count(recording.warnings, "alike_conditions", &Warning::code) > 0) return;
    std::map<std::string, std::string> spellings;
    for (const std::string& label : recording.tracks.conditions.labels) {
        std::string bare = lowered(label);
        for (const std::string_view gap : {" ", "\u00A0", "_"})
            for (std::size_t at = bare.find(gap); at != std::string::npos; at = bare.find(gap, at))
                bare.erase(at, gap.size());
        const auto [first, isNew] = spellings.emplace(bare, label);
        if (isNew) continue;
        recording.warnings.push_back(
            {"alike_conditions", fmt::format("The conditions {} and {} differ only in spaces or capitals, and count as "
                                             "two. If they are one, spell them alike.",
                                             inQuotes(first->second), inQuotes(label))});
        return;
    }
}

} // namespace

std::optional<Role> chosenRole(const ImportSettings& settings, std::string_view id, std::string_view kind) {
    for (const auto& [list, role] : {std::pair{&settings.dogs, Role::dog},
                                     {&settings.shepherds, Role::shepherd},
                                     {&settings.others, Role::other}}) {
        if (list->empty()) continue;
        // A number could be an id or a class, so a numbered class is written as "class 16".
        const bool byClass = !kind.empty() && (isListed(fmt::format("class {}", kind), *list) ||
                                               ((id.empty() || !parseNumber(kind)) && isListed(kind, *list)));
        if (byClass || isListed(id, *list)) return role;
    }
    return std::nullopt;
}

Collector::Collector(const ImportSettings& settings, bool hasFrames, bool hasTimes)
    : settings_(settings), hasFrames_(hasFrames), hasTimes_(hasTimes) {}

void Collector::leaveOut(std::string_view cause, const SeenRow& sighting) {
    recording_.leftOut.add(cause, [&] {
        std::vector<std::string> parts;
        if (sighting.line > 0)
            parts.push_back(fmt::format("line {}", sighting.line));
        else if (std::isfinite(sighting.at.frame))
            parts.push_back(fmt::format("frame {}", sighting.at.frame));
        if (!sighting.id.empty()) parts.push_back(fmt::format("id {}", sighting.id));
        return joined(parts);
    });
}

void Collector::add(const SeenRow& sighting) {
    const auto usable = [](double value) { return std::abs(value) <= largestNumber; };
    Observation row = sighting.at;
    std::string_view cause;
    if (!std::isnan(sighting.confidence)) recording_.conventions.hasConfidences = true;
    if (!usable(row.position.x) || !usable(row.position.y))
        cause = "no position";
    else if ((hasFrames_ && !(usable(row.frame) && row.frame == std::floor(row.frame))) ||
             (hasTimes_ && !usable(row.time)))
        cause = "no time or frame";
    else if (recording_.conventions.geographic &&
             (row.position == Vec2{} || std::abs(row.position.x) > 360 || std::abs(row.position.y) > 90))
        cause = "an impossible latitude or longitude";
    else if (sighting.confidence < settings_.minConfidence.value_or(-infinity))
        cause = "a low confidence";
    if (!cause.empty()) {
        leaveOut(cause, sighting);
        return;
    }
    if (size() >= mostRows) throw Error(fmt::format("there are more than the limit of {} rows.", withCommas(mostRows)));

    if (size() == 0 || sighting.trial != trial_ || sighting.clip != clipName_) {
        trial_ = sighting.trial;
        clipName_ = sighting.clip;
        clip_ = builder_.clip(trial_.empty() ? "1" : trial_, clipName_.empty() ? "1" : clipName_);
    }
    takeCondition(sighting);
    recording_.conventions.report.statesRoles = recording_.conventions.report.statesRoles || sighting.statesRole;
    if (!hasFrames_) row.frame = missing;
    if (!hasTimes_) row.time = missing;
    if (!usable(length(row.velocity))) row.velocity = {missing, missing};
    row.clip = clip_;
    const std::string_view id = sighting.id == "-1" ? "" : sighting.id; // trackers' mark for what they did not link
    const bool keepsRole = settings_.rolesOnlyFillIn && sighting.statesRole;
    row.animal = builder_.animal(id, keepsRole ? sighting.role
                                               : chosenRole(settings_, id, sighting.kind).value_or(sighting.role));
    builder_.add(row);
    if (!sighting.kind.empty()) countClass(sighting.kind, id.empty() ? std::nullopt : std::optional(row.animal));
}

void Collector::countClass(std::string_view kind, std::optional<std::uint32_t> animal) {
    constexpr std::size_t mostClasses = 100;
    auto& classes = recording_.conventions.report.classes;
    auto found = classes.find(kind);
    if (found == classes.end() && classes.size() == mostClasses) return;
    if (found == classes.end()) found = classes.emplace(kind, SourceReport::Class()).first;
    ++found->second.rows;
    if (!animal) return;
    // Boyer and Moore's majority vote.
    votes_.resize(std::max<std::size_t>(votes_.size(), *animal + 1));
    auto& [leader, lead] = votes_[*animal];
    if (lead == 0) leader = found->first;
    lead += leader == kind ? 1 : -1;
}

void Collector::takeCondition(const SeenRow& sighting) {
    const std::string_view trial = sighting.trial.empty() ? "1" : sighting.trial;
    if (!sighting.condition.empty() && mixedTrial_.empty() &&
        !recording_.tracks.conditions.give(trial, sighting.condition))
        mixedTrial_ = trial;
}

void Collector::adopt(TracksBuilder::Columns columns) {
    constexpr std::uint32_t unseen = UINT32_MAX;
    std::vector<std::uint32_t> animals;
    for (std::uint32_t& id : columns.animal) {
        if (id >= animals.size()) animals.resize(2 * std::size_t{id} + 1, unseen);
        if (animals[id] == unseen)
            animals[id] =
                builder_.animal(std::to_string(id), chosenRole(settings_, std::to_string(id)).value_or(Role::sheep));
        id = animals[id];
    }
    builder_.adopt(builder_.clip("1", "1"), std::move(columns));
}

bool losesMuchToRepeats(const Recording& recording) {
    const std::size_t conflicts = recording.leftOut.conflicts;
    return conflicts >= 5 && 100 * conflicts > 3 * (conflicts + recording.tracks.position.size());
}

void buildInto(Recording& recording, TracksBuilder&& builder) {
    auto [tracks, duplicates, timesEvened] = std::move(builder).build();
    const std::string evened = "the times are rounded, so the frames were spaced evenly over their span";
    if (timesEvened && std::ranges::count(recording.understood, evened) == 0) recording.understood.push_back(evened);
    recording.leftOut.conflicts +=
        static_cast<std::size_t>(std::ranges::count(duplicates, true, &TracksBuilder::Duplicate::elsewhere));
    tracks.units = recording.tracks.units;
    tracks.period = recording.tracks.period;
    tracks.simulated = recording.tracks.simulated;
    tracks.conditions = std::move(recording.tracks.conditions);
    recording.tracks = std::move(tracks);
    warnOfAlikeConditions(recording);
    const Tracks& built = recording.tracks;
    for (const TracksBuilder::Duplicate& duplicate : duplicates)
        recording.leftOut.add(repeatedRowCause, [&] {
            return placeOf(built, built.frames[duplicate.frame], built.animals[duplicate.animal].id);
        });
}

void rewrite(Recording& recording, const std::function<bool(const Frame&, std::size_t, Animal&)>& change) {
    const Tracks& tracks = recording.tracks;
    TracksBuilder builder;
    for (const Frame& frame : tracks.frames) {
        const Clip& clip = tracks.clips[frame.clip];
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            Animal animal = tracks.animals[tracks.animal[row]];
            if (!change(frame, row, animal)) continue;
            Observation kept = observationOf(tracks, frame, row);
            kept.clip = builder.clip(tracks.trials[clip.trial], clip.name);
            kept.animal = builder.animal(animal.id, animal.role);
            builder.add(kept);
        }
    }
    if (builder.size() == 0) throw NoRows("no row is left that can be used.");
    buildInto(recording, std::move(builder));
}

Recording Collector::finish(std::string_view unit) && {
    const auto& causes = recording_.leftOut.counts;
    if (size() == 0 && causes.empty()) throw NoRows("it has a header but no rows.");
    if (size() == 0) {
        const auto commonest = std::ranges::max_element(causes, {}, [](const auto& cause) { return cause.second; });
        throw NoRows(
            fmt::format("no row can be used: {} with {}.", counted(commonest->second, "row"), commonest->first));
    }
    recording_.tracks.units = {unconvertedUnit(unit), hasTimes_ ? "s" : "frame"};
    recording_.conventions.numberedFrames = hasFrames_;
    constexpr int fewestVotes = 5;
    for (const auto& [leader, lead] : votes_)
        if (lead >= fewestVotes) recording_.conventions.report.classes[leader].ownsAnId = true;
    if (!mixedTrial_.empty()) {
        recording_.tracks.conditions = {};
        recording_.warnings.push_back(
            {"mixed_conditions",
             fmt::format("The conditions were not used, because the trial {} has more than one. If each is a recording "
                         "of its own, join their column to the trial's with --columns trial=NAME+NAME. If they follow "
                         "each other, mark them in analysis.stretches.",
                         inQuotes(mixedTrial_)),
             "import.columns"});
    }
    buildInto(recording_, std::move(builder_));
    return std::move(recording_);
}

} // namespace drover
