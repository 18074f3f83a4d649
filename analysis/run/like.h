#pragma once

#include "analysis/measure/samples.h"
#include "core/sim/run.h"

namespace drover {

struct LikeOptions {
    double mostRows = infinity;        ///< every clip is cut short alike to keep within about this many rows
    std::optional<std::uint64_t> seed; ///< replaces the scenario's
    bool thinned = false;              ///< record only every few frames, if the estimator needs no others
    std::optional<double> timeStep;    ///< replaces the model's own
};

/// Simulations that start as a recording's clips do, with its dogs or their start, and are recorded at its frames.
class LikeData {
public:
    /// `data` must outlive this. Throws Error if no clip has a frame to start from.
    LikeData(const Tracks& data, const Estimator& estimator, Progress& progress);

    /// The same runs, but recorded only over the clips and the stretch of frames that `part` has of the data.
    /// None if no run reaches those.
    std::optional<LikeData> onlyAt(const Tracks& part) const;

    /// `scenario` in the data's units and scales, with its dogs, no goal of its own, and an open field unless one was
    /// given.
    Scenario adapt(Scenario scenario) const;
    /// One simulated clip for each real one, of an adapted scenario.
    RunResult run(const Scenario& scenario, Progress& progress, const LikeOptions& options = {}) const;
    /// The work of one such run.
    double animalStepsOf(const Scenario& scenario) const;

    /// The estimator as the data needs it: by differences, if the data has no velocities.
    const Estimator& estimator() const { return estimator_; }
    /// How the tracks of a run differ in kind from the recording, and from what the scenario asked for before it was
    /// adapted.
    Warnings warningsAbout(const Scenario& given, const Tracks& simulated) const;
    /// Tells one set of starts from another.
    std::string fingerprint() const;

private:
    struct ClipStart {
        const Clip* clip = nullptr;
        std::span<const Frame> frames; ///< that are recorded
        double time = 0;               ///< of the start: the first frame that has velocities and the herd
        std::vector<std::string> herdIds;
        std::vector<std::string> dogIds;
        Start start; ///< in the data's coordinates
    };
    struct ClipRun {
        std::vector<std::pair<const Frame*, Snapshot>> frames;
        Outcome outcome;
        std::string stateHash;
    };

    void addClip(const Clip& clip, const std::vector<Vec2>& velocities, bool moves);
    /// What the clips of a run share.
    struct Plan {
        const Scenario& scenario;
        Settings complete;
        Field field;
        Vec2 origin; ///< of the field, in the data's coordinates
        double dt;
        double share; ///< of each clip's frames
        std::size_t every;
        bool replays;
        bool dogsStartMoving;
    };

    /// It was fitted to a recording in other units than these. Lengths whose unit is not known may be in any.
    bool wasFittedInOtherUnits(const Scenario& scenario) const;
    double timeStepOf(const Scenario& scenario) const;
    ClipRun runClip(const Plan& plan, const ClipStart& clip, std::uint64_t seed, Progress& progress) const;

    const Tracks& data_;
    Estimator estimator_;
    double spacing_ = missing;
    double speed_ = missing;
    double interval_ = 1;
    std::vector<ClipStart> clips_;
    Warnings warnings_;
};

} // namespace drover
