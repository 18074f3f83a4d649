#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// Who leads whom, by the directional correlation delay (Nagy et al. 2010), after Jadhav et al. 2024. Animal i leads j
/// if the mean of uᵢ(t) · uⱼ(t + τ), over their unit headings u, peaks at a positive τ, and above 0.5.
struct Leadership {
    struct Standing {
        std::uint32_t clip = 0;
        std::uint32_t animal = 0;
        double led = 0;       ///< how many it leads in this clip
        double frontness = 0; ///< its mean distance ahead of the others
    };

    std::vector<Standing> standings;
    std::vector<Vec2> meanFrontness; ///< against each number led
    double r = missing;              ///< over those means
    double rOfAnimals = missing;     ///< over the standings, which is the fairer figure
};

/// Empty without identities. Of a large herd it takes the 30 animals that each clip sees most.
Leadership leadershipOf(const Tracks& tracks, const Measurements& rows, Progress& progress);

} // namespace drover
