#pragma once

#include "core/base/schema.h"

namespace drover {

struct LearnSettings {
    static constexpr std::string_view section = "learn";

    std::string holdOut;
    std::optional<double> interval;
    bool adjust = true;
    bool judge = true;

    static void describe(Schema<LearnSettings>& s) {
        s.add(&LearnSettings::holdOut,
              {.key = "hold_out",
               .shown = Shown::never,
               .help = "Trials that the rules are not learned from, and are judged on; with commas between. If not "
                       "given, as fit.hold_out."});
        s.add(&LearnSettings::interval,
              {.key = "interval",
               .label = "Time between decisions",
               .unit = units::dataTime,
               .range = {1e-6, 1e6},
               .unset = "automatic",
               .help = "The time over which a change of velocity is taken. If not given, "
                       "half a second, or less if the animals turn sooner, or what the recording resolves."});
        s.add(&LearnSettings::adjust, {.key = "adjust",
                                       .label = "Fine-tune in simulations",
                                       .help = "After the training, tune five corrections until simulations keep the "
                                               "recording's distances."});
        s.add(&LearnSettings::judge, {.key = "judge",
                                      .label = "Judge the rules",
                                      .shown = Shown::never,
                                      .help = "In the command learn, simulate what the rules have not seen, and "
                                              "compare it with the real herd. That takes most of the time."});
    }
};

} // namespace drover
