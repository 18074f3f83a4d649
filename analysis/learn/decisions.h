#pragma once

#include "analysis/learn/strangers.h"
#include "core/dogs/learned_dog_terms.h"
#include "core/tracks/tracks.h"

#include <functional>

namespace drover {

/// Another animal, as one sees it.
struct Mate {
    Vec2 offset;
    Vec2 velocity;
    double distance = 0;
};

/// The others of a herd, as one animal sees them.
struct HerdMates {
    static constexpr std::size_t most = 13;
    static constexpr std::size_t mostDrawn = 40;

    std::vector<Mate> nearest; ///< nearest first
    std::vector<Mate> any;     ///< drawn whatever their distance
};

/// An animal that was at about the same spot at another time.
struct Passer {
    double distance = 0;
    Motion motion; ///< with the change that it then made
};

/// What could bear on an animal's decision, in the recording's units.
struct Circumstances {
    Vec2 position;
    Motion own;
    Vec2 earlierChange;    ///< an interval before its last
    Vec2 drift;            ///< its recent mean velocity
    std::vector<Dog> dogs; ///< with positions that are relative to the animal
    HerdMates neighbours;
    HerdMates strangers;
    std::vector<Passer> passers;  ///< nearest first
    std::array<Vec2, 2> herdPast; ///< the others' means of their last two changes of velocity
};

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
    /// How many frames into an interval all animals change course, if they do so in step, as in tracks that are
    /// interpolated between common reports. The other frames blur two decisions.
    std::optional<std::int64_t> commonPhase() const;
    /// The frames at that phase, or else two an interval, as those between say much the same.
    std::vector<std::size_t> decidingFrames() const;

    struct Visitor {
        const PassagesByFrame* passages = nullptr; ///< needed for the animals
        std::function<void(const Decision<Circumstances>&)> animal;
        std::function<void(const Decision<DogSituation>&)> dog;
    };

    /// Shows every decision that was made in the frame of that index. It may be called from several threads.
    void visit(std::size_t index, const Visitor& visitor) const;

private:
    Motion motionOf(std::size_t row) const { return {velocity_[row], change_[row]}; }
    void visitAnimals(const Frame& frame, std::span<const Dog> dogs, const Visitor& visitor) const;
    /// The herd of a `frame`, but for the animal of `row`, as that would see it from its own place.
    void findCompany(const Frame& frame, std::size_t row, HerdMates& company) const;
    void findStrangers(const Passages& passages, std::size_t row, Circumstances& seen) const;
    /// NaN if the animal is lost.
    Vec2 changeAfter(const Frame& frame, const Frame& next, std::size_t row) const {
        const auto later = tracks_.followRow(frame, row, next);
        return later ? velocity_[*later] - velocity_[row] : Vec2{missing, missing};
    }
    std::int64_t phaseOfFrame(const Frame& frame) const {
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
    std::vector<Vec2> earlierChange_;
    std::vector<Vec2> drift_;
    std::vector<Vec2> herdVelocity_; ///< by frame
    std::vector<Vec2> goals_;        ///< by clip: where the herd ended
};

} // namespace drover
