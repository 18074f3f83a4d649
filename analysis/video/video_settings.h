#pragma once

#include "analysis/video/detectors/detector_settings.h"
#include "analysis/video/marks.h"
#include "core/base/schema.h"
#include "core/space/shapes.h"

#include <optional>
#include <string>
#include <vector>

namespace drover {

enum class Method : std::uint8_t { detect, background, colour, contrast, network };
inline const std::vector<std::string> methodNames{"detect", "background", "colour", "contrast", "network"};
enum class VideosAre : std::uint8_t { detect, oneFlight, flights };
enum class CameraKind : std::uint8_t { detect, fixed, moving };

/// Pixels count from the top left corner of the picture, with y down, and frames from 0.
struct VideoSettings {
    static constexpr std::string_view section = "video";

    Method method = Method::detect;
    Shade shade = Shade::detect;
    CameraKind camera = CameraKind::detect;
    double threshold = DetectorSettings().threshold;
    double confidence = DetectorSettings().confidence;
    std::string model;
    std::string taught;
    std::string teaching;
    VideosAre videos = VideosAre::detect;
    std::optional<double> area;
    bool flow = false;
    std::optional<double> from;
    std::optional<double> to;
    std::optional<int> every;
    std::optional<int> gap;
    std::optional<int> count;
    Region region;
    std::vector<FrameMark> examples;
    std::vector<AnimalMark> marks;
    Ruler ruler;
    std::vector<GroundPoint> groundPoints;
    bool telemetryScale = false;
    std::string file;

    DetectorSettings forDetector() const { return {shade, threshold, area, model, confidence, taught}; }

    static void describe(Schema<VideoSettings>& s) {
        using V = VideoSettings;
        constexpr Shown never = Shown::never;
        s.add(&V::method,
              {.key = "method",
               .label = "Find animals by",
               .choices = methodNames,
               .choiceLabels = {"automatic", "the background", "their colour", "contrast", "the network"},
               .help =
                   "Find animals with the network, by their difference from a fixed camera's background, or by their "
                   "colour. "
                   "Contrast is the better of those last two. By default Drover tries them and says which it took."});
        s.add(&V::confidence, {.key = "confidence",
                               .label = "Least confidence",
                               .range = {0.05, 0.95},
                               .help = "How sure the network must be of an animal."});
        s.add(&V::model, {.key = "model",
                          .label = "Network file",
                          .shown = Shown::folded,
                          .unset = "built in",
                          .help = "A file from `drover teach` or from resources/detector/train.py, in place of the "
                                  "built-in network for sheep."});
        s.add(
            &V::taught,
            {.key = "taught", .shown = never, .help = "What the network was taught in the window. Drover writes it."});
        s.add(&V::teaching,
              {.key = "teaching", .shown = never, .help = "How that teaching was scored. Drover writes it."});
        s.add(&V::videos, {.key = "files",
                           .choices = {"detect", "one-flight", "flights"},
                           .shown = never,
                           .help = "Whether several videos of one folder are one flight that the camera split, or a "
                                   "flight each. By default a video that begins as another ends continues it."});
        s.add(&V::shade, {.key = "animals",
                          .label = "The animals are",
                          .choices = {"detect", "light", "dark"},
                          .choiceLabels = {"automatic", "lighter than the ground", "darker than the ground"},
                          .help = "Whether the animals are lighter or darker than the ground."});
        s.add(&V::camera, {.key = "camera",
                           .label = "The camera is",
                           .choices = {"detect", "fixed", "moving"},
                           .choiceLabels = {"automatic", "fixed", "moving"},
                           .help = "A moving camera's motion is measured on the ground and taken out."});
        s.add(&V::threshold, {.key = "threshold",
                              .label = "Least contrast",
                              .range = {0.1, 0.9},
                              .help = "A pixel is an animal's when it is this far from the ground's look to theirs."});
        s.add(&V::area, {.key = "area",
                         .label = "Animal area",
                         .unit = units::squarePixel,
                         .range = {4, 1e6},
                         .unset = "automatic",
                         .help = "The area of one animal. If not given, it is measured."});
        s.add(&V::flow,
              {.key = "flow",
               .label = "Too packed to track: use the flow",
               .help = "Take velocities from optical flow, without ids, for animals that cannot be told apart."});
        s.add(&V::from, {.key = "from",
                         .label = "Track from",
                         .unit = units::second,
                         .range = {0, 1e9},
                         .shown = Shown::folded,
                         .unset = "the start",
                         .help = "Start at this time; in frames if there is no frame rate."});
        s.add(&V::to, {.key = "to",
                       .label = "Track up to",
                       .unit = units::second,
                       .range = {0, 1e9},
                       .shown = Shown::folded,
                       .unset = "the end",
                       .help = "End at this time."});
        describeFollowing(s);
        describeMarks(s);
    }

    static void describeFollowing(Schema<VideoSettings>& s) {
        using V = VideoSettings;
        s.add(&V::count, {.key = "count",
                          .label = "Number of animals",
                          .range = {1, 1e5},
                          .unset = "not known",
                          .help = "How many animals the footage shows in all. It helps to join their tracks."});
        s.add(&V::every, {.key = "every",
                          .label = "Track every (frames)",
                          .range = {1, 1000},
                          .shown = Shown::folded,
                          .unset = "automatic",
                          .help = "Look for animals in one frame of so many. If not given, the network skips as many "
                                  "frames of a long video as the animals' motion allows."});
        s.add(&V::gap, {.key = "gap",
                        .label = "Longest gap (frames)",
                        .range = {0, 1e9},
                        .shown = Shown::folded,
                        .unset = "no limit",
                        .help = "An animal that is hidden for more frames than this gets a new id."});
    }

    static void describeMarks(Schema<VideoSettings>& s) {
        using V = VideoSettings;
        constexpr Range numbers{-1e9, 1e9};
        constexpr Shown never = Shown::never;
        s.add(
            &V::region,
            {.key = "region",
             .unit = units::pixel,
             .range = numbers,
             .shown = never,
             .help = "Look only in this part of the picture: two opposite corners or all of them, as x, y, x, y, …."});
        s.add(&V::examples, {.key = "examples",
                             .range = numbers,
                             .shown = never,
                             .help = "Animals to take the colour and the size from, each [frame, x, y]."});
        s.add(&V::marks,
              {.key = "marks",
               .range = numbers,
               .shown = never,
               .help = "The animals of the frames that were marked in the window to teach from, each [frame, "
                       "x, y, axis, length, width, 1 for a dog or else 0]. A frame that shows none is [frame]."});
        s.add(&V::ruler, {.key = "ruler",
                          .label = "Ruler",
                          .range = numbers,
                          .shown = never,
                          .help = "A known distance on the ground, as frame, x, y, x, y, metres."});
        s.add(&V::groundPoints,
              {.key = "ground_points",
               .label = "Rectangle on the ground",
               .range = numbers,
               .shown = never,
               .help = "Four points, each [frame, x, y, metres east, metres north]. They correct a tilted camera."});
        s.add(&V::telemetryScale,
              {.key = "telemetry_scale",
               .label = "Scale from the drone's height",
               .help = "Take the scale from the height and the focal length in the drone's .SRT file. This assumes "
                       "that the ground is level with the take-off, and that the camera looks straight down."});
        s.add(
            &V::file,
            {.key = "file",
             .shown = never,
             .help = "The footage of tracks that another tracker made. They are corrected for its camera and scale."});
    }
};

} // namespace drover
