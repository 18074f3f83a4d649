#pragma once

#include "core/sim/snapshot.h"
#include "core/tracks/tracks_builder.h"
#include "core/world/herd_traits.h"

namespace drover {

/// "1", "2", … for a herd; "dog1", "dog2", … with a prefix.
std::vector<std::string> numberedIds(std::size_t count, const std::string& prefix = {});

/// Turns snapshots into Tracks that are labelled as simulated. Values are rounded to about a millionth of
/// the herd's spacing and speed, which is below single precision and keeps a written table short.
class Recorder {
public:
    Recorder(const HerdTraits& traits, Vec2 period, Units units = {});

    void beginClip(std::string_view trial, std::string_view clip, const std::vector<std::string>& herdIds,
                   const std::vector<std::string>& dogIds);
    void add(const Snapshot& snapshot, std::int64_t frame, double time);
    /// Numbers the frame by its step.
    void add(const Snapshot& snapshot);
    Tracks finish() &&;

private:
    TracksBuilder builder_;
    Vec2 period_;
    Units units_;
    double perLength_;
    double perSpeed_;
    std::uint32_t clip_ = 0;
    std::vector<std::uint32_t> herd_;
    std::vector<std::uint32_t> dogs_;
};

} // namespace drover
