#pragma once

#include "analysis/compare/folds.h"
#include "analysis/evidence/arena.h"
#include "analysis/evidence/target.h"

#include <string>
#include <vector>

namespace drover {

/// A recording as every method of fitting, and the judge, get it. It settles once what is selected, what is held out,
/// how the herd is measured and what faults its tracker has. Nothing downstream reads those settings again.
class Evidence {
public:
    /// The keys that it reads, besides the one that names the held-out trials.
    static Catalog parameters();

    /// Throws UsageError if `holdOutKey` names an unknown trial, or every one. The arena of `start` is taken
    /// to be the recording's, if the animals keep within it.
    Evidence(const Recording& recording, const Scenario& start, const Settings& settings, const std::string& holdOutKey,
             Progress& progress);

    const std::string& name() const { return name_; }
    /// What the result is fitted to: all that is selected, but for the trials that the user holds out.
    const Tracks& fitted() const { return fitted_; }
    /// Empty unless the user named some. Those are then the one fold, and no fit ever sees them.
    const std::vector<std::string>& namedTrials() const { return namedTrials_; }
    /// What simulations are like: all that is selected, with every clip cut short alike if the rows are very many.
    const Tracks& judged() const { return judged_; }
    /// Of `judged`.
    const Folds& folds() const { return folds_; }
    Tracks without(std::uint32_t fold) const;
    Tracks heldOut(std::uint32_t fold) const;

    const Estimator& estimator() const { return estimator_; }
    const RecordingFaults& faults() const { return faults_; }
    /// The walls of the recording, in the coordinates of its tracks.
    const Arena& arena() const { return arena_; }
    bool hasDog() const;
    const Warnings& warnings() const { return warnings_; }

    /// Of some of its tracks, cut short as `judged` is. `like` replaces the runs that start where those tracks do.
    Target targetOf(const Tracks& tracks, Progress& progress, std::optional<LikeData> like = {}) const;

private:
    void settleArena(const Scenario& start, bool finds);

    std::string name_;
    std::size_t rowsRead_;
    Tracks fitted_;
    Tracks judged_;
    Folds folds_;
    std::vector<std::string> namedTrials_;
    Settings measuring_;
    Estimator estimator_;
    RecordingFaults faults_;
    Arena arena_;
    Warnings warnings_;
};

} // namespace drover
