#include "analysis/import/pool.h"

#include "analysis/import/copies.h"
#include "analysis/import/merge.h"
#include "analysis/import/projection.h"
#include "analysis/recording/scale_check.h"
#include "core/base/text.h"
#include "core/geo/earth.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace drover {
namespace {

/// Flights from different heights are all in pixels, and yet not in one unit.
void requireLikePixels(std::span<const Part> parts) {
    constexpr double toleratedRatio = 1.25; // of lengths, and so 1.6 of densities
    std::vector<std::pair<double, std::string>> lengths;
    for (const Part& part : parts)
        if (const Recording& one = part.recording; one.footage && one.tracks.units.length == "px")
            if (const double seen = ScaleCheck::of(one.tracks).bodyLength; seen > 0)
                lengths.emplace_back(seen, one.name);
    if (lengths.empty()) return;
    const auto [least, most] = std::ranges::minmax(lengths);
    if (most.first > toleratedRatio * least.first)
        throw NeedsSettings(
            fmt::format("Each flight needs a scale, as their pixels differ in size: the animals are {} px long in {}, "
                        "and {} px in {}. Give import.animal_length, or set import.body_lengths.",
                        rounded(least.first, 2), least.second, rounded(most.first, 2), most.second));
}

/// What only some members state would make their trials differ for no reason of the animals'.
void measureAlike(std::vector<Part>& parts, std::vector<std::string>& understood) {
    const auto dropUnlessAllHave = [&](auto Tracks::* column, const char* what) {
        const auto has = [&](const Part& part) { return !(part.recording.tracks.*column).empty(); };
        if (std::ranges::all_of(parts, has) || std::ranges::none_of(parts, has)) return;
        for (Part& part : parts)
            if (part.recording.tracks.hasIdentities) (part.recording.tracks.*column).clear();
        understood.push_back(
            fmt::format("only some have {} of their own, so all are worked out from the positions", what));
    };
    dropUnlessAllHave(&Tracks::velocity, "velocities");
    dropUnlessAllHave(&Tracks::density, "densities");
}

/// Each is said once, of all the members that have it.
Warnings warningsOfAll(std::span<const Part> parts) {
    Warnings all;
    for (const Part& part : parts)
        for (const Warning& warning : part.recording.warnings)
            if (std::ranges::count(all, warning) == 0) all.push_back(warning);
    for (Warning& warning : all) {
        std::vector<std::string> names;
        for (const Part& part : parts)
            if (std::ranges::count(part.recording.warnings, warning) > 0) names.push_back(part.label);
        if (names.size() < parts.size()) warning.text.insert(0, joined(names) + ": ");
    }
    return all;
}

std::string pooledId(const Pooling::Member& member, const std::string& id) {
    return id.empty() ? id : member.idPrefix() + id;
}

void gatherFlags(Recording& all) {
    const Tracks& tracks = all.tracks;
    std::map<std::pair<std::string, std::string>, const Clip*> clips;
    for (const Clip& clip : tracks.clips) clips[{tracks.trials[clip.trial], clip.name}] = &clip;
    std::map<std::pair<std::string, Role>, std::uint32_t> animals;
    for (std::uint32_t a = 0; a < tracks.animals.size(); ++a)
        animals[{tracks.animals[a].id, tracks.animals[a].role}] = a;
    for (const Pooling::Member& member : all.pool.members) {
        const Tracks& own = member.recording->tracks;
        for (Flag flag : member.recording->flags) {
            const Clip& before = own.clips[own.frames[flag.frame].clip];
            const Clip* now = clips.at({pooledTrial(member.name, own, own.trials[before.trial]), before.name});
            flag.frame = static_cast<std::uint32_t>(flag.frame - before.firstFrame + now->firstFrame);
            flag.animal = animals.at({pooledId(member, own.animals[flag.animal].id), own.animals[flag.animal].role});
            all.flags.push_back(flag);
        }
    }
    std::ranges::stable_sort(all.flags, {}, &Flag::frame);
}

/// Positions from latitude and longitude are brought onto the first such member's map.
std::vector<Part> partsOf(std::vector<Pooling::Member>& members, std::optional<Vec2>& origin) {
    std::vector<Part> parts;
    for (Pooling::Member& member : members) {
        Recording& copy = parts.emplace_back(Part{member.name, *member.recording}).recording;
        copy.name = member.name;
        copy.conventions.numberedFrames = true;
        for (Animal& animal : copy.tracks.animals) animal.id = pooledId(member, animal.id);
        const FileAxes& axes = copy.tracks.units.inFile;
        if (!axes.origin || !isFinite(axes.factor)) continue;
        origin = origin.value_or(*axes.origin);
        member.shift = fromFileAxes(*axes.origin, {.origin = origin});
    }
    // Sites that are far apart are only moved, as one map would stretch their lengths.
    const bool oneSite = std::ranges::all_of(members, [](const Pooling::Member& one) {
        return one.recording->tracks.units.inFile.place() && length(one.shift) < radiusOfASite;
    });
    for (std::size_t m = 0; m < members.size(); ++m) {
        Tracks& tracks = parts[m].recording.tracks;
        for (Vec2& position : members[m].shift == Vec2{} ? std::span<Vec2>() : tracks.position)
            position =
                oneSite ? projected(toFileAxes(position, tracks.units.inFile), *origin) : position + members[m].shift;
        if (oneSite) tracks.units.inFile.origin = origin;
    }
    return parts;
}

} // namespace

Recording pooled(std::vector<Pooling::Member> members, bool keepsCopies) {
    std::optional<Vec2> origin;
    std::vector<Part> parts = partsOf(members, origin);
    requireOneUnit(parts);
    requireLikePixels(parts);
    if (!keepsCopies) dropCopies(parts);
    std::erase_if(members,
                  [&](const Pooling::Member& one) { return std::ranges::count(parts, one.name, &Part::label) == 0; });
    std::vector<std::string> understood;
    measureAlike(parts, understood);
    Warnings warnings = warningsOfAll(parts);
    std::vector<std::string> formats;
    for (const Part& part : parts)
        if (std::ranges::count(formats, part.recording.format) == 0) formats.push_back(part.recording.format);

    Recording all = mergeAsTrials(std::move(parts));
    all.format = joined(formats);
    all.warnings = std::move(warnings);
    all.understood = std::move(understood);
    all.tracks.units.inFile.origin = origin;
    takeFoldersAsConditions(all);
    for (std::uint32_t m = 0; m < members.size(); ++m) {
        const Tracks& own = members[m].recording->tracks;
        for (const std::string& trial : own.trials)
            if (!all.pool.ofTrial.try_emplace(pooledTrial(members[m].name, own, trial), Pooling::Origin{m, trial})
                     .second)
                throw Error(fmt::format("Two recordings have a trial {}. Rename one of their files.",
                                        inQuotes(pooledTrial(members[m].name, own, trial))));
    }
    all.pool.members = std::move(members);
    gatherFlags(all);
    return all;
}

} // namespace drover
