#pragma once

#include "analysis/video/detectors/conviction.h"

namespace drover {

const std::vector<DetectorEntry>& detectors();

struct TriedDetector {
    std::unique_ptr<Detector> detector; ///< null if it finds no animals
    Conviction conviction;
};

TriedDetector tried(const DetectorEntry& entry, const Survey& survey, const DetectorSettings& settings,
                    const Conviction& rival = {});

/// The user's own network, or else the one of the built-in network and contrast whose finds are more like animals.
TriedDetector bestDetector(const Survey& survey, const DetectorSettings& settings);

} // namespace drover
