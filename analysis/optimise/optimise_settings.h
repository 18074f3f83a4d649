#pragma once

#include "core/base/schema.h"

namespace drover {

struct OptimiseSettings {
    static constexpr std::string_view section = "optimise";

    int mostDogs = 3;
    std::string strategies;
    std::optional<int> runs;
    bool builtInHerd = true;

    static void describe(Schema<OptimiseSettings>& s) {
        using O = OptimiseSettings;
        s.add(&O::mostDogs, {.key = "most_dogs",
                             .label = "At most this many dogs",
                             .range = {1, 50},
                             .help = "The largest team of dogs to try."});
        s.add(&O::strategies, {.key = "strategies",
                               .shown = Shown::never,
                               .help = "The strategies to try, with commas between. If not given, all that need "
                                       "neither a player nor a recording."});
        s.add(&O::runs,
              {.key = "runs",
               .label = "Runs to spend",
               .range = {20, 1e6},
               .unset = "automatic",
               .help =
                   "About how many runs to spend on all kinds of herd together, but never fewer than it takes to try "
                   "each strategy. If not given, up to 700, as the size of the herd and the length of a run allow."});
        s.add(&O::builtInHerd, {.key = "built_in_herd",
                                .label = "Also try a built-in herd",
                                .help = "With only one kind of herd, the dogs must manage the built-in ewes too."});
    }
};

} // namespace drover
