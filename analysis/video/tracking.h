#pragma once

#include "analysis/recording/footage_link.h"
#include "core/base/error.h"

namespace drover {

// What a pass through footage finds. It knows no scale, no frame rate that was given and no role, so it outlasts them.
// It is kept beside a study for every later release, so a change to these structs needs a new `Tracking::format`, and a
// way to read the old one.

/// Where the camera was in each frame.
struct CameraPath {
    std::int64_t firstFrame = 0;
    Vec2 picture;                                 ///< its width and height
    std::optional<double> fps;                    ///< the footage's own
    std::vector<double> times;                    ///< likewise; the frames' numbers if it has none
    std::vector<FootageLink::Homography> toFirst; ///< from each frame's pixels to the first frame's
    bool moves = false;
    bool levelled = false; ///< the first frame was tilted, and `toFirst` leads to the ground as most frames see it
    std::vector<std::int64_t> lost; ///< the frames in which the ground could not be followed
    double drift = 0;               ///< pixels
    Vec2 stretch{1, 1};             ///< from the pixels that the file stores to those that it shows

    /// `givenFps` replaces the footage's own times.
    double timeOf(std::int64_t frame, std::optional<double> givenFps) const {
        return givenFps ? static_cast<double>(frame) / *givenFps : times[static_cast<std::size_t>(frame - firstFrame)];
    }
};

/// Of a sample of optical flow.
struct FlowStep {
    Vec2 before;        ///< in the pixels of the frame before
    double density = 0; ///< animals for each square pixel
};

struct Recognised {
    std::uint32_t piece = 0; ///< of a track, unbroken
    Coat coat{};
    bool isDog = false;
};

struct Tracking {
    static constexpr int format = 2;

    CameraPath camera;
    std::vector<Detection> detections;         ///< none for another tracker's tracks
    std::vector<Recognised> recognised;        ///< of each detection
    std::vector<FlowStep> flow;                ///< of each detection, in place of that
    std::string detector;                      ///< in words
    std::map<std::string, std::string> chosen; ///< see FootageLink
    bool recognisesAnimals = false;
    bool byBuiltInNetwork = false;
    bool ofImages = false;
    Warnings warnings;
    std::int64_t every = 1; ///< frames, from one that was looked at to the next

    /// Whether its parts fit together, as those from a file may not.
    bool isWhole() const;
};

} // namespace drover
