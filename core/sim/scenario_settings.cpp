#include "core/sim/scenario_settings.h"

#include "core/base/registry.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"

namespace drover {

void RunSettings::describe(Schema<RunSettings>& s) {
    s.add(&RunSettings::seed,
          {.key = "seed", .range = {0, 4'294'967'295}, .restarts = true, .help = "The same seed gives the same run."});
    s.add(&RunSettings::steps,
          {.key = "steps",
           .label = "Steps allowed",
           .range = {0, 1e9},
           .help = "The most steps to run. A run also ends at its goal. The herd in the window runs on regardless."});
    s.add(&RunSettings::duration,
          {.key = "duration",
           .label = "Time allowed",
           .unit = units::dataTime,
           .range = {0, 1e9},
           .unset = "no limit",
           .help = "A run also ends after this long, whatever the length of its model's steps."});
    s.add(&RunSettings::recordEvery, {.key = "record_every",
                                      .range = {0, 1e9},
                                      .shown = Shown::never,
                                      .help = "Steps between recorded frames; 0 records nothing. If not given, 1, or "
                                              "what keeps within five million rows."});
    s.add(&RunSettings::lengthUnit, {.key = "length_unit",
                                     .shown = Shown::never,
                                     .restarts = true,
                                     .meaning = Meaning::unitName,
                                     .help = "The name of the unit of length. --like sets it from the data."});
    s.add(&RunSettings::timeUnit, {.key = "time_unit",
                                   .choices = {"s", "frame"},
                                   .shown = Shown::never,
                                   .restarts = true,
                                   .meaning = Meaning::unitName,
                                   .help = "The name of the unit of time. --like sets it from the data."});
    s.add(&RunSettings::faults, {.key = "faults",
                                 .shown = Shown::never,
                                 .help = "With --like, give the tracks the recording's jitter, rounding and gaps, so "
                                         "that a test of your own cannot tell them apart by those."});
}

void HerdSettings::describe(Schema<HerdSettings>& s) {
    using H = HerdSettings;
    s.add(&H::model, {.key = "model",
                      .choices = namesOf(herdModels()),
                      .restarts = true,
                      .help = "The rule that the animals follow."});
    s.add(&H::count,
          {.key = "count", .label = "Animals", .range = {0, 1e6}, .restarts = true, .help = "The size of the herd."});
    s.add(&H::start, {.key = "start",
                      .unit = units::metre,
                      .range = coordinateRange,
                      .shown = Shown::folded,
                      .restarts = true,
                      .meaning = Meaning::startPlace,
                      .help = "The centre of the herd at the start. If not given, it lies in the south-west."});
    s.add(&H::startRadius, {.key = "start_radius",
                            .unit = units::metre,
                            .range = {0, 100'000},
                            .shown = Shown::folded,
                            .restarts = true,
                            .meaning = Meaning::startPlace,
                            .help = "The radius of the disc that the herd starts on, or half the side of the square. "
                                    "If not given, it suits the herd."});
    s.add(&H::placement, {.key = "placement",
                          .choices = {"disc", "square", "field"},
                          .shown = Shown::folded,
                          .restarts = true,
                          .help = "The herd starts spread evenly over a disc, a square or the whole field."});
    s.add(&H::startHeading,
          {.key = "start_heading",
           .unit = units::degree,
           .range = {-180, 360},
           .shown = Shown::folded,
           .restarts = true,
           .meaning = Meaning::startPlace,
           .unset = "at random",
           .help = "Every animal starts facing this way, anticlockwise from east. If not given, each at random."});
    s.add(&H::anyBearing,
          {.key = "any_bearing",
           .shown = Shown::never,
           .restarts = true,
           .help = "The seed moves the herd and its dogs to a random bearing from the goal, at the same distance."});
    s.add(&H::positions, {.key = "positions",
                          .unit = units::metre,
                          .range = coordinateRange,
                          .shown = Shown::never,
                          .restarts = true,
                          .help = "Where the first animals start, as [[x, y], …]."});
    s.add(&H::lengthScale, {.key = "length_scale",
                            .unit = units::factor,
                            .range = {1e-9, 1e9},
                            .shown = Shown::never,
                            .restarts = true,
                            .meaning = Meaning::modelScale,
                            .help = "Multiplies every length of the model. --like sets it from the data."});
    s.add(&H::speedScale, {.key = "speed_scale",
                           .unit = units::factor,
                           .range = {1e-9, 1e9},
                           .shown = Shown::never,
                           .restarts = true,
                           .meaning = Meaning::modelScale,
                           .help = "Multiplies every speed of the model. --like sets it from the data."});
    s.add(&H::calibrated, {.key = "calibrated",
                           .shown = Shown::never,
                           .help = "The model already fits a recording, so --like leaves its scales alone."});
    s.add(&H::bodies, {.key = "bodies",
                       .label = "Solid bodies",
                       .shown = Shown::folded,
                       .restarts = true,
                       .meaning = Meaning::solidBody,
                       .help = "The animals take up room, and cannot overlap each other or a fence. Without it they "
                               "are points."});
    s.add(&H::bodyLength, {.key = "body_length",
                           .unit = units::metre,
                           .range = {0.001, 10'000},
                           .shown = Shown::folded,
                           .restarts = true,
                           .meaning = Meaning::solidBody,
                           .help = "From nose to tail, for solid bodies."});
    s.add(&H::bodyWidth, {.key = "body_width",
                          .unit = units::metre,
                          .range = {0.001, 10'000},
                          .shown = Shown::folded,
                          .restarts = true,
                          .meaning = Meaning::solidBody,
                          .help = "From flank to flank, for solid bodies. No animal passes a narrower gap."});
}

void PlausibleSettings::describe(Schema<PlausibleSettings>& s) {
    s.add(&PlausibleSettings::keys,
          {.key = "keys", .shown = Shown::never, .help = "The settings that were fitted, with commas between."});
    s.add(&PlausibleSettings::values, {.key = "values",
                                       .shown = Shown::never,
                                       .help = "Their values as fitted, and then a row for each other herd that the "
                                               "recording allows. A sweep runs over those."});
}

void DogSettings::describe(Schema<DogSettings>& s) {
    s.add(&DogSettings::strategy,
          {.key = "strategy", .choices = namesOf(strategies()), .help = "The rule that the dogs follow."});
    s.add(
        &DogSettings::count,
        {.key = "count", .label = "Number of dogs", .range = {0, 50}, .restarts = true, .help = "The number of dogs."});
    s.add(&DogSettings::start,
          {.key = "start",
           .unit = units::metre,
           .range = coordinateRange,
           .shown = Shown::folded,
           .restarts = true,
           .help = "Where the dogs start, side by side. If not given, near the south-west corner."});
    s.add(&DogSettings::startRadius,
          {.key = "start_radius",
           .unit = units::metre,
           .range = {0, 100'000},
           .shown = Shown::folded,
           .restarts = true,
           .help = "Each dog starts at random within a square that reaches this far from there."});
    s.add(&DogSettings::recorded, {.key = "recorded",
                                   .label = "Recorded dogs",
                                   .choices = {"replay", "start"},
                                   .choiceLabels = {"run as recorded", "start as recorded"},
                                   .help = "In a run like a recording, replay its dogs' paths; or take only their "
                                           "start, and have the strategy drive the herd to where the real one ended."});
    s.add(&DogSettings::positions, {.key = "positions",
                                    .unit = units::metre,
                                    .range = coordinateRange,
                                    .shown = Shown::never,
                                    .restarts = true,
                                    .help = "Where the first dogs start, as [[x, y], …]."});
}

void Judgement::describe(Schema<Judgement>& s) {
    constexpr Shown never = Shown::never;
    s.add(&Judgement::finding, {.key = "finding",
                                .shown = never,
                                .help = "How real a fit judged this herd to be, as words that follow its name."});
    s.add(&Judgement::auc,
          {.key = "auc",
           .range = {0, 1},
           .shown = never,
           .help = "How well a classifier told it from the real herd: 0.5 is chance, and 1 is never wrong."});
    s.add(&Judgement::sawDog,
          {.key = "saw_dog", .shown = never, .help = "Whether the recording of the fit had a dog."});
    s.add(&Judgement::herd,
          {.key = "herd",
           .shown = never,
           .help = "A checksum of the herd that was judged, which shows whether it has been changed."});
}

} // namespace drover
