#pragma once

#include "analysis/video/detectors/bodies.h"
#include "analysis/video/detectors/detector_settings.h"

#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace drover {

/// What a detector may learn from before it starts.
struct Survey {
    std::vector<cv::Mat> images; ///< spread over the footage; at least one
    cv::Mat region;              ///< not 0 where animals are sought; the network takes an empty one as all
    std::vector<std::pair<cv::Mat, Vec2>> examples; ///< frames, each with an animal that the user has clicked
    bool cameraMoves = false;
    std::vector<cv::Mat> followers; ///< the frame after each of `images`, or an empty one
};

/// The `i`th of `count` pictures in an order that starts in the middle, and soon visits every part.
inline std::size_t surveyOrder(std::size_t i, std::size_t count) {
    std::size_t step = 2 * count / 5;
    while (std::gcd(step, count) != 1) ++step;
    return (count / 2 + i * step) % count;
}

struct Found {
    cv::Mat likeness; ///< 8 bits: how much each pixel looks like an animal's
    cv::Mat mask;     ///< not 0 on the animals
    std::vector<Body> bodies;
};

/// Finds animals in frames.
class Detector {
public:
    virtual ~Detector() = default;

    /// With `maskOnly`, the bodies may be left out. It writes over the pictures in `found`.
    virtual void find(const cv::Mat& image, Found& found, bool maskOnly) = 0;
    /// How many things in the image that it last searched it nearly took for animals.
    virtual std::size_t nearMissesIn(const cv::Mat& /*image*/) { return 0; }
    /// From now on each frame follows closely on the last, so it need not search all the ground in each.
    virtual void hurry() {}
    /// Of the usual animal in the survey.
    virtual BodySize size() const = 0;
    /// Whether what it finds in a single frame is most likely an animal, and not a speck.
    virtual bool recognisesAnimals() const = 0;
    /// Whether it is the built-in network, whose errors are known, by whatever file it came.
    virtual bool isBuiltIn() const { return false; }
    /// What it worked out, in words.
    virtual std::string description() const = 0;
    /// The same, by the keys of the settings that could have said so.
    virtual std::map<std::string, std::string> chosen() const = 0;
};

struct DetectorEntry {
    std::string name; ///< a value of video.method
    /// Null if it finds no animals in the survey.
    std::function<std::unique_ptr<Detector>(const Survey&, const DetectorSettings&)> make;
};

} // namespace drover
