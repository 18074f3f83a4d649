#include "analysis/video/detectors/detector_registry.h"

#include "analysis/video/detectors/contrast.h"
#include "analysis/video/detectors/network_detector.h"

#include <algorithm>

namespace drover {
namespace {

bool findsEachExample(Detector& detector, const Survey& survey) {
    return std::ranges::all_of(survey.examples, [&](const auto& example) {
        Found found;
        detector.find(example.first, found, false);
        return std::ranges::any_of(
            found.bodies, [&](const Body& body) { return length(body.centre - example.second) < body.length / 2; });
    });
}

} // namespace

const std::vector<DetectorEntry>& detectors() {
    static const std::vector<DetectorEntry> all{networkDetector(), contrastDetector(), backgroundDetector(),
                                                colourDetector()};
    return all;
}

TriedDetector tried(const DetectorEntry& entry, const Survey& survey, const DetectorSettings& settings,
                    const Conviction& rival) {
    std::unique_ptr<Detector> detector = entry.make(survey, settings);
    const Conviction conviction = detector ? convictionOf(*detector, survey, rival) : Conviction();
    return {std::move(detector), conviction};
}

TriedDetector bestDetector(const Survey& survey, const DetectorSettings& settings) {
    TriedDetector network = tried(networkDetector(), survey, settings);
    if (settings.hasOwnNetwork()) return network;
    TriedDetector contrast = tried(contrastDetector(), survey, settings, network.conviction);
    if (!contrast.detector) return network;
    if (!network.detector || !findsEachExample(*network.detector, survey)) return contrast;
    // What differs from a fixed camera's background needs no training. Under a moving camera contrast has only colour
    // to go by, and so must do much better.
    const auto meritOf = [](const Conviction& one) { return one.soundInAPicture() * (one.convinces() ? 1 : 0.6); };
    const double favour = survey.cameraMoves ? 0.5 : 1.15;
    return favour * meritOf(contrast.conviction) > meritOf(network.conviction) ? std::move(contrast)
                                                                               : std::move(network);
}

} // namespace drover
