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
    Vec2 bend;   ///< how that changes within the next interval; NaN if no frame lies within it
};

/// A recording as the decisions of its animals, once an interval.
class Decisions {
public:
    /// Each position is first given a normal error of `jitter`.
    Decisions(const Tracks& tracks, std::int64_t frames, double jitter = 0);

    const Tracks& tracks() const { return tracks_; }
    /// For each row, over the last interval; NaN where there is none.
    std::span<const Vec2> velocities() const { return velocity_; }
    /// The frames to learn from: two an interval, as those between say much the same. If all animals change course on
    /// one beat, as in tracks that are
    /// interpolated between common reports, only the frames on that beat, since the others blur two decisions.
    std::vector<std::size_t> decidingFrames() const;
    /// The variance along one axis that a jitter of 1 gives a bend.
    double bendVarianceOfJitter() const;

    struct Visitor {
        std::function<void(const Decision<Situation>&)> animal;
        std::function<void(const Decision<DogSituation>&)> dog;
        /// After the frame's animals, with the herd's mean motion.
        std::function<void(const Motion&, std::span<const Dog>)> herd;
    };

    /// Shows every decision that was made in the frame of that index. It may be called from several threads.
    void visit(std::size_t index, const Visitor& visitor) const;

private:
    Motion motionOf(std::size_t row) const { return {velocity_[row], change_[row]}; }
    void visitAnimals(const Frame& frame, const Motion& herd, Vec2 centre, std::span<const Dog> dogs,
                      const Visitor& visitor) const;
    /// The change and the bend; NaN if the animal is lost.
    std::pair<Vec2, Vec2> outcomeOf(const Frame& frame, const Frame* middle, const Frame& next, std::size_t row) const;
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
