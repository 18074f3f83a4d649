#pragma once

/// The works that more than one model, strategy or measure comes from.
namespace drover::citations {
inline constexpr const char* jadhav2024 = "Jadhav et al. 2024, Communications Biology 7, 1543.";
inline constexpr const char* strombom2014 =
    "Strömbom et al. 2014, Journal of the Royal Society Interface 11, 20140719.";
inline constexpr const char* lien2004 =
    "Lien et al. 2004, Shepherding behaviors, IEEE International Conference on Robotics and Automation.";
} // namespace drover::citations
