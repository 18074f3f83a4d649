#include "analysis/clean/suggested_merges.h"

#include "analysis/clean/joins.h"

#include <algorithm>

namespace drover {
namespace {

constexpr double leastChanceSuggested = 0.02;

} // namespace

std::vector<SuggestedMerge> mergesSuggestedFor(const Recording& recording, const Clip& clip) {
    const Tracks& tracks = recording.tracks;
    const Recording& own = recording.memberOf(clip);
    const std::size_t prefix = recording.idPrefixIn(clip).size();
    const auto ownIdOf = [&](std::uint32_t animal) {
        const std::string& id = tracks.animals[animal].id;
        return id.substr(std::min(prefix, id.size()));
    };
    Fragments fragments{.tracks = std::vector<Fragment>(tracks.animals.size())};
    for (const Frame& frame : tracks.framesOf(clip)) {
        for (std::size_t row = frame.begin; row < frame.end; ++row)
            if (const std::uint32_t animal = tracks.animal[row]; !tracks.animals[animal].id.empty())
                fragments.tracks[animal].sights.push_back({static_cast<std::uint32_t>(fragments.times.size()), animal,
                                                           tracks.position[row],
                                                           tracks.body.empty() ? BodyShape() : tracks.body[row]});
        fragments.times.push_back(frame.time);
    }
    std::erase_if(fragments.tracks, [](const Fragment& track) { return track.sights.empty(); });
    if (std::ranges::all_of(fragments.tracks, [](const Fragment& track) { return track.sights[0].frame == 0; }))
        return {};

    JoinLimits limits{.animals = own.footage ? own.footage->animalCount : std::nullopt};
    std::map<std::string, std::size_t> indexOf;
    for (Fragment& track : fragments.tracks) {
        const std::string id = ownIdOf(track.sights[0].tag);
        indexOf.emplace(id, indexOf.size());
        track.kind = static_cast<int>(tracks.animals[track.sights[0].tag].role);
        if (!own.footage || !own.footage->coats.contains(id)) continue;
        const Coat coat = own.footage->coats.at(id);
        for (Sight& sight : track.sights) sight.coat = coat;
    }
    for (const auto& [one, other] : own.twoAnimals)
        if (indexOf.contains(one) && indexOf.contains(other))
            limits.refused.insert({{indexOf[one], indexOf[other]}, {indexOf[other], indexOf[one]}});

    const std::vector<JoinOffer> offers =
        oneToOne(joinOffersAmong(fragments, limits), fragments.tracks.size(), leastChanceSuggested);
    std::vector<SuggestedMerge> merges;
    merges.reserve(offers.size());
    const auto endAt = [&](const Sight& sight) {
        return SuggestedMerge::End{sight.tag, static_cast<std::uint32_t>(clip.firstFrame + sight.frame)};
    };
    for (const auto& [earlier, later, chance] : offers)
        merges.push_back(
            {endAt(fragments.tracks[earlier].sights.back()), endAt(fragments.tracks[later].sights.front()), chance});
    return merges;
}

} // namespace drover
