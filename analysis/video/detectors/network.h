#pragma once

#include "analysis/video/detectors/bodies.h"

#include <memory>
#include <string>
#include <vector>

namespace drover {

/// A network of resources/detector/train.py, which finds animals that are about `animalLength` pixels long.
class Network {
public:
    static constexpr double animalLength = 24;

    /// The built-in one if `file` is empty. Throws Error for a file that is no such network.
    explicit Network(const std::string& file);
    ~Network();

    /// The animals of at least that confidence, when the picture is enlarged by `zoom`, in its own pixels.
    std::vector<Body> find(const cv::Mat& image, double zoom, double confidence);

private:
    struct Layers;
    std::unique_ptr<Layers> layers_;
};

} // namespace drover
