#pragma once

#include "core/base/schema.h"
#include "core/space/local_density.h"

namespace drover {

enum class VelocitySource : std::uint8_t { file, positions };
enum class Reference : std::uint8_t { herd, others, neighbours, detect };
enum class Orientation : std::uint8_t { velocity, body, detect };
enum class BodyAs : std::uint8_t { detect, axis, facing };

/// How samples are taken from tracks. Core never measures, but a law carries these settings with it,
/// and an animal senses density as the law measured it.
struct Estimator {
    static constexpr std::string_view section = "analysis";

    VelocitySource velocity = VelocitySource::file;
    double window = 0.4;
    int neighbours = 5;
    double slowShare = 0.2;
    Reference reference = Reference::detect;
    DensityKind density = DensityKind::nearest;
    std::optional<double> radius;
    Orientation orientation = Orientation::detect;
    BodyAs bodyAs = BodyAs::detect;

    /// Whether opposite directions are the same, as for a body whose head is not known.
    bool isAxial() const { return orientation == Orientation::body && bodyAs != BodyAs::facing; }
    bool operator==(const Estimator&) const = default;

    static void describe(Schema<Estimator>& s) {
        s.add(
            &Estimator::orientation,
            {.key = "orientation",
             .label = "Orientation of",
             .choices = {"velocity", "body", "detect"},
             .choiceLabels = {"the direction of travel", "the body's axis", "automatic"},
             .help =
                 "Measure the deviation of an animal's direction of travel, or of its body's long axis. "
                 "By default it is the direction of travel, unless that is mostly jitter and the axes are steadier."});
        s.add(&Estimator::bodyAs, {.key = "body_as",
                                   .label = "Take a body as",
                                   .choices = {"detect", "axis", "facing"},
                                   .choiceLabels = {"automatic", "an axis with no head", "facing one way"},
                                   .shown = Shown::folded,
                                   .help = "An axis is the same from both ends. By default a body faces one way if the "
                                           "data tells its head from its tail."});
        s.add(&Estimator::velocity,
              {.key = "velocity",
               .label = "Velocity from",
               .choices = {"file", "positions"},
               .choiceLabels = {"the file if it has them", "positions"},
               .help = "Use the file's own velocities if it has them, or always difference the positions."});
        s.add(&Estimator::window, {.key = "window",
                                   .label = "Velocity window",
                                   .unit = units::second,
                                   .range = {0.001, 600},
                                   .help = "The time between the two positions that are differenced."});
        s.add(&Estimator::neighbours,
              {.key = "neighbours",
               .label = "Density neighbours",
               .range = {2, 50},
               .help = "Local density is (k − 1) / (π r²), r reaching the k-th nearest animal."});
        s.add(&Estimator::slowShare, {.key = "slow_share",
                                      .label = "Slowest sample (× the median speed)",
                                      .range = {0, 2},
                                      .help = "A sample must be faster than this share of the median speed."});
        s.add(&Estimator::reference,
              {.key = "reference",
               .label = "Angle from",
               .choices = {"herd", "others", "neighbours", "detect"},
               .choiceLabels = {"the whole herd", "the other animals", "the nearest neighbours", "automatic"},
               .shown = Shown::folded,
               .help = "The mean velocity of the whole herd, of the others in it, or of the k "
                       "nearest, which suits a milling or split herd. By default it is the whole herd's, but a body is "
                       "left out of a mean in which it would weigh much, and unevenly."});
        s.add(&Estimator::density,
              {.key = "density",
               .label = "Density by",
               .choices = {"nearest", "radius", "voronoi"},
               .choiceLabels = {"nearest neighbours", "a count within a radius", "Voronoi cells"},
               .shown = Shown::folded,
               .help =
                   "The k-th nearest animal, the count within the radius, or the Voronoi cell clipped to the radius."});
        s.add(
            &Estimator::radius,
            {.key = "radius",
             .label = "Density radius",
             .unit = units::dataLength,
             .range = {1e-9, 1e9},
             .shown = Shown::folded,
             .unset = "automatic",
             .help = "That radius, in the data's unit. If not given, the median distance to the k-th nearest animal."});
    }
};

} // namespace drover
