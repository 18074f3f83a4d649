#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// Above this many observations, a law is checked on a sample of them, unless analysis.checks is "always".
inline constexpr std::size_t mostCheckedWhole = 1'000'000;

/// What the checks of a law work on: the whole recording, or seeded stretches from all over a very large one.
class CheckedPart {
public:
    /// Both must outlive this.
    CheckedPart(const Tracks& tracks, const Analysis& analysis, Progress& progress);

    bool isSample() const { return sample_.has_value(); }
    const Tracks& tracks() const { return sample_ ? sample_->first : tracks_; }
    /// Of a sample, it has only the rows, the units and the local law, if there is one.
    const Analysis& analysis() const { return sample_ ? sample_->second : analysis_; }

private:
    const Tracks& tracks_;
    const Analysis& analysis_;
    std::optional<std::pair<Tracks, Analysis>> sample_;
};

} // namespace drover
