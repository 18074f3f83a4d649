#include "tests/support/fits.h"

#include "analysis/study/serialization.h"
#include "analysis/study/study.h"
#include "tests/support/herds.h"

namespace drover::test {

FittedHerd fitOf(const Recording& recording, const std::string& method, const std::vector<Assignment>& assignments,
                 const std::optional<Scenario>& start) {
    Study study;
    study.assign(assignments);
    Progress progress;
    return fitHerd(recording, {method, start.value_or(scenarioWith("pasture")), study.settings}, progress);
}

Calibration calibrationOf(const FittedHerd& herd) {
    return decoded<Calibration>(herd.fitted.details);
}

Learning learningOf(const FittedHerd& herd) {
    return decoded<Learning>(herd.fitted.details);
}

Realism realismBetween(const Tracks& first, const Tracks& second) {
    const Folds folds = Folds::of(first);
    Progress progress;
    return realismOf({first, folds, folds.count, {&second, 1}}, progress);
}

} // namespace drover::test
