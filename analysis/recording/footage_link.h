#pragma once

#include "core/base/vec2.h"
#include "core/tracks/tracks.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace drover {

using Files = std::vector<std::filesystem::path>;

/// What a drone wrote beside its video. What it did not write is NaN, or empty.
struct Telemetry {
    double latitude = missing;
    double longitude = missing;
    std::string start;            ///< by the drone's clock, as "2022-08-07 13:40:40"
    double height = missing;      ///< metres above the take-off; the median
    double focalLength = missing; ///< millimetres, as on a 35 mm camera
    double scale = missing;       ///< metres in a pixel of the first frame, if the ground is level with the take-off
};

struct Detection {
    std::int64_t frame = 0;
    Vec2 pixel;     ///< y down; the centre of the top left pixel is (0, 0)
    BodyShape body; ///< in pixels
};

/// How an animal's back looks, against the others of its frame: the logarithms of its brightness, its redness, its
/// blueness and its patchiness.
using Coat = std::array<float, 4>;

/// What ties a recording's ground to the pictures that it was tracked in.
struct FootageLink {
    using Homography = std::array<double, 9>; ///< row after row

    Files files; ///< several if the camera split the flight
    std::int64_t firstFrame = 0;
    std::optional<double> fps;
    std::vector<Homography> toGround; ///< from each frame's pixels
    std::vector<Detection> detections;
    std::map<std::string, std::string> chosen; ///< what each automatic video.… setting came to, in words
    bool showsSheep = false;                   ///< the built-in network found the animals

    std::optional<Telemetry> telemetry;
    std::map<std::string, Coat> coats; ///< the mean of each id
    std::optional<int> animalCount;    ///< if the user has given it

    bool covers(std::int64_t frame) const { return frame >= firstFrame && frame - firstFrame < std::ssize(toGround); }
    const Homography& of(std::int64_t frame) const { return toGround[static_cast<std::size_t>(frame - firstFrame)]; }
    BodyShape groundOf(const Detection& one) const {
        const Vec2 centre = groundOf(one.frame, one.pixel);
        return one.body.carried(groundOf(one.frame, one.pixel + Vec2{1, 0}) - centre,
                                groundOf(one.frame, one.pixel + Vec2{0, 1}) - centre);
    }
    Vec2 groundOf(std::int64_t frame, Vec2 pixel) const {
        const Homography& h = of(frame);
        return Vec2{h[0] * pixel.x + h[1] * pixel.y + h[2], h[3] * pixel.x + h[4] * pixel.y + h[5]} /
               (h[6] * pixel.x + h[7] * pixel.y + h[8]);
    }
    Vec2 pixelOf(std::int64_t frame, Vec2 ground) const {
        const Homography& h = of(frame);
        const Vec2 alongX = Vec2{h[0], h[3]} - h[6] * ground;
        const Vec2 alongY = Vec2{h[1], h[4]} - h[7] * ground;
        const Vec2 rest = h[8] * ground - Vec2{h[2], h[5]};
        return Vec2{cross(rest, alongY), cross(alongX, rest)} / cross(alongX, alongY);
    }
};

} // namespace drover
