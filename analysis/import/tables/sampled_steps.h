#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// Calls `take(frame, row, nextRow)` for the steps of identified animals from some frames to the next, about `most` in
/// all.
template <class Take>
void forSampledSteps(const Tracks& tracks, const Take& take, std::size_t most = 100'000) {
    for (std::size_t f = 1; f < tracks.frames.size(); f += tracks.position.size() / most + 1) {
        const Frame& before = tracks.frames[f - 1];
        for (std::size_t row = before.begin; row < before.end && before.clip == tracks.frames[f].clip; ++row)
            if (const auto next = tracks.followRow(before, row, tracks.frames[f])) take(before, row, *next);
    }
}

} // namespace drover
