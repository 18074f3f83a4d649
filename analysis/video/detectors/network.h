#pragma once

#include "analysis/video/detectors/bodies.h"
#include "analysis/video/detectors/convolutions.h"

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace drover {

/// Finds animals that are about `animalLength` pixels long.
class Network {
public:
    static constexpr double animalLength = 24;

    explicit Network(Kernels kernels) : kernels_(std::move(kernels)) {}

    const Kernels& kernels() const { return kernels_; }
    /// The animals of at least that confidence, when the picture is enlarged by `zoom`, in its own pixels.
    std::vector<Body> find(const cv::Mat& image, double zoom, double confidence);
    /// The same, but only around where animals were a moment before. None if that would save little, or if the herd
    /// seems to have left those places.
    std::optional<std::vector<Body>> findNear(std::span<const Body> before, const cv::Mat& image, double zoom,
                                              double confidence);

private:
    Kernels kernels_;
    NetworkPass pass_;
};

} // namespace drover
