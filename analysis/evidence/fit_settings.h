#pragma once

#include "core/base/schema.h"

#include <string>

namespace drover {

struct FitSettings {
    static constexpr std::string_view section = "fit";

    std::string holdOut;
    bool findArena = true;

    static void describe(Schema<FitSettings>& s) {
        s.add(&FitSettings::holdOut,
              {.key = "hold_out",
               .shown = Shown::never,
               .help = "Trials that take no part in the fit, and judge it; with commas between. If not given, each "
                       "quarter of the recording is held out in turn for the judging."});
        s.add(&FitSettings::findArena,
              {.key = "find_arena",
               .label = "Find walls from the tracks",
               .help = "Look for the walls of a tank or a paddock in the tracks, unless field.arena gives them. "
                       "Without this, the ground is taken to be open."});
    }
};

} // namespace drover
