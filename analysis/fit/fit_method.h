#pragma once

#include "analysis/calibrate/model_fit.h"
#include "analysis/evidence/evidence.h"
#include "analysis/fit/fitted_herd.h"
#include "analysis/study/chapter.h"

#include <functional>

namespace drover {

/// One fit that a method is asked for.
struct FitTask {
    const Evidence& evidence;
    const Tracks& tracks;  ///< all that it may see of the recording
    const Scenario& start; ///< the user's, with the seed
    const Settings& settings;
    Effort effort;
    Progress& progress;

    std::uint64_t seed() const { return static_cast<std::uint64_t>(start.read<RunSettings>().seed); }
};

using FitFunction = std::function<Fitted(const FitTask&)>;

/// Another herd to rank beside a method's own.
struct Rival {
    std::string name;
    FitFunction fit;
};

/// A way to turn Evidence into a Scenario. It neither splits the data nor judges its result.
struct FitMethod {
    std::string name;
    std::string summary;
    Catalog parameters; ///< that it reads
    /// Why it is not tried unless it is named, in sentences; empty if it suits the data.
    std::function<std::string(const Evidence&, const Scenario& start)> whyUnsuited;
    /// Throws Error, with the cause, if the tracks will not do.
    FitFunction fit;
    /// Adds what is its own to the chapter of a herd that it fitted.
    std::function<void(const std::shared_ptr<const FittedHerd>&, Chapter&)> describe;
    /// They are asked for only if the method is named. May be empty.
    std::function<std::vector<Rival>(const Evidence&, const Scenario& start, const Settings&)> rivals;
};

/// The quickest to show a herd come first.
const std::vector<FitMethod>& fitMethods();

// Each is in a source file of its own.
FitMethod calibrateMethod();
FitMethod flockMethod();
FitMethod learnMethod();

} // namespace drover
