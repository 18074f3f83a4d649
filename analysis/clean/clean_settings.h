#pragma once

#include "analysis/import/projection.h"
#include "core/base/schema.h"
#include "core/space/shapes.h"

#include <optional>
#include <string>

namespace drover {

struct CleanSettings {
    static constexpr std::string_view section = "clean";

    std::optional<double> minConfidence;
    bool loneFixes = true;
    bool stuck = true;
    std::optional<double> maxSpeed;
    std::optional<double> maxGap;
    std::optional<double> fillGap;
    std::optional<double> smooth;
    std::optional<double> resample;
    std::optional<double> from;
    std::optional<double> to;
    Region region;
    TypedIn regionIn = TypedIn::view;
    std::string edits;

    static void describe(Schema<CleanSettings>& s) {
        using C = CleanSettings;
        constexpr Range durations{1e-6, 1e9};
        s.add(&C::minConfidence,
              {.key = "min_confidence",
               .label = "Least confidence",
               .range = {-1e9, 1e9},
               .unset = "automatic",
               .help = "Leave out points and body parts under this. If not given, 0.6 for DeepLabCut, and else none."});
        s.add(&C::maxSpeed, {.key = "max_speed",
                             .label = "Cut above speed",
                             .unit = units::dataSpeed,
                             .range = {1e-9, 1e12},
                             .unset = "no limit",
                             .help = "Cut a track where it moves faster than this, in the data's units."});
        s.add(
            &C::maxGap,
            {.key = "max_gap",
             .label = "Cut gaps over",
             .unit = units::dataTime,
             .range = durations,
             .unset = "no limit",
             .help =
                 "Cut a track where its animal is not seen for longer than this, as its id may have been used again."});
        s.add(&C::fillGap, {.key = "fill_gap",
                            .label = "Fill gaps up to",
                            .unit = units::dataTime,
                            .range = durations,
                            .unset = "off",
                            .help = "Fill a gap with a straight line if its ends are at most this far apart. Filled "
                                    "points give no angles."});
        s.add(&C::smooth,
              {.key = "smooth",
               .label = "Smooth over",
               .unit = units::dataTime,
               .range = durations,
               .unset = "off",
               .help = "Replace each point by the mean over this time around it. That lowers the measured spread."});
        s.add(&C::resample, {.key = "resample",
                             .label = "Resample every",
                             .unit = units::dataTime,
                             .range = durations,
                             .unset = "off",
                             .help = "Interpolate to frames this far apart. If not given, only animals with their own "
                                     "clocks are resampled."});
        s.add(&C::from, {.key = "from",
                         .label = "Keep from",
                         .unit = units::dataTime,
                         .range = {-1e15, 1e15},
                         .unset = "the start",
                         .help = "Leave out what comes before this time, in every clip."});
        s.add(&C::to, {.key = "to",
                       .label = "Keep up to",
                       .unit = units::dataTime,
                       .range = {-1e15, 1e15},
                       .unset = "the end",
                       .help = "Leave out what comes after this time."});
        s.add(&C::region, {.key = "region",
                           .label = "Keep region",
                           .range = {-1e15, 1e15},
                           .unset = "everywhere",
                           .help = "Keep only what lies in this area: two opposite corners or all of them, as x, y, x, "
                                   "y, …, where the view has them."});
        s.add(&C::regionIn, {.key = "region_in",
                             .label = "Region is typed in",
                             .choices = typedInNames,
                             .choiceLabels = {"the view's units", "the file's units"},
                             .shown = Shown::folded,
                             .help = "Whether the region is in the view's coordinates, or in the file's own: its "
                                     "pixels with y down, or longitude and latitude."});
        s.add(&C::loneFixes, {.key = "lone_fixes",
                              .label = "Drop isolated positions",
                              .help = "Leave out a single position that lies far from the rest of its track, and a "
                                      "short stretch that no animal could have reached."});
        s.add(&C::stuck, {.key = "stuck",
                          .label = "Drop stuck positions",
                          .help = "Leave out a position that is held while its animal walks on, and a collar that lies "
                                  "still while the herd leaves."});
        s.add(&C::edits,
              {.key = "edits",
               .label = "Edits",
               .shown = Shown::never,
               .help =
                   "Edits of the tracks, done in order: swap ID ID FRAME, cut ID FRAME, merge ID ID FRAME, "
                   "delete ID FRAME FRAME, move ID FRAME X Y, add ID FRAME X Y, apart ID ID or dog ID, each perhaps "
                   "followed by TRIAL "
                   "and CLIP, with ; between. ID@FRAME,X,Y is the animal at that place. A place is in the source's own "
                   "coordinates."});
    }
};

} // namespace drover
