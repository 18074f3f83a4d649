#pragma once

#include "analysis/video/tracking.h"
#include "analysis/video/video_settings.h"

namespace drover {

/// Of each detection, where the first frame would show it.
std::vector<Detection> heldStill(const Tracking& tracking);

struct Identity {
    std::uint32_t id = 0; ///< from 1; 0 for none
    bool isDog = false;
    bool lasts = false; ///< it is in a track that is long enough to trust
};

struct Identities {
    std::vector<Identity> ofDetection;
    std::map<std::string, Coat> coats;
    std::size_t guesses = 0; ///< the joins that may well be wrong
};

/// Joins the pieces over the whole clip. After a guess the animal has no id for as long as a velocity reaches, so that
/// none is taken across it. `fps` is that of the footage's frames, if they have one.
Identities identitiesOf(const Tracking& tracking, const VideoSettings& settings, std::optional<double> fps);

/// A velocity is taken between the frames this far before and after.
std::int64_t reachOfAVelocity(std::optional<double> fps);

} // namespace drover
