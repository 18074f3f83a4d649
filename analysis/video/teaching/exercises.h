#pragma once

#include "analysis/video/detectors/convolutions.h"
#include "analysis/video/teaching/lesson.h"
#include "core/base/random.h"

namespace drover {

/// Small crops side by side, with the marks in them.
struct Exercise {
    cv::Mat strip;
    std::vector<std::vector<Body>> marks; ///< of each crop, in its own pixels

    /// The slopes of the loss by each number of the network's `answer` to the strip. It is the loss of train.py: the
    /// quality focal loss of Li et al. 2020 for the centres, and absolute errors for the rest.
    void slopesOf(const FeatureMap& answer, FeatureMap& slopes) const;
};

/// Marked pictures under other heights, headings and light.
class Exercises {
public:
    /// Each mark has its axis. `zoom` takes the picture's animals to the length that the network knows best. `lures`
    /// are places that were taken for animals, and are none.
    void add(const MarkedPicture& picture, double zoom, std::span<const Vec2> lures);
    Exercise draw(Random& random) const;

private:
    struct Source {
        std::vector<cv::Mat> halvings; ///< the picture first
        std::vector<Body> marks;
        double zoom = 1;
        cv::Scalar margin;
    };
    struct Spot {
        std::size_t source = 0;
        Vec2 pixel;
    };

    /// Fills `crop` with the picture around a spot, turned at random, and returns the marks in it. At a `scale` of 1
    /// the animals have the length that the network knows best.
    std::vector<Body> show(const Spot& spot, double scale, Vec2 place, Random& random, cv::Mat& crop) const;
    /// Pastes an animal close to one of `marks`, if there is room, since the marked ones may all stand alone.
    void addNeighbour(double scale, Random& random, cv::Mat& crop, std::vector<Body>& marks) const;
    /// Fills `crop`, and returns the marks in it.
    std::vector<Body> drawCrop(Random& random, cv::Mat& crop) const;

    std::vector<Source> sources_;
    std::vector<Spot> animals_;
    std::vector<Spot> dogs_;
    std::vector<Spot> lures_;
    std::vector<cv::Scalar> coats_;
};

} // namespace drover
