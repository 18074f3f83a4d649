#include "analysis/run/beyond_seen.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

namespace drover {

std::vector<double> dogDistancesOf(const Tracks& tracks) {
    std::vector<double> distances;
    for (const Frame& frame : tracks.frames) {
        if (frame.herdSize() == 0) continue;
        const Vec2 centre = centroidOf(tracks.herdOf(frame), tracks.period);
        double& nearest = distances.emplace_back(missing);
        for (std::size_t row = frame.herdEnd; row < frame.end; ++row)
            if (tracks.roleOf(row) == Role::dog)
                nearest = std::fmin(nearest, length(shortest(tracks.position[row] - centre, tracks.period)));
    }
    return distances;
}

Warnings beyondWhatWasSeen(const Scenario& scenario, const Tracks& tracks) {
    if (const std::string& caveat = scenario.model().withDogs;
        !caveat.empty() && scenario.read<DogSettings>().count > 0)
        return {{"fear_assumed", caveat}};
    const std::optional<Seen> seen = scenario.traits().seen;
    if (!seen) return {};
    const int count = scenario.read<HerdSettings>().count;
    const int dogs = scenario.read<DogSettings>().count;
    const bool sawDog = seen->dogDistance.high > 0;
    const Units lengths = scenario.read<RunSettings>().units();
    std::vector<std::string> reasons;
    if (count > 2 * seen->count || count < seen->count / 2)
        reasons.push_back(
            fmt::format("they were learned from {} animals, and this herd has {}", rounded(seen->count), count));
    if (dogs > 0 && !sawDog) reasons.emplace_back("the recording had no dog, so this herd ignores its dogs");
    if (dogs == 0 && sawDog) reasons.emplace_back("the recorded herd was never without a dog");
    if (dogs > 1 && sawDog) reasons.emplace_back("how the effects of several dogs add up is assumed");
    const Field field(readSettings<FieldSettings>(scenario.complete()));
    if (!seen->walls && !field.isBare()) reasons.emplace_back("how the animals treat fences and obstacles is assumed");
    if (seen->walls && field.layout().arena.empty())
        reasons.emplace_back("the recorded animals were never outside their arena");

    const std::vector<double> distances = dogDistancesOf(tracks);
    const auto outside = std::ranges::count_if(distances, [&](double distance) {
        return distance < seen->dogDistance.low || distance > seen->dogDistance.high;
    });
    if (const double share = static_cast<double>(outside) / static_cast<double>(distances.size());
        sawDog && share > 0.2)
        reasons.push_back(fmt::format("the recorded dog kept {} to {} from the herd, and this one is "
                                      "outside that for {} % of the time",
                                      rounded(seen->dogDistance.low, 2),
                                      lengths.lengthInWords(seen->dogDistance.high, 2), rounded(100 * share, 2)));
    if (reasons.empty()) return {};
    return {{"beyond_recording",
             fmt::format("This run goes beyond what the rules were learned from: {}.", joined(reasons, "; "))}};
}

} // namespace drover
