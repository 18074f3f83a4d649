#pragma once

#include "analysis/video/detectors/convolutions.h"
#include "analysis/video/detectors/detector_settings.h"

#include <string>

namespace drover {

/// The bytes of resources/detector/sheep.onnx. The build writes this function.
std::string builtInNetwork();

const Kernels& builtInKernels();
/// Those of video.model, or else of video.taught, or else the built-in ones. Throws Error if it is no such network.
Kernels kernelsFor(const DetectorSettings& settings);

/// The layers whose weights teaching changes. It changes the biases of all. The others hold nine tenths of the weights.
/// What was taught is saved as a change to the built-in network, so neither may change without a new format.
inline constexpr std::array<bool, convolutions.size()> taughtLayers{true,  true, true,  false, false, false, false,
                                                                    false, true, false, true,  true,  true};

/// The first of a layer's numbers that teaching changes.
constexpr std::size_t firstTaughtIn(std::size_t layer) {
    return taughtLayers[layer] ? 0 : static_cast<std::size_t>(convolutions[layer].weightCount());
}

/// The value of video.taught for the built-in network after teaching.
std::string taughtText(const Kernels& taught);

} // namespace drover
