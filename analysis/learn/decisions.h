#pragma once

#include "core/dogs/learned_dog_terms.h"
#include "core/tracks/tracks.h"

#include <functional>

namespace drover {

/// What an animal knew at one moment, and what it then did.
template <class Known>
struct Decision {
    const Known& seen;
    Vec2 change; ///< from its velocity over the last interval to that over the next
};

/// A recording as the decisions of its animals, once an interval.
class Decisions {
public:
    /// Each position is first given a normal error of `jitter`.
    Decisions(const Tracks& tracks, std::int64_t frames, double jitter = 0);

    const Tracks& tracks() const { return tracks_; }
    /// For each row, over the last interval; NaN where there is none.
    std::span<const Vec2> velocities() const { return velocity_; }
    /// How many frames into an interval all animals change course, if they do so on one beat, as in tracks that are
    /// interpolated between common reports. The other frames blur two decisions.
    std::optional<std::int64_t> beat() const;
    /// The frames on that beat, or else two an interval, as those between say much the same.
    std::vector<std::size_t> decidingFrames() const;

    struct Visitor {
        std::function<void(const Decision<Situation>&)> animal;
        std::function<void(const Decision<DogSituation>&)> dog;
    };

    /// Shows every decision that was made in the frame of that index. It may be called from several threads.
    void visit(std::size_t index, const Visitor& visitor) const;

private:
    Motion motionOf(std::size_t row) const { return {velocity_[row], change_[row]}; }
    void visitAnimals(const Frame& frame, const Motion& herd, Vec2 centre, std::span<const Dog> dogs,
                      const Visitor& visitor) const;
    /// NaN if the animal is lost.
    Vec2 changeAfter(const Frame& frame, const Frame& next, std::size_t row) const {
        const auto later = tracks_.followRow(frame, row, next);
        return later ? velocity_[*later] - velocity_[row] : Vec2{missing, missing};
    }
    std::int64_t beatOf(const Frame& frame) const {
        return (frame.number - tracks_.frames[tracks_.clips[frame.clip].firstFrame].number) / cadence_.stride % frames_;
    }
    const Frame* frameAfter(const Frame& frame, std::int64_t frames) const {
        return tracks_.findFrame(tracks_.clips[frame.clip], frame.number + frames * cadence_.stride);
    }

    const Tracks& tracks_;
    std::int64_t frames_;
    Cadence cadence_;
    std::vector<Vec2> position_;
    std::vector<Vec2> velocity_;
    std::vector<Vec2> change_; ///< zero where there is none, as at the start of a simulation
    std::vector<Vec2> drift_;
    std::vector<Motion> herd_; ///< by frame
    std::vector<Vec2> goals_;  ///< by clip: where the herd ended
};

} // namespace drover
