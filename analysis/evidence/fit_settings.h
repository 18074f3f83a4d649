#pragma once

#include "core/base/schema.h"

#include <string>

namespace drover {

struct FitSettings {
    static constexpr std::string_view section = "fit";

    std::string holdOut;

    static void describe(Schema<FitSettings>& s) {
        s.add(&FitSettings::holdOut,
              {.key = "hold_out",
               .shown = Shown::never,
               .help = "Trials that take no part in the fit, and judge it; with commas between. If not given, each "
                       "quarter of the recording is held out in turn for the judging."});
    }
};

} // namespace drover
