#pragma once

#include "analysis/calibrate/body_size.h"
#include "analysis/calibrate/likeness.h"
#include "analysis/calibrate/model_fit.h"

namespace drover {

/// What a search by simulation found, besides its scenario.
struct Calibration {
    ModelFit fit;
    bool dogIsLearned = false;
    BodySource bodies = BodySource::none;
    std::vector<Likeness> likeness; ///< if that was matched
    bool isRejected = false;        ///< by the judge

    /// A model that is unlike the recording gives no measurement of it.
    void reject();
    std::string pinnedSentence() const;
    std::string bodySentence() const;
};

} // namespace drover
