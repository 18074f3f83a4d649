#pragma once

#include "core/base/vec2.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace drover {

/// The linking of release 0.1.0, by position alone. Its studies name animals by the ids that this gives.
class PositionLinker {
public:
    /// The animals' length and width are in the unit of the points. A track waits `longestGap` frames for its animal.
    PositionLinker(double length, double width, int longestGap)
        : length_(length), width_(width), longestGap_(longestGap) {}

    /// For each point of the next frame, its id, counted from 0.
    std::vector<std::uint32_t> link(std::span<const Vec2> points, double time);

private:
    struct Track {
        std::uint32_t id = 0;
        Vec2 position;
        double time = 0;
        std::optional<Vec2> velocity;
        int missed = 0;
    };

    double length_;
    double width_;
    int longestGap_;
    std::vector<Track> tracks_;
    Vec2 herdVelocity_; ///< the best guess for a track that has only just begun
    std::uint32_t nextId_ = 0;
};

} // namespace drover
