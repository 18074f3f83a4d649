#pragma once

#include "analysis/run/like.h"

namespace drover {

/// How far the centre of a simulated herd is from the real one's, some time after they were the same.
struct Forecast {
    struct Horizon {
        double time = 0;
        double starts = 0;
        double missed = 0;           ///< summed over the starts
        double missedStraightOn = 0; ///< by animals that keep their first velocity

        double ratio() const { return missed / missedStraightOn; }
    };

    std::array<Horizon, 5> horizons; ///< 1 to 5 s, or as near as the frames allow
    bool fromManyStarts = false;

    /// Of other trials of the same recording.
    void add(const Forecast& more);

    /// From a frame every two seconds, with no history and with the dogs replayed. It takes the mean of several seeds.
    static Forecast of(const Scenario& scenario, const Tracks& real, const Estimator& estimator, Progress& progress);
    /// From the first frame of each clip that the two share, if they start alike.
    static Forecast of(const Tracks& simulated, const Tracks& real, const Estimator& estimator, Progress& progress);
};

} // namespace drover
