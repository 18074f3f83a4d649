#include "analysis/clean/doubtful_moments.h"

#include <algorithm>
#include <map>

namespace drover {

std::vector<DoubtfulMoment> doubtfulMomentsOf(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    std::vector<DoubtfulMoment> moments;
    moments.reserve(recording.flags.size());
    for (const Flag& flag : recording.flags)
        moments.push_back({flag.frame, flag.animal, flag.kind == Flag::Kind::gap ? "comes back after a gap" : "jumps"});
    for (const Clip& clip : tracks.clips) {
        std::map<std::uint32_t, std::uint32_t> lastSeen;
        for (auto f = static_cast<std::uint32_t>(clip.firstFrame); f < clip.endFrame; ++f) {
            for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].end; ++row) {
                const std::uint32_t animal = tracks.animal[row];
                if (tracks.animals[animal].id.empty()) continue;
                if (lastSeen.insert_or_assign(animal, f).second && f > clip.firstFrame)
                    moments.push_back({f, animal, "begins"});
            }
        }
        for (const auto& [animal, f] : lastSeen)
            if (f + 1 < clip.endFrame) moments.push_back({f, animal, "ends"});
    }
    std::ranges::sort(moments);
    return moments;
}

} // namespace drover
