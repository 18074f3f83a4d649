#include "analysis/run/pieces.h"

#include <algorithm>
#include <cmath>

namespace drover {

Piece pieceFrom(const Tracks& tracks, std::size_t first, std::int64_t every, std::size_t most) {
    const Clip& clip = tracks.clips[tracks.frames[first].clip];
    Piece piece;
    for (const Frame* frame = &tracks.frames[first]; frame != nullptr && piece.size() < most;
         frame = tracks.findFrame(clip, frame->number + every))
        piece.push_back(static_cast<std::size_t>(frame - tracks.frames.data()));
    return piece;
}

Tracks tracksOfPieces(const Tracks& tracks, std::span<const Vec2> velocity, std::span<const Piece> pieces) {
    Tracks cut{.trials = tracks.trials,
               .animals = tracks.animals,
               .units = tracks.units,
               .period = tracks.period,
               .hasIdentities = tracks.hasIdentities,
               .simulated = tracks.simulated};
    for (const Piece& piece : pieces) {
        const auto clip = static_cast<std::uint32_t>(cut.clips.size());
        cut.clips.push_back({tracks.clips[tracks.frames[piece[0]].clip].trial, std::to_string(clip + 1),
                             cut.frames.size(), cut.frames.size() + piece.size()});
        for (const std::size_t index : piece) {
            const Frame& frame = tracks.frames[index];
            const std::size_t begin = cut.position.size();
            cut.frames.push_back(
                {clip, frame.number, frame.time, begin, begin + frame.herdSize(), begin + frame.end - frame.begin});
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                cut.animal.push_back(tracks.animal[row]);
                cut.position.push_back(tracks.position[row]);
                cut.velocity.push_back(velocity[row]);
            }
        }
    }
    return cut;
}

const Clip* sameClipIn(const Tracks& tracks, const Tracks& other, const Clip& clip) {
    const auto found = std::ranges::find_if(tracks.clips, [&](const Clip& one) {
        return one.name == clip.name && tracks.trials[one.trial] == other.trials[clip.trial];
    });
    return found != tracks.clips.end() ? &*found : nullptr;
}

std::int64_t framesInHalfASecond(const Tracks& tracks) {
    return std::max<std::int64_t>(1,
                                  std::llround((tracks.units.timeInFrames() ? 5 : 0.5) / cadenceOf(tracks).interval));
}

} // namespace drover
