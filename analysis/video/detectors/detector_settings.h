#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace drover {

enum class Shade : std::uint8_t { detect, light, dark };

/// What the user can tell a detector. VideoSettings describes each.
struct DetectorSettings {
    Shade shade = Shade::detect;
    double threshold = 0.55;
    std::optional<double> area;
    std::string model;
    double confidence = 0.45;
    std::string taught;

    /// Whether the user has given a network of her own.
    bool hasOwnNetwork() const { return !model.empty() || !taught.empty(); }
};

} // namespace drover
