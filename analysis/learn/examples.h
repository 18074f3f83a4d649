#pragma once

#include "analysis/compare/recording_faults.h"
#include "analysis/learn/training.h"
#include "core/network/network_settings.h"

namespace drover {

/// A recording as what its animals and its dogs knew, and then did, once an interval.
class Examples {
public:
    /// An interval is `frames` frames. Only those that are `commonPhase` frames into one are used, if that is given.
    /// Throws Error if the herd shows no decisions.
    Examples(const Tracks& tracks, std::int64_t frames, std::optional<std::int64_t> commonPhase,
             const RecordingFaults& faults, const FieldSettings& ground);

    /// The frames that are used, with the paths beneath the tracker's errors.
    const Tracks& tracks() const { return tracks_; }
    const Scales& scales(Role of) const { return of == Role::dog ? dogScales_ : scales_; }
    double longestStep(Role of) const { return longestSteps_[of == Role::dog ? 1 : 0]; }
    /// Without the weights' offsets and the corrections.
    const NetworkHerdSettings& herdSettings() const { return herd_; }
    const NetworkDogSettings& dogSettings() const { return dog_; }

    /// They hold on to this.
    TrainingSet ofHerd() const;
    TrainingSet ofDogs() const;

private:
    static constexpr std::uint32_t noRow = UINT32_MAX;

    /// Of one row of the tracks.
    struct Moment {
        std::uint32_t earlier = noRow; ///< the same animal's row, an interval before
        std::uint32_t later = noRow;
        Memory memory;
        Vec2 axis;
        Move move{{missing, missing}};
    };

    struct AnimalExample {
        std::uint32_t row = 0;
        Owner whose;
        std::vector<std::uint32_t> company;
        std::optional<SensedDog> dog;
        std::array<Wall, 2> walls;
        std::optional<Vec2> place;
    };

    Vec2 offset(std::size_t from, std::size_t to) const {
        return shortest(tracks_.position[to] - tracks_.position[from], tracks_.period);
    }
    void link(std::int64_t apart);
    void removeErrors(const RecordingFaults& faults);
    void measureMoves();
    void measureHerd();
    void remember(const Frame& frame, std::size_t row, Vec2 toCentre);
    void addAnimals(const Frame& frame, const Field& field,
                    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>& individuals);
    void addDogs(const Frame& frame, Vec2 goal);
    void measureDogs();

    Tracks tracks_;
    Vec2 origin_;       ///< of the field
    double phases_ = 1; ///< how many frames of an interval are used
    std::vector<Moment> moments_;
    std::vector<AnimalExample> animals_;
    std::vector<std::pair<DogInput, Vec2>> dogs_; ///< each with its change of step
    Scales scales_;
    Scales dogScales_;
    std::array<double, 2> longestSteps_{};
    NetworkHerdSettings herd_;
    NetworkDogSettings dog_;
};

} // namespace drover
