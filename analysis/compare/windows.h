#pragma once

#include "analysis/compare/features.h"
#include "analysis/compare/folds.h"

#include <vector>

namespace drover {

struct WindowShape {
    double interval = 0.5; ///< between the positions that are used
    std::size_t steps = 10;
    std::size_t stride = 0; ///< the intervals from one window's start to the next; 0 for half of its steps

    double duration() const { return interval * static_cast<double>(steps); }
    /// A short and a long one that fit within the folds: 5 s and 20 s at two positions a second, or less for a short
    /// recording. No interval is under `finest`.
    static std::array<WindowShape, 2> suiting(const Tracks& tracks, const Folds& folds, double finest);
};

struct WindowOptions {
    const Folds* folds = nullptr; ///< no window lies in two
    double kept = 1;              ///< the chance that an animal which is seen throughout a window counts in it
};

/// Windows of the animals that are seen throughout. None without identities.
std::vector<Window> windowsOf(const Tracks& tracks, const WindowShape& shape, const WindowOptions& options = {});

} // namespace drover
