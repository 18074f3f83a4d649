#pragma once

#include "core/base/schema.h"

namespace drover {

enum class CalibrationDog : std::uint8_t { learned, replay };

struct CalibrateSettings {
    static constexpr std::string_view section = "calibrate";

    std::string holdOut;
    std::string parameters;
    std::string measures = "cohesion,polarization,elongation,speed,nearest_neighbour,law";
    std::optional<int> evaluations;
    int replicates = 10;
    std::string rivals;
    CalibrationDog dog = CalibrationDog::learned;

    bool bodies = true;

    static void describe(Schema<CalibrateSettings>& s) {
        using C = CalibrateSettings;
        constexpr Shown never = Shown::never;
        s.add(&C::holdOut, {.key = "hold_out",
                            .shown = never,
                            .help = "Trials that take no part in the fit, and judge it; with commas between. If not "
                                    "given, as fit.hold_out."});
        s.add(&C::parameters, {.key = "parameters",
                               .shown = never,
                               .help = "The model's keys to fit, with commas between, or none. If not given, its usual "
                                       "ones. The law's input is fitted with them and, if they are named, so are the "
                                       "model's two scales, unless herd.calibrated is set."});
        s.add(&C::measures, {.key = "measures",
                             .shown = never,
                             .help = "The group measures to match, and law for the density law; with commas between."});
        s.add(&C::evaluations, {.key = "evaluations",
                                .label = "Simulations",
                                .range = {16, 1e6},
                                .unset = "automatic",
                                .help = "How many simulations the fit runs. If not given, up to 4,000, as the size "
                                        "of the recording allows."});
        s.add(&C::dog, {.key = "dog",
                        .label = "Fit beside",
                        .choices = {"learned", "replay"},
                        .choiceLabels = {"a learned dog", "the recorded dog's path"},
                        .help = "Fit the herd beside a dog that is learned from the recording and follows the "
                                "simulated herd, or beside the recorded dog's path, which that herd soon leaves."});
        s.add(&C::replicates, {.key = "replicates",
                               .label = "Seeds that judge it",
                               .range = {3, 100},
                               .help = "How many fresh seeds judge each result."});
        s.add(&C::rivals, {.key = "rivals",
                           .shown = never,
                           .help = "Other herd models to calibrate and rank with it, with commas between, or all."});
        s.add(&C::bodies, {.key = "bodies",
                           .label = "Solid bodies",
                           .shown = Shown::folded,
                           .help = "Fit animals that take up room. Their size is the scenario's if it has one, and "
                                   "else is taken from the recording."});
    }
};

} // namespace drover
