#pragma once

#include "analysis/video/tracking.h"

namespace drover {

// DJI drones write subtitles beside each video, with the same name and the ending .SRT.

/// Empty if there is none.
std::filesystem::path telemetryFileOf(const std::filesystem::path& video);

/// One subtitle. What it lacks is NaN.
struct TelemetryCue {
    double time = 0;        ///< seconds into the video
    double clock = missing; ///< seconds since 1970, in the drone's own time zone
    double latitude = missing;
    double longitude = missing;
    double height = missing;      ///< metres above the take-off
    double focalLength = missing; ///< millimetres, as on a 35 mm camera; NaN under a digital zoom
    double pitch = missing;       ///< of the camera, in degrees; −90 is straight down
};

/// Those that hold any of it.
std::vector<TelemetryCue> parseTelemetry(std::string_view text);
/// None if the video has no such file. Throws Error if that cannot be read.
std::vector<TelemetryCue> telemetryBeside(const std::filesystem::path& video);

/// Of a flight that was tracked; none if its files have none.
std::optional<Telemetry> telemetryOf(const Files& flight, const CameraPath& camera);

} // namespace drover
