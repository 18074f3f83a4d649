#include "analysis/run/pieces.h"

#include "core/tracks/tracks_builder.h"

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

Tracks joinedTracks(std::span<const Tracks> parts) {
    TracksBuilder builder;
    for (const Tracks& part : parts) {
        for (const Frame& frame : part.frames) {
            const std::uint32_t clip =
                builder.clip(part.trials[part.clips[frame.clip].trial], part.clips[frame.clip].name);
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                Observation observation = observationOf(part, frame, row);
                observation.clip = clip;
                observation.animal = builder.animal(part.animals[part.animal[row]].id, part.roleOf(row));
                builder.add(observation);
            }
        }
    }
    Tracks all = std::move(builder).build().tracks;
    all.units = parts[0].units;
    all.period = parts[0].period;
    all.simulated = parts[0].simulated;
    return all;
}

std::int64_t framesInHalfASecond(const Tracks& tracks) {
    return std::max<std::int64_t>(1,
                                  std::llround((tracks.units.timeInFrames() ? 5 : 0.5) / cadenceOf(tracks).interval));
}

} // namespace drover
