#include "analysis/compare/features.h"

#include <map>

namespace drover {

const std::array<WindowFeature, featureCount>& windowFeatures() {
    constexpr bool unseen = true;
    static const std::array<WindowFeature, featureCount> all{
        {{"cohesion", "the mean distance to the centre", units::metre},
         {"cohesion_change", "the change in the herd's size", units::metre},
         {"spacing", "the distance to the nearest neighbour", units::metre},
         {"closest", "the distance between the closest pair", units::metre},
         {"loneliest", "the gap around the most isolated animal", units::metre},
         {"elongation", "the herd's length over its width", {}},
         {"speed", "speed", units::metrePerSecond},
         {"speed_change", "the change in the herd's speed", units::metrePerSecond},
         {"polarization", "polarization", {}},
         {"straightness", "the straightness of the herd's path", {}},
         {"turning", "an animal's turn in one interval", units::degree, true},
         {"herd_turning", "the herd's turn in one interval", units::degree, true},
         {"acceleration", "an animal's acceleration", units::metrePerSecondSquared, true},
         {"herd_acceleration", "the herd's acceleration", units::metrePerSecondSquared, true},
         {"sharpest_acceleration", "the sharpest acceleration over the usual one", {}},
         {"uneven_acceleration", "how much the animals differ in acceleration", {}},
         {"speed_within", "the speed within the herd", units::metrePerSecond, true},
         {"memory_within", "the correlation of motion within the herd over one interval", {}, true},
         {"long_memory_within", "the correlation of motion within the herd over two intervals", {}},
         {"share_along", "the share of motion within the herd that is along its course", {}},
         {"same_neighbour", "the share that keep their nearest neighbour for four intervals", {}, true},
         {"dog_distance", "the distance to the dog", units::metre, true},
         {"dog_distance_change", "the change in the distance to the dog", units::metre},
         {"dog_nearest", "the distance from the dog to the nearest animal", units::metre},
         {"dog_speed", "the dog's speed", units::metrePerSecond, true},
         {"dog_speed_change", "the change in the dog's speed", units::metrePerSecond},
         {"dog_acceleration", "the dog's acceleration", units::metrePerSecondSquared, true},
         {"dog_behind", "how squarely the dog is behind the herd", {}},
         {"dog_course", "how closely the dog follows the herd's course", {}},
         // These change their sign if time runs backwards.
         {"speed_skew", "how much more suddenly an animal speeds up than it slows down", {}, false, unseen},
         {"herd_speed_skew", "how much more suddenly the herd speeds up than it slows down", {}, false, unseen},
         {"speed_trend", "the gain of speed through a window", {}, false, unseen},
         {"size_trend", "the growth of the herd through a window", {}, false, unseen},
         {"speed_after_turn", "the gain of speed across a turn", {}, false, unseen},
         {"falling_in",
          "how much an animal takes up its neighbour's course, more than it leaves it",
          {},
          false,
          unseen},
         {"turning_in", "how much an animal turns towards its neighbour, more than it turned away", {}, false, unseen},
         // What lasts, and what the bodies do.
         {"keeps_side", "how well an animal keeps its side of the herd", {}, false, unseen},
         {"uneven_speed", "how much the animals differ in speed", {}, false, unseen},
         {"standing", "the share of steps that are under a fifth of the mean", {}, false, unseen},
         {"axis_turning", "the turn of a body's axis in one interval", units::degree},
         {"walks_along", "how closely an animal walks along its axis", {}},
         // What one picture shows.
         {"median_spacing", "the median distance to the nearest neighbour", units::metre},
         {"tight_spacing", "the spacing of the tightest tenth", units::metre, false, unseen},
         {"loose_spacing", "the spacing of the loosest tenth", units::metre},
         {"density", "the median local density", {"", {.length = -2}}},
         {"uneven_density", "how unevenly the herd is packed", {}},
         {"extent", "the herd's extent", units::metre},
         {"slenderness", "the slenderness of the herd's outline", {}, false, unseen},
         {"axis_order", "the order of the bodies' axes", {}},
         {"neighbour_order", "how parallel a body lies to its neighbour", {}},
         {"in_file", "how much neighbours stand nose to tail, and not side by side", {}},
         {"along_herd", "how closely the bodies lie along the herd's outline", {}, false, unseen},
         {"edge_order", "how much more orderly the bodies lie inside the herd than at its edge", {}, false, unseen}}};
    return all;
}

std::size_t featureNamed(std::string_view name) {
    static const auto places = [] {
        std::map<std::string, std::size_t, std::less<>> all;
        for (const WindowFeature& feature : windowFeatures()) all.emplace(feature.name, all.size());
        return all;
    }();
    const auto found = places.find(name);
    return found != places.end() ? found->second : featureCount;
}

} // namespace drover
