#include "analysis/video/detectors/detector_registry.h"

#include "analysis/video/detectors/contrast.h"
#include "analysis/video/detectors/network_detector.h"

#include <algorithm>
#include <span>

namespace drover {
namespace {

std::vector<Body> foundBy(Detector& detector, const cv::Mat& image) {
    Found found;
    detector.find(image, found, false);
    return std::move(found.bodies);
}

bool isOnOneOf(std::span<const Body> bodies, Vec2 point) {
    return std::ranges::any_of(bodies, [&](const Body& body) { return length(body.centre - point) < body.length / 2; });
}

/// What the two detectors make of the same frames.
struct Agreement {
    double byNetwork = 0;
    double sure = 0;      ///< of those
    double confirmed = 0; ///< of those, by contrast
    double byContrast = 0;
};

Agreement agreementOf(Detector& network, Detector& contrast, const Survey& survey) {
    Agreement counts;
    // Backwards, so that the network is left at the scale of the start.
    for (const std::size_t image : {survey.images.size() / 2, std::size_t{0}}) {
        const std::vector<Body> patches = foundBy(contrast, survey.images[image]);
        counts.byContrast += static_cast<double>(patches.size());
        for (const Body& body : foundBy(network, survey.images[image])) {
            ++counts.byNetwork;
            counts.sure += body.confidence > 0.7 ? 1 : 0;
            counts.confirmed += isOnOneOf(patches, body.centre) ? 1 : 0;
        }
    }
    return counts;
}

} // namespace

const std::vector<DetectorEntry>& detectors() {
    static const std::vector<DetectorEntry> all{networkDetector(), contrastDetector(), backgroundDetector(),
                                                colourDetector()};
    return all;
}

std::unique_ptr<Detector> bestDetector(const Survey& survey, const DetectorSettings& settings) {
    std::unique_ptr<Detector> network = networkDetector().make(survey, settings);
    if (!settings.model.empty()) return network;
    std::unique_ptr<Detector> contrast = contrastDetector().make(survey, settings);
    if (!network || !contrast) return network ? std::move(network) : std::move(contrast);
    for (const auto& [image, point] : survey.examples)
        if (!isOnOneOf(foundBy(*network, image), point)) return contrast;
    const Agreement counts = agreementOf(*network, *contrast, survey);
    // A network that hesitates over animals which plainly stand out was not trained for them.
    const bool hesitates = counts.sure < 0.5 * counts.byNetwork && counts.confirmed > 0.7 * counts.byNetwork &&
                           counts.byContrast > counts.byNetwork;
    // What differs from a fixed camera's background needs no training, so there the network must find clearly more.
    const bool addsLittle = !survey.cameraMoves && counts.sure < 1.1 * counts.confirmed + 1;
    return hesitates || addsLittle ? std::move(contrast) : std::move(network);
}

} // namespace drover
